package com.darkcollective.relix.ast.notation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.source.RelixException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableParserTest {
    @Test
    void infersNumbersAndStrings() {
        Table table = table("""
                T := [
                | id   | zip | the name  | code | none |
                |------|:---:|-----------|------|------|
                | -1.5 | 007 | O'Neil    | "1"  |      | -- a remark
                -- between rows
                |      | 12  | ' a|b '   | ""   |      |
                ]""");
        assertThat(table.columns())
                .map(column -> column.name() + " " + column.type())
                .containsExactly("id NUMBER", "zip STRING", "the name STRING", "code STRING", "none NUMBER");
        assertThat(table.columns()).allMatch(TableColumn::nullable);
        assertThat(table.rows())
                .containsExactly(
                        Arrays.asList(new BigDecimal("-1.5"), "007", "O'Neil", "1", null),
                        Arrays.asList(null, "12", " a|b ", "", null));
    }

    @Test
    void theRuleUnderTheHeaderIsOptional() {
        assertThat(table("T := [ | a |\n| x |\n| - |\n| -- | ]").rows())
                .containsExactly(List.of("x"), List.of("-"), List.of("--"));
        assertThat(table("T := [ | a | ]").rows()).isEmpty();
    }

    @Test
    void declaresTypesAndKeys() {
        Table table = table("""
                table s.T (id: INTEGER PRIMARY KEY, day: DATE NOT NULL, unique: DECIMAL(4,2), UNIQUE (day, unique)) := [
                | ID | day        | unique |
                | 1  | 2026-03-01 |        |
                | 2  | 2026-03-01 |        |
                | 3  | 2026-03-01 | 1.5    |
                ]""");
        assertThat(table.columns()).map(TableColumn::nullable).containsExactly(false, false, true);
        assertThat(table.uniqueKeys()).containsExactly(List.of(0), List.of(1, 2));
        assertThat(table.rows().get(2)).containsExactly(3L, LocalDate.of(2026, 3, 1), new BigDecimal("1.50"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '@', textBlock = """
            T := [/| a | b |/| 1 |/]                           ! 3:1 ! this row has 1 cell, but the heading has 2 columns
            T := [/| a |/| 1 | 2 |/]                           ! 3:1 ! this row has 2 cells
            T := [/| a |/| 1/]                                 ! 3:4 ! a row ends with '|'
            T := [/| a |/| 'x |/| y' |/]                       ! 3:3 ! must end with it
            T := [/| a | |/]                                   ! 2:7 ! this column has no name
            T := [/| a | a |/]                                 ! 1:1 ! two columns named a
            T := [ ]                                           ! 1:8 ! expected a header
            T := [/| a |/query T                               ! 3:1 ! expected a row or ']'
            table T (a: INT, UNIQUE (b))                       ! 1:7 ! has no column b
            table T (a: INT) := [/| b |/]                      ! 2:3 ! expected the column a
            table T (a: INT) := [/| a |/| x |/]                ! 3:3 ! 'x' is not a valid INTEGER
            table T (a: CHAR(2)) := [/| a |/| xyz |/]          ! 3:3 ! too long for CHAR(2)
            table T (a: INT NOT NULL) := [/| a |/| |/]         ! 3:3 ! column a is NOT NULL
            table T (a: NUMBER UNIQUE) := [/| a |/|1|/|1.0|/]  ! 4:2 ! an earlier row has the same key
            """)
    void refusesAtThePlace(String lines, String place, String problem) {
        assertThatThrownBy(() -> table(lines.replace('/', '\n')))
                .isInstanceOf(RelixException.class)
                .hasMessageStartingWith("<text>:" + place + ": ")
                .hasMessageContaining(problem);
    }

    private static Table table(String text) {
        return (Table) Notation.parse(text).declarations().get(0);
    }
}
