package com.darkcollective.relix.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.notation.Notation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole rows, system columns and system catalogs: what a query can read that no declaration lists. */
class ImplicitColumnsTest {
    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);
    private static final SymbolTable SYMBOLS = READER.readSchema("CREATE TABLE t (n int, s text)");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT to_json(x) AS j FROM t x                        | SELECT to_json(x) AS j FROM t AS x
            SELECT json_agg(q) AS j FROM (SELECT n + 1 AS m FROM t) q | SELECT json_agg(q) AS j FROM ( SELECT n + 1 AS m FROM t AS q_2 ) AS q
            SELECT (x).n, ctid FROM t x                            | SELECT n, ctid FROM t AS x
            SELECT relname FROM pg_class                           | SELECT relname FROM pg_catalog.pg_class
            SELECT db.public.t.n FROM db.public.t                  | SELECT n FROM t
            """)
    void isWrittenBackPlainly(String query, String expected) {
        String written = Sql.writer(SqlDialect.POSTGRESQL)
                .write(READER.readQuery(query, SYMBOLS))
                .text();
        assertThat(written.replaceAll("\\s+", " ")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT ctid FROM t, t u                          | ctid is ambiguous
            SELECT ctid FROM (SELECT * FROM t) u             | unknown column ctid
            SELECT * FROM pg_class                           | the columns of pg_catalog.pg_class depend on the server's version
            SELECT to_json(c) FROM pg_class c                | the columns of pg_catalog.pg_class depend on the server's version
            SELECT t FROM t GROUP BY n                       | must be in GROUP BY
            SELECT n FROM t WHERE n = (SELECT max(t.n))      | this aggregate belongs to an outer query
            SELECT sum((SELECT max(t.n))) FROM t             | an aggregate cannot stand in another aggregate
            SELECT n, (SELECT max(t.n)) FROM t               | must be in GROUP BY
            SELECT sum(n) OVER (ROWS n PRECEDING) FROM t     | the offset of a frame cannot read a column
            SELECT x.s FROM t JOIN t u USING (n) AS x        | unknown column x.s
            """)
    void aFaultIsNamed(String query, String message) {
        assertThatThrownBy(() -> READER.readQuery(query, SYMBOLS)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT ctid FROM t
            SELECT xmin FROM t u (m)
            SELECT most_common_vals::text FROM pg_stats
            SELECT (SELECT max(reltuples) FROM pg_catalog.pg_class)
            SELECT table_name FROM information_schema.tables
            """)
    void nothingTellsOfTheRowsThatAFilterHides(String query) {
        SymbolTable filtered = SYMBOLS.withRowFilter(RelationName.of("t"), Notation.parsePredicate("n = 1"));
        RelNode printed =
                Notation.parseRelation(READER.readQuery(query, SYMBOLS).toString());
        assertThatThrownBy(() -> READER.readQuery(query, filtered)).hasMessageContaining("under a row filter");
        assertThatThrownBy(() -> Binder.bind(printed, filtered)).hasMessageContaining("under a row filter");
    }

    @Test
    void aWholeRowIsReadBehindItsRowFilter() {
        SymbolTable filtered = SYMBOLS.withRowFilter(RelationName.of("t"), Notation.parsePredicate("n = 1"));
        assertThat(Sql.writer(SqlDialect.POSTGRESQL)
                        .write(READER.readQuery("SELECT t FROM t", filtered))
                        .text())
                .contains("WHERE n = 1", "ROW(n, s)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT ctid::text FROM t                              | the system column ctid
            SELECT relpages FROM pg_class                         | pg_catalog.pg_class
            SELECT count(t.*) FROM t                              | only PostgreSQL
            SELECT count(*) OVER (ROWS $1 PRECEDING) FROM t       | an offset of a frame that is not a constant
            SELECT FROM t                                         | a result with no columns
            """)
    void anotherDialectRefusesItByName(String query, String message) {
        RelNode plan = READER.readQuery(query, SYMBOLS);
        assertThatThrownBy(() -> Sql.writer(SqlDialect.DUCKDB).write(plan))
                .isInstanceOf(UnsupportedSqlException.class)
                .hasMessageContaining(message);
    }
}
