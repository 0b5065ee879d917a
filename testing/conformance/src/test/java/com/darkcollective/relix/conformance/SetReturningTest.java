package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.conformance.oracle.Plans;
import com.darkcollective.relix.conformance.oracle.Reply;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the rules do around functions in FROM and set-returning calls, and what DuckDB makes of those that it has. */
@EnabledIf("com.darkcollective.relix.conformance.engine.Engines#hasPostgres")
class SetReturningTest {
    private static final String TABLE = "CREATE TABLE t (id INTEGER, n INTEGER, unread TEXT, a INTEGER[]);";
    private static final String ROWS =
            "INSERT INTO t VALUES (1, 3, 'x', '{7,NULL,5}'), (2, 0, 'y', '{}'), (3, NULL, 'z', NULL), (4, 2, 'w', '{9}');";

    private static JdbcEngine postgres;
    private static JdbcEngine duckDb;
    private static Federation federation;
    private static SymbolTable symbols;

    @BeforeAll
    static void load() {
        postgres = Engines.newPostgres(Engines.postgres().newDatabase());
        postgres.execute(TABLE + ROWS);
        duckDb = Engines.newDuckDb();
        duckDb.execute(TABLE + ROWS.replace("'{", "[").replace("}'", "]"));
        federation = Federation.of();
        symbols = Plans.declare(federation.symbols(), TABLE + ROWS);
    }

