package com.darkcollective.relix.engine.csv;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.script.TableColumn;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvValuesTest extends CsvFiles {
    private static String file(String delimiter, String cells) {
        return Stream.of(cells.split("~"))
                .map(cell -> "x" + delimiter + '"' + cell + "\"\n")
                .collect(Collectors.joining("", "k" + delimiter + "v\n", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            , | 1~-2~+3~ 4 ~0                       | BIGINT      | 1~-2~3~4~0
            , | -9223372036854775808                | BIGINT      | -9223372036854775808
            , | 9223372036854775808~1               | DECIMAL     | 9223372036854775808~1
            , | 1~.5~\u22122.25                     | DECIMAL     | 1.00~0.50~-2.25
            , | 1.234                               | DECIMAL     | 1.234
            , | 1,234~12,34,567                     | BIGINT      | 1234~1234567
            , | 1,234.5~(7.25)~3.5-                 | DECIMAL     | 1234.50~-7.25~-3.50
            ; | 1.234,5~1.000~2                     | DECIMAL     | 1234.5~1000.0~2.0
            ; | 1 234,5~1\u00A0000~1'000            | DECIMAL     | 1234.5~1000.0~1000.0
            ; | 1,234~0,123                         | DECIMAL     | 1.234~0.123
            ; | 1.234~1.5                           | DECIMAL     | 1.234~1.500
            , | 1e3~2.5E-1~7                        | DOUBLE      | 1000.0~0.25~7.0
            , | TRUE~false                          | BOOLEAN     | true~false
            , | 2024-03-04~2024/3/5                 | DATE        | 2024-03-04~2024-03-05
            , | 03/04/2024~13/04/2024               | DATE        | 2024-04-03~2024-04-13
            , | 3/4/2024~4/13/2024                  | DATE        | 2024-03-04~2024-04-13
            , | 01.01.2024                          | DATE        | 2024-01-01
            , | 4 Mar 2024~5-Mar-99~March 6, 2024   | DATE        | 2024-03-04~1999-03-05~2024-03-06
            , | 9:30~12:00:01 AM~1:02 pm            | TIME        | 09:30~00:00:01~13:02
            , | 2024-03-10 02:30:00.000001~2024-03-11 | TIMESTAMP | 2024-03-10T02:30:00.000001~2024-03-11T00:00
            ; | 2024-03-04 10:00:00,5 UTC~2024-03-04 1:00PM+0130 | TIMESTAMPTZ | 2024-03-04T10:00:00.500Z~2024-03-04T11:30:00Z
            , | 2024-03-04T10:00Z~2024-03-04 10:00:00+02 | TIMESTAMPTZ | 2024-03-04T10:00:00Z~2024-03-04T08:00:00Z
            """)
    void readsValues(String delimiter, String cells, TypeKind kind, String expected) {
        CsvTable table = open(file(delimiter, cells));
        assertThat(table.columns().get(1).type().kind()).isEqualTo(kind);
        assertThat(column(table, 1))
                .hasOnlyElementsOfType(kind.valueClass())
                .map(Object::toString)
                .containsExactly(expected.split("~"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1~007",
                "02134~90210~10001~n/a",
                "Dune~1984~Emma~-",
                "NA~DE~FR",
                "+4930123456",
                "555 123 456",
                "(1)~(2)",
                "1.2.10",
                "192.168.100.200",
                "-~.~()~+",
                "123456789012345678901234567890123456789",
                "2024-02-30",
                "25:00"
            })
    void leavesWordsAndCodesAsText(String cells) {
        assertThat(column(open(file(",", cells)), 1)).containsExactly((Object[]) cells.split("~"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            9~100~n/a~25                         | 4 | null=n/a
            NA~NA~NA~7                           | 2 | null=NA
            2024-01-05~-                         | 3 | null=-
            1.5~#DIV/0!                          | 3 | null=#DIV/0!
            1.5~NaN                              | 3 | null=NaN
            true~?                               | 3 | null=?
            9~1O0~25                             | 3 | '1O0'
            open~open~open~9~100                 | 2 | null='open'
            9~100~025                            | 4 | '025'
            9~$5                                 | 3 | '$5'
            5 €~100 €                            | 2 | '5 €'
            9%~10%                               | 2 | '9%'
            1~1e999                              | 3 | '1e999'
            5~(7)~100                            | 3 | decimal=point
            2 500~10 000                         | 2 | decimal=point
            25~1.234.567                         | 3 | decimal=comma
            1.5~2,5                              | 3 | '2,5'
            1234567890123456789012~0.12345678901234567 | 3 | no type
            2024-02-28~2024-02-29~2024-02-30     | 4 | '2024-02-30'
            13/04/2024~04/13/2024                | 3 | '04/13/2024'
            2024-03-04~45355                     | 3 | '45355'
            2024-03-04 10:00:00.123456789        | 2 | no type
            2024-03-04 10:00~2024-03-04 10:00Z   | 3 | no type
            true~1                               | 3 | no type
            """)
    void noStrayMakesTextOfValuesUnlessAsked(String cells, int line, String said) {
        assertThat(refusal(file(",", cells))).contains("line " + line + ":", said, "text=v");
        assertThat(column(open(file(",", cells), "text=v"), 1)).containsExactly((Object[]) cells.split("~"));
    }

    @Test
    void readsWhatCouldBeCodesAsNumbersWhenTold() {
        assertThat(column(open(file(",", "5~(7)~1 000"), "decimal=point"), 1)).containsExactly(5L, -7L, 1000L);
    }

    @Test
    void findsATypeThatShowsLate() {
        CsvTable table = open("a,b,c\n" + "1,200,3\n".repeat(30_000) + "1.6,007,\n");
        assertThat(rows(table))
                .startsWith(row(new BigDecimal("1.0"), "200", 3L))
                .endsWith(row(new BigDecimal("1.6"), "007", null));
        assertThat(table.columns().stream().map(TableColumn::nullable)).containsExactly(false, false, true);
    }

    @Test
    void asksForTheOrderOfADate() {
        String text = file(",", "01/01/2024~03/04/2024");
        assertThat(refusal(text)).contains("line 3", "'03/04/2024'", "dates=dmy or dates=mdy");
        assertThat(column(open(text, "dates=dmy"), 1)).endsWith(LocalDate.of(2024, 4, 3));
        assertThat(column(open(text, "dates=mdy"), 1)).endsWith(LocalDate.of(2024, 3, 4));
        assertThat(column(open(text, "text=V"), 1)).endsWith("03/04/2024");
        assertThat(refusal(file(",", "25/12/24"))).contains("dates=dmy or dates=ymd");
        assertThat(refusal(file(",", "03/04/2024~12/25/2024"), "dates=dmy")).contains("line 3", "'12/25/2024'");
    }

    @Test
    void asksForTheDecimalMark() {
        assertThat(refusal(file(";", "5~1.234"))).contains("line 3", "'1.234'", "decimal=point or decimal=comma");
        assertThat(refusal(file("\t", "1,234"))).contains("line 2", "decimal=point or decimal=comma");
        assertThat(refusal(file(",", "1,2"))).contains("line 2", "decimal=comma", "text=v");
        assertThat(column(open(file(";", "1,234"), "decimal=point"), 1)).containsExactly(1234L);
        assertThat(column(open(file(";", "1,234"), "decimal=comma"), 1)).containsExactly(new BigDecimal("1.234"));
    }

    @Test
    void letsOneColumnSettleAnother() {
        assertThat(rows(open("a;b;c;d\n1.234;2,5;03/04/2024;25/12/2024\n")))
                .containsExactly(
                        row(1234L, new BigDecimal("2.5"), LocalDate.of(2024, 4, 3), LocalDate.of(2024, 12, 25)));
    }

    @Test
    void takesTextsForNullAndColumnsAsText() {
        assertThat(column(open(file(",", "1~NA~-"), "null=NA", "null=-"), 1)).containsExactly(1L, null, null);
        assertThat(rows(open("a,b\n1,true\n", "text=*"))).containsExactly(row("1", "true"));
    }
}
