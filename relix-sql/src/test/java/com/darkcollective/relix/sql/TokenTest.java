package com.darkcollective.relix.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            'it''s -- /* \\'           | it's -- /* \\
            N'é'                       | é
            E'\\x41\\102\\u0043\\'\\\\\\q' | ABC'\\q
            e'\\303\\251\\U0001F600'   | é😀
            U&'\\00e9\\+01F600\\\\'    | é😀\\
            $$a'$b$$                   | a'$b
            $x$ $$ $y$ $x$             | ~ $$ $y$ ~
            /* a /* b */ c */ 1_000    | 1000
            0x1F                       | 31
            -0b101                     | -5
            .50                        | 0.50
            1.5e-2                     | 0.015
            9223372036854775808        | 9223372036854775808
            """)
    void readsConstants(String written, String value) {
        assertThat(constant(written)).hasToString(value);
    }

    @Test
    void joinsStringsAcrossLines() {
        assertThat(constant("'a' -- it's\r\n 'b'\n'c'")).isEqualTo("abc");
        assertThat(Shop.fault("SELECT 'a' 'b'")).startsWith("1:12 expected the end of the statement");
    }

    @Test
    void splitsOperatorsAsPostgresqlDoes() {
        assertThat(Shop.rows(InputDialect.POSTGRESQL, "SELECT 2*-3, 1<=+-+1, 5--1\n, 4/*2*/+1"))
                .isEqualTo("-6|false|5|5");
    }

    @Test
    void readsNames() {
        RelNode plan = Shop.plan(
                "\uFEFFSELECT\u00A01 AS \"a\"\"b.c\", 2 Größe$1, 3 U&\"\\0041\", 4 year, 5 " + "é".repeat(40));
        assertThat(plan.heading())
                .extracting(column -> column.name().text())
                .containsExactly("a\"b.c", "größe$1", "A", "year", "é".repeat(31));
    }

    @Test
    void tellsApartWordsThatHashAlike() {
        RelNode plan = Shop.plan("SELECT 1 taxes, 2 texas, 3 TAXES, 4 taxes, 5 taxes2, 6 fxom, 7 \"TAXES\"");
        assertThat(plan.heading())
                .extracting(column -> column.name().text())
                .containsExactly("taxes", "texas", "taxes", "taxes", "taxes2", "fxom", "TAXES");
    }

    @Test
    void takesAnotherUnicodeEscape() {
        assertThat(constant("U&'!00e9\\' UESCAPE '!'")).isEqualTo("é\\");
        assertThat(Shop.fault("SELECT U&'a' UESCAPE 'f'")).contains("UESCAPE takes one character");
    }

    private static Object constant(String written) {
        return ((LiteralOperand) Shop.plan("SELECT " + written).expressions().get(0)).value();
    }
}
