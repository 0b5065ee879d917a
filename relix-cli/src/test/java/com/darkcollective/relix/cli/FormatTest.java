package com.darkcollective.relix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatTest {
    private static final String AWKWARD = """
            VALUES (n: INT, `=s`: STRING) {(-1, NULL), (2, ''), (3, 'a,"b"'), (4, E'x\\r\\ny\\u001B'), (5, ' =1+1'),
            (6, '-2'), (7, '@a'), (8, 'é;=b'), (NULL, E'\\tc')}""";

    @Test
    void writesExactCsv() {
        assertThat(Outcome.of(arguments("csv", AWKWARD)).out().split("\r\n(?!y)", -1))
                .containsExactly(
                        "n,=s",
                        "-1,",
                        "2,\"\"",
                        "3,\"a,\"\"b\"\"\"",
                        "4,\"x\r\ny\u001B\"",
                        "5, =1+1",
                        "6,-2",
                        "7,@a",
                        "8,é;=b",
                        ",\tc",
                        "");
    }

    @Test
    void keepsFormulasAsTextForExcel() {
        assertThat(Outcome.of(arguments("excel-csv", AWKWARD)).out().split("\r\n(?!y)", -1))
                .containsExactly(
                        "\uFEFFn,'=s",
                        "-1,",
                        "2,\"\"",
                        "3,\"a,\"\"b\"\"\"",
                        "4,\"x\r\ny\u001B\"",
                        "5,' =1+1",
                        "6,'-2",
                        "7,'@a",
                        "8,\"é;=b\"",
                        ",\"'\tc\"",
                        "");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "excel-csv"})
    void escapesControlCharactersOnAScreen(String format) {
        assertThat(Outcome.onScreen(arguments(format, AWKWARD)).out())
                .contains("\n4,x\\u000D\\u000Ay\\u001B\n")
                .doesNotContain("\r", "\t", "\u001B", "\uFEFF");
    }

    @Test
    void setsAnswersApartUnderOneByteOrderMark() {
        assertThat(Outcome.of(arguments("excel-csv", "VALUES (a) {(1)}; σ b > 2 (VALUES (b) {(2)})"))
                        .out())
                .isEqualTo("\uFEFFa\r\n1\r\n\r\nb\r\n");
    }

    private static String[] arguments(String format, String algebra) {
        return new String[] {"run", "--format", format, "--from", "algebra", "-e", algebra};
    }
}
