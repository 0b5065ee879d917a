package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where CHAR, VARCHAR and TEXT meet, every engine gives PostgreSQL's values, and PostgreSQL its own type. */
class TextTypesTest {
    private static final String TABLES = """
            CREATE TABLE texts (id INTEGER, c CHAR(4), d CHAR(2), v VARCHAR(9), x TEXT);
            INSERT INTO texts VALUES (1, 'a', 'a', 'a ', 'a '), (2, NULL, 'b', 'b  ', 'b'), (3, 'c', NULL, NULL, 'c'),
              (4, NULL, NULL, 'a', NULL), (5, 'b', 'c', 'e ', 'e ');
            """;

    private static final SymbolTable SYMBOLS = SymbolTable.of(read(TABLES, SymbolTable.empty()));

    private static JdbcEngine postgres;
    private static JdbcEngine duckDb;
    private static JdbcEngine sqlite;

    @BeforeAll
    static void start() {
        postgres = Engines.newPostgres(Engines.postgres().url());
        postgres.execute(TABLES.replace("CREATE TABLE", "CREATE TEMPORARY TABLE"));
        duckDb = Engines.newDuckDb();
        duckDb.load(SYMBOLS);
        sqlite = new JdbcEngine(SqlDialect.SQLITE, "jdbc:sqlite::memory:");
        sqlite.load(SYMBOLS);
    }

    @AfterAll
    static void stop() {
        if (sqlite != null) {
            List.of(postgres, duckDb, sqlite).forEach(JdbcEngine::close);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "coalesce(c, v)",
                "coalesce(v, c)",
                "coalesce(c, x)",
                "coalesce(x, v)",
                "coalesce(v, x)",
                "coalesce(c, d, 'z ')",
                "coalesce(NULL::varchar, x)",
                "coalesce(NULL::text, c)",
                "coalesce(NULL::char(3), x)",
                "CASE WHEN id < 3 THEN c ELSE v END",
                "CASE WHEN id < 3 THEN v ELSE c END",
                "CASE WHEN id < 3 THEN c ELSE 'z '::text END",
                "CASE WHEN true THEN 'z' ELSE v END",
                "nullif(c, 'b')",
                "nullif(v, c)",
                "nullif(c, x)",
                "nullif(v, 'a')",
                "greatest(d, 'bb ')",
                "lag(c, 1, x) OVER (ORDER BY id)",
                "min(v) OVER ()",
                "max(coalesce(c, v)) OVER ()",
                "upper(v)",
                "v::bpchar",
                "c::bpchar::varchar",
                "coalesce(c, v) || '|'",
                "concat(coalesce(c, v), '|')",
                "concat_ws('|', coalesce(c, v), c, v)",
                "length(coalesce(c, v))",
                "coalesce(c, v) LIKE '%  '",
                "coalesce(c, v) = 'b'",
                "coalesce(c, v) = x",
                "c = v",
                "c = v::text",
                "v = 'a'::bpchar",
                "c = 'a '::text",
                "c IN (v, x)",
                "c IN ('a '::text, 'q')",
                "v IN (c, 'b')",
                "v IN ('b'::char(3), 'q')",
                "c IN (SELECT d FROM texts)",
                "c IN (SELECT v FROM texts)",
                "v IN (SELECT c FROM texts)",
                "count(*) OVER (PARTITION BY coalesce(c, v))",
                "rank() OVER (ORDER BY coalesce(c, v))"
            })
    void anExpression(String expression) throws SQLException {
        aQuery("SELECT " + expression + " FROM texts");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT c FROM texts UNION ALL SELECT v FROM texts",
                "SELECT v FROM texts UNION ALL SELECT c FROM texts",
                "SELECT x FROM texts WHERE false UNION ALL SELECT v FROM texts",
                "SELECT 'a'::text UNION ALL SELECT c FROM texts",
                "SELECT * FROM (VALUES ('a'::char(3)), ('b ')) AS u",
                "SELECT (SELECT coalesce(c, 'z') FROM texts WHERE id = 1)",
                "SELECT k FROM (SELECT coalesce(c, v) AS k FROM texts ORDER BY 1, id DESC LIMIT 1) AS u",
                "SELECT count(DISTINCT coalesce(c, v)) FROM texts",
                "SELECT count(*) FROM texts GROUP BY coalesce(c, v)",
                "SELECT count(*) FROM texts GROUP BY ROLLUP (coalesce(c, v))",
                "SELECT DISTINCT coalesce(c, v) FROM texts WHERE id IN (2, 3)",
                "SELECT count(*) FROM (SELECT DISTINCT coalesce(c, v) FROM texts) AS u",
                "SELECT count(*) FROM (SELECT c FROM texts UNION SELECT v FROM texts) AS u",
                "SELECT c FROM texts EXCEPT SELECT v FROM texts",
                "SELECT c FROM texts EXCEPT ALL SELECT v FROM texts",
                "SELECT k::text FROM (SELECT c AS k FROM texts INTERSECT SELECT d FROM texts) AS u",
                "SELECT c FROM texts FULL JOIN (SELECT v AS c FROM texts) AS u USING (c)",
                "WITH RECURSIVE r (k, n) AS (SELECT coalesce(c, v), id FROM texts UNION ALL SELECT k, n + 1 FROM r WHERE n < 2) SELECT k FROM r"
            })
    void aQuery(String query) throws SQLException {
        RelNode plan = QueryOptimizer.standard()
                .optimize(read(query, SYMBOLS).queries().get(0), SYMBOLS)
                .plan();
        List<String> expected = outcome(postgres, query);
        for (RelNode each : List.of(
                plan,
                Binder.bind(Notation.parseRelation(plan.toString()), SYMBOLS).plan())) {
            String home = Sql.writer(SqlDialect.POSTGRESQL)
                    .withTargetCollation()
                    .write(each)
                    .text();
            assertThat(outcome(postgres, home)).as(home).isEqualTo(expected);
        }

        List<String> values = expected.subList(1, expected.size());
        assertThat(ReferenceEvaluator.over(SYMBOLS).evaluate(plan).rows())
                .map(row -> shown(row.get(0)))
                .containsExactlyInAnyOrderElementsOf(values);
        for (SqlDialect dialect : List.of(SqlDialect.DUCKDB, SqlDialect.SQLITE)) {
            String sql = Sql.writer(dialect).withApproximation().write(plan).text();
            List<String> found = outcome(dialect == SqlDialect.DUCKDB ? duckDb : sqlite, sql);
            assertThat(found.subList(1, found.size())).as(sql).isEqualTo(values);
        }
    }

    /** The type of the one column, and then its values in order. */
    private static List<String> outcome(JdbcEngine engine, String sql) throws SQLException {
        try (Statement statement = engine.connection().createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            String type = rows.getMetaData().getColumnTypeName(1);
            List<String> outcome = new ArrayList<>();
            while (rows.next()) {
                outcome.add(shown(rows.getObject(1)));
            }
            outcome.sort(null);
            outcome.add(0, type);
            return outcome;
        }
    }

    private static String shown(Object value) {
        return "[" + (value instanceof Boolean truth ? (truth ? "1" : "0") : String.valueOf(value)) + "]";
    }

    private static Script read(String sql, SymbolTable symbols) {
        return Sql.reader(InputDialect.POSTGRESQL).read(new SourceText("test.sql", sql), symbols);
    }
}
