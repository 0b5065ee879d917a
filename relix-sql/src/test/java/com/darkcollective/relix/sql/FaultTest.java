package com.darkcollective.relix.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.source.SourceText;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            SELECT a FROM t WHERE▸                          # expected an expression, but the text ends
            SELECT a, ▸FROM t                               # expected an expression, but found the keyword FROM
            ▸SELEC a                                        # expected a query, CREATE or INSERT
            SELECT ▸'a                                      # this string is never closed
            SELECT 1 ▸/* /* */                              # this comment is never closed
            SELECT ▸""                                      # a name cannot be empty
            SELECT ▸a 'alias' FROM t                        # unknown type a before a string
            SELECT ▸shuffle(a) FROM t                       # unknown function shuffle
            SELECT ▸jsonb_typeof(1)                         # jsonb_typeof cannot be called with (INTEGER)
            SELECT ▸no_such_thing(s) FROM t                 # unknown function no_such_thing; declare it with CREATE FUNCTION
            SELECT ▸12abc                                   # '12abc' is not a number
            SELECT ▸1e999999999                             # '1e999999999' is not a number
            SELECT a ▸−1 FROM t                             # unexpected character '−'
            SELECT E'\\u▸12'                                # this escape needs 4
            SELECT E'▸\\377'                                # these escaped bytes are not UTF-8
            SELECT 1 < 2 ▸< 3                               # comparisons do not chain
            SELECT 7 ▸// 2                                  # this dialect has no operator //
            SELECT * FROM ▸nothing                          # unknown relation nothing
            SELECT ▸ss FROM t                               # unknown column ss; did you mean s?
            SELECT ▸a FROM t, u                             # a is ambiguous: it fits t.a and u.a
            SELECT ▸t.a FROM t x                            # no table in scope is named t
            SELECT 1 FROM t, ▸t                             # two tables in FROM are named t
            SELECT 1 FROM t, u JOIN t z ON ▸t.a = 1         # t is not part of this join
            SELECT ▸*                                       # * needs a FROM
            SELECT 1 FROM t WHERE a ▸= s                    # cannot compare INTEGER with STRING
            SELECT 1 FROM t WHERE a = ▸'x'                  # 'x' is not a valid INTEGER
            SELECT 1 FROM t WHERE ▸a                        # a condition must be BOOLEAN
            SELECT 1 FROM t WHERE 1 < ▸max(a)               # an aggregate cannot stand in WHERE
            SELECT max(▸min(a)) FROM t                      # an aggregate cannot stand in another aggregate
            SELECT ▸max(a) FROM t GROUP BY 1                # an aggregate cannot stand in GROUP BY
            SELECT ▸s, max(a) FROM t                        # t.s must be in GROUP BY
            SELECT ▸x.b FROM t x, t y GROUP BY y.b          # x.b must be in GROUP BY
            SELECT b FROM t GROUP BY b HAVING ▸a > 1        # t.a must be in GROUP BY
            SELECT a FROM t GROUP BY ▸2                     # the select list has no position 2
            SELECT ▸sum(*) FROM t                           # sum cannot be called with *
            SELECT * FROM ▸t; CREATE TABLE t (z int)        # t is used before it is created
            CREATE TABLE q (a int, ▸A int)                  # table q has two columns named a
            CREATE TABLE q (a int, UNIQUE (▸z))             # table q has no column z
            CREATE TABLE q (a int PRIMARY KEY ▸PRIMARY KEY) # table q has two primary keys
            CREATE TABLE q (a int NULL ▸NOT NULL)           # a column cannot be both
            CREATE TABLE q (a int); CREATE TABLE ▸q (a int) # q is declared twice
            """)
    void pointsAtTheFault(String marked, String problem) {
        Shop.assertFault(marked, problem);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            SELECT * ▸EXCLUDE (a) FROM t                    # EXCLUDE
            SELECT 1 FROM t ▸SEMI JOIN u ON TRUE            # SEMI JOIN
            SELECT INTERVAL '1' ▸CENTURY                    # an interval in century
            (SELECT a FROM t LIMIT 2) ▸LIMIT 1              # a second ORDER BY, LIMIT or OFFSET on one query
            SELECT ▸XMLFOREST(a) FROM t                     # XMLFOREST
            """)
    void refusesByName(String marked, String feature) {
        Shop.assertFault(marked, feature + " is not supported");
    }

    @Test
    void aNameThatDuckDbWouldGiveToAnotherColumnIsRefused() {
        SourceText query = new SourceText("query", "SELECT a_1 FROM (SELECT 1 AS a, 2 AS a, 3 AS a_1) x");
        assertThatThrownBy(() -> Sql.reader(InputDialect.DUCKDB).read(query, SymbolTable.empty()))
                .hasMessageContaining("a column a_1 after repeated columns");
    }

    @Test
    void countsLines() {
        assertThat(Shop.fault("SELECT a\r\nFROM t\r\n  WHERE zzz")).isEqualTo("3:9 unknown column zzz");
    }
}
