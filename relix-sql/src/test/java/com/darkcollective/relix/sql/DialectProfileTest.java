package com.darkcollective.relix.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A profile claims nothing by default. */
class DialectProfileTest {
    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);
    private static final SymbolTable SCHEMA = READER.readSchema("""
            CREATE TABLE t (a int, b int, s text, d date);
            CREATE VIEW own WITH (security_barrier) AS SELECT a, b FROM t WHERE a = 1""");

    private static class Bare implements DialectProfile {
        @Override
        public String name() {
            return "Bare";
        }

        @Override
        public String identifier(Name name) {
            return "[" + name.text().replace("]", "]]") + "]";
        }

        @Override
        public String string(String text) {
            return "N'" + text.replace("'", "''") + "'";
        }

        @Override
        public String typeName(Type type) {
            return type.isInteger() || type.isText() || type.equals(Type.BOOLEAN) ? type.toString() : null;
        }
    }

    private static String written(DialectProfile profile, String query) {
        return Sql.writer(profile).write(READER.readQuery(query, SCHEMA)).text().replaceAll("\\s+", " ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT * FROM own WHERE b = 2                          | this barrier
            SELECT abs(a) FROM t                                   | Abs
            SELECT coalesce(a, b) FROM t                           | Coalesce
            SELECT sum(a) FROM t                                   | SUM
            SELECT a + b FROM t                                    | INTEGER + INTEGER
            SELECT CAST(s AS int) FROM t                           | a cast of STRING to INTEGER
            SELECT 1.5                                             | an exact decimal
            SELECT a FROM t WHERE d > d                            | this use of
            SELECT a FROM t WHERE s < 'x'                          | an order of text
            SELECT a FROM t WHERE s LIKE 'x%'                      | LIKE
            SELECT a FROM t WHERE a IS DISTINCT FROM b             | IS DISTINCT FROM
            SELECT a FROM t ORDER BY a                             | NULLS LAST
            SELECT a FROM t LIMIT 1                                | a LIMIT
            SELECT a FROM t EXCEPT SELECT b FROM t                 | EXCEPT
            SELECT count(*) OVER () FROM t                         | a window function
            SELECT count(*) FILTER (WHERE a = 1) FROM t            | the FILTER
            SELECT (SELECT a FROM t)                               | the error 'a scalar subquery
            WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r WHERE n = 0) SELECT n FROM r | a recursion
            """)
    void refusesByNameWhatItDoesNotList(String query, String name) {
        assertThatThrownBy(() -> written(new Bare(), query))
                .isInstanceOf(UnsupportedSqlException.class)
                .hasMessageContaining("cannot write " + name)
                .hasMessageContaining("for Bare");
    }

    @Test
    void restatesWhatItCan() {
        assertThat(written(new Bare(), "VALUES ('it''s'), ('b')"))
                .contains("N'it''s'", "UNION ALL")
                .doesNotContain("VALUES");
        assertThat(written(new Bare(), "SELECT * FROM (SELECT a FROM t) x FULL JOIN (SELECT b FROM t) y ON a = b"))
                .contains("LEFT JOIN")
                .doesNotContain("FULL");
    }

    @Test
    void fencesABarrierWithTheClauseThatItLists() {
        DialectProfile fenced = new Bare() {
            @Override
            public String spelling(Construct construct) {
                return construct == Construct.FENCE ? "OFFSET 0 ROWS" : null;
            }
        };
        assertThat(written(fenced, "SELECT * FROM own WHERE b = 2"))
                .containsSubsequence("[a] = 1 OFFSET 0 ROWS )", "[b] = 2");
    }

    @Test
    void refusesWhatMayFailOnARowThatOnlyAFenceWouldKeepFromIt() {
        DialectProfile casting = new Bare() {
            @Override
            public String cast(Type from, Type to) {
                return "CAST({0} AS " + to + ")";
            }
        };
        String query =
                "SELECT a FROM (SELECT a, s FROM t WHERE a = 1 UNION SELECT b, s FROM t WHERE b = 1) u WHERE CAST(s AS int) = 1";
        assertThatThrownBy(() -> written(casting, query))
                .isInstanceOf(UnsupportedSqlException.class)
                .hasMessageContaining("no fence");
    }

    private static DialectProfile spellingAbs(String template) {
        return new Bare() {
            @Override
            public String function(String name, List<Type> arguments) {
                return name.equals("abs") ? template : null;
            }
        };
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            MAGNITUDE({0}, ')')   | -MAGNITUDE([a], ')')
            SIGN({0}) * ID({0})   | -(SIGN([a]) * ID([a]))
            ({0}) * (SIGN({0}))   | -(([a]) * (SIGN([a])))
            """)
    void keepsATemplateWhole(String template, String expected) {
        assertThat(written(spellingAbs(template), "SELECT -abs(a) AS x FROM t"))
                .startsWith("SELECT " + expected + " AS");
    }

    private static DialectProfile spellingSum(String template) {
        return new Bare() {
            @Override
            public String function(String name, List<Type> arguments) {
                return name.equals("sum") ? template : null;
            }
        };
    }

    @Test
    void takesAnAggregateAsOneCall() {
        String query = "SELECT sum(DISTINCT a) FROM t";
        assertThat(written(spellingSum("TOTAL(CAST({0} AS WIDE))"), query))
                .contains("TOTAL(DISTINCT CAST([a] AS WIDE))");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> written(spellingSum("SUM({0}) + 0"), query))
                .withMessageContaining("not one call");
    }

    @Test
    void namesAFaultyTemplate() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> written(spellingAbs("ABS({1})"), "SELECT abs(a) FROM t"))
                .withMessage("the profile Bare gives the template 'ABS({1})' for 1 operand");
    }

    @Test
    void cannotPassForABuiltInProfile() {
        DialectProfile namesake = new Bare() {
            @Override
            public String name() {
                return "DuckDB";
            }
        };
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Sql.writer(namesake))
                .withMessageContaining("built in");
    }
}