    @AfterAll
    static void close() {
        postgres.close();
        duckDb.close();
        federation.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM generate_series(9, 1, -4) WITH ORDINALITY",
                "SELECT g / 2 FROM generate_series(1, 4000000000) AS g LIMIT 3",
                "SELECT * FROM generate_series(1, NULL)",
                "SELECT CAST(g AS DATE) FROM generate_series(TIMESTAMP '2024-01-31', '2024-05-01', '1 month') AS g",
                "SELECT id, g.* FROM t, generate_series(1, n) WITH ORDINALITY AS g WHERE g.g <> 2",
                "SELECT id, g FROM t, generate_series(1, 6, n) AS g WHERE id <> 2",
                "SELECT id, u.* FROM t, unnest(a) WITH ORDINALITY AS u",
                "SELECT id, u.* FROM t LEFT JOIN unnest(a) WITH ORDINALITY AS u ON true ORDER BY id, ordinality",
                "SELECT id, r.* FROM t, ROWS FROM (unnest(a), generate_series(2, n), abs(id)) WITH ORDINALITY AS r",
                "SELECT id, generate_series(1, n), unnest(a) FROM t ORDER BY id DESC",
                "SELECT generate_series(1, generate_series(1, 3))",
                "SELECT id, (SELECT string_agg(u::text, '-') FROM unnest(a) AS u), (SELECT u FROM unnest(a) AS u LIMIT 1) FROM t ORDER BY id",
                "SELECT id, string_agg(g::text, '-') FROM t LEFT JOIN generate_series(n, 1, -1) AS g ON true GROUP BY id ORDER BY id",
                "SELECT id FROM t WHERE EXISTS (SELECT 1 FROM unnest(a) AS u WHERE u > 8)",
                "SELECT g, count(id) FROM generate_series(0, 3) AS g LEFT JOIN t ON n = g GROUP BY g ORDER BY g",
                "SELECT * FROM unnest(ARRAY['b', 'a'], ARRAY[1])"
            })
    void duckDbGivesPostgreSqlsRowsInTheirOrder(String query) throws SQLException {
        // PostgreSQL makes all of a series in FROM before it reads any.
        String expected = Reply.of(postgres.connection(), query.replace("4000000000", "40"))
                .rows()
                .toString();
        String written = written(query, SqlDialect.DUCKDB);
        assertThat(Reply.of(duckDb.connection(), written).rows()).as(written).hasToString(expected);
        assertThat(Reply.of(federation.plan(Plans.optimized(query, symbols))).rows())
                .hasToString(expected);
    }

    @Test
    void aStepOfZeroFailsOnDuckDbToo() {
        String written = written("SELECT generate_series(1, 2, n) FROM t", SqlDialect.DUCKDB);
        assertThatThrownBy(() -> Reply.of(duckDb.connection(), written))
                .hasMessageContaining("step size cannot equal zero");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT * FROM generate_series(0.5, 2)                 | DUCKDB | generate_series
            SELECT * FROM json_each('{}')                         | DUCKDB | json_each
            SELECT regexp_split_to_table(unread, ',') FROM t      | DUCKDB | regexp_split_to_table
            SELECT * FROM generate_series(1, 2)                   | SQLITE | generate_series
            SELECT generate_series(1, n) FROM t                   | SPARK  | generate_series
            """)
    void otherCallsAreRefusedByName(String query, SqlDialect target, String name) {
        assertThatThrownBy(() -> written(query, target))
                .isInstanceOf(UnsupportedSqlException.class)
                .hasMessageContaining(name);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT id FROM t WHERE generate_series(1, n) > 1                  | generate_series cannot stand here
            SELECT sum(generate_series(1, n)) FROM t                          | generate_series cannot stand here
            SELECT 1 FROM t JOIN t AS u ON unnest(t.a) = u.id                 | unnest cannot stand here
            SELECT * FROM generate_series(1, generate_series(1, 2))           | generate_series cannot stand here
            SELECT * FROM (VALUES (generate_series(1, 2))) AS v               | generate_series cannot stand here
            SELECT 1 LIMIT generate_series(1, 2)                              | generate_series cannot stand here
            SELECT CASE WHEN n > 0 THEN unnest(a) END FROM t                  | cannot stand in CASE
            SELECT coalesce(unnest(a), 0) FROM t                              | cannot stand in COALESCE
            SELECT * FROM json_to_record('{}')                                | needs a column definition list
            SELECT * FROM generate_series(1, 2) AS g (n integer)              | only a function that returns record
            SELECT * FROM generate_series(1, 2) AS g (m, n)                   | is given 2 names
            SELECT * FROM JSON_TABLE('[]', '$' COLUMNS (n int))               | JSON_TABLE is not supported
            SELECT * FROM XMLTABLE('/a' PASSING '<a/>' COLUMNS n int)         | XMLTABLE is not supported
            WITH gone AS (DELETE FROM t RETURNING id) SELECT * FROM gone      | DELETE
            WITH w (n) AS (SELECT 1) CYCLE n SET c USING p SELECT * FROM w    | need a recursive query
            WITH RECURSIVE v AS (TABLE w), w AS (TABLE v) SELECT * FROM v     | in a query that it reads
            """)
    void whatCannotBeReadSaysWhy(String query, String message) {
        assertThatThrownBy(() -> Plans.optimized(query, symbols))
                .isInstanceOf(RelixException.class)
                .hasMessageContaining(message);
    }

    @Test
    void onlyAPureFilterOnOtherColumnsPassesTheCalls() {
        assertThat(
                        plan(
                                "SELECT g FROM (SELECT *, generate_series(1, n) AS g FROM t) AS s WHERE id > 1 AND g > 1 AND 6 / n > 1"))
                .matches(".*σ [^σ]*generate_series > 1[^σ]*6 // t.n[^σ]*PROJECTSET.*\\(σ t.id > 1 \\(t\\[id, n]\\)+");
    }

    @Test
    void aLimitStaysAboveCallsThatNothingReads() {
        assertThat(plan("SELECT id FROM (SELECT id, generate_series(1, n) FROM t) AS s LIMIT 2"))
                .matches(".*λ 2 .*PROJECTSET[^λ]*");
    }

    @Test
    void theLeftOfAFunctionIsFilteredAndNarrowed() {
        assertThat(plan("SELECT g FROM t, generate_series(1, n) AS g WHERE id = 1"))
                .contains("σ t.id = 1 (t[id, n]) LATERAL FUNCTIONSCAN");
    }

    @Test
    void theOrdinalityIsAKey() {
        assertThat(plan("SELECT DISTINCT * FROM unnest(ARRAY[1, 1]) WITH ORDINALITY"))
                .doesNotContain("δ");
        assertThat(plan("SELECT DISTINCT * FROM unnest(ARRAY[1, 1])")).contains("δ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM ts_stat('SELECT to_tsvector(unread) FROM t')",
                "SELECT ts_stat('SELECT to_tsvector(unread) FROM t')"
            })
    void noCallReadsPastARowFilter(String query) {
        SymbolTable filtered = symbols.withRowFilter(new RelationName(null, Name.of("t")), Predicates.TRUE);
        assertThatThrownBy(() -> Plans.optimized(query, filtered))
                .hasMessageContaining("ts_stat cannot be called under a row filter");
    }

    private static String plan(String query) {
        return Plans.optimized(query, symbols).toString();
    }

    private static String written(String query, SqlDialect target) {
        return Plans.written(query, symbols, QueryOptimizer.standard(), target);
    }
}
