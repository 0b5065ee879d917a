package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertAll;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.sql.SqlWriter;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.testkit.answer.Rows;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What written SQL keeps, whatever an engine's planner makes of it: barriers, guards, orders and each outer row's own answer. */
class StructureTest {
    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);
    private static final SymbolTable TABLES =
            SymbolTable.of(READER.read(new SourceText("tables", """
            CREATE TABLE t (id INTEGER, owner TEXT, z INTEGER);
            INSERT INTO t VALUES (1, 'a', 2), (2, 'b', 0), (3, 'a', 3), (4, 'b', 0);
            CREATE TABLE me (name TEXT, k INTEGER);
            INSERT INTO me VALUES ('a', 1), ('c', 3);
            CREATE TABLE p (a INTEGER, b INTEGER);
            INSERT INTO p VALUES (1, 1), (1, 2), (2, 1), (NULL, 4);
            CREATE TABLE q (a INTEGER, b INTEGER);
            INSERT INTO q VALUES (NULL, 0), (4, 4), (0, NULL), (2, 2);
            CREATE VIEW mine WITH (security_barrier) AS SELECT id, z FROM t WHERE owner IN (SELECT name FROM me);
            """), SymbolTable.empty()));

    /** Each line is a query and its rows, in order if they stand between brackets, and then the engines that refuse it. */
    private static final String CASES = """
            SELECT id FROM mine WHERE 6 / z > 2 => 1
            SELECT id FROM mine JOIN me ON 6 / z = k => 1
            SELECT k FROM me WHERE EXISTS (SELECT 1 FROM mine WHERE 6 / z > 2 * k) => 1
            SELECT (SELECT max(6 / z) FROM mine WHERE id <= k) FROM me => 3; 3
            WITH w AS MATERIALIZED (SELECT z FROM t WHERE owner IN (SELECT name FROM me)) SELECT z FROM w WHERE 6 / z > 2 => 2
            SELECT (SELECT count(*) FROM (SELECT z FROM t WHERE owner = name OFFSET 0) AS s WHERE 6 / z > 2) FROM me => 1; 0 => SPARK

            SELECT id FROM t WHERE 6 / z > 2 AND owner LIKE '%a%' => 1
            SELECT k FROM (SELECT k FROM me WHERE 6 / k > 1) AS s JOIN t ON k = z => 3
            SELECT id FROM t WHERE 6 / (z - 0) > 2 AND z - 0 <> 0 => 1
            SELECT id FROM t WHERE id = z AND CASE WHEN id > 0 THEN 6 / z END > 0 => 3
            SELECT id FROM t WHERE id <= z AND 6 / z IN (1, 3, 5, 7, 9, 11) => 1
            SELECT id FROM t JOIN me ON id = k AND 6 / z > k => 1
            SELECT id, k FROM t LEFT JOIN me ON id = k AND 6 / z > k => 1 1; 2 NULL; 3 NULL; 4 NULL
            SELECT x FROM (SELECT 6 / z AS x, id FROM t) AS s JOIN me ON id = k => 3; 2
            SELECT x FROM me LEFT JOIN (SELECT 6 / z AS x, id FROM t) AS s ON id = 3 * k => 2; NULL
            SELECT k FROM me WHERE k + 2 IN (SELECT 6 / z FROM (SELECT z FROM t ORDER BY owner, id DESC LIMIT 2) AS s) => 1
            SELECT (SELECT 6 / z FROM (SELECT z FROM t ORDER BY z DESC LIMIT 1) AS s) => 2
            SELECT x FROM (SELECT 6 / z AS x FROM t WHERE owner IN (SELECT name FROM me) LIMIT 9) AS s WHERE x > 2 => 3
            SELECT z FROM (SELECT z, rank() OVER (ORDER BY id) FROM t WHERE replace(owner, 'x', 'y') || 'x' || owner = 'axa') AS s WHERE 6 / z > 2 => 2
            SELECT z FROM t GROUP BY z HAVING z <> 0 AND 6 / z > count(*) + 1 => 2
            SELECT count(*) FROM (SELECT DISTINCT z <> 0 AND 6 / z > 2, z = 0 OR 6 / z > 2 FROM t) AS s => 3
            SELECT coalesce(nullif(z - 2, 0), 6 / z), coalesce(nullif(z - 2, 0), 6 / z + 1) FROM t WHERE id < 3 => 3 4; -2 -2
            SELECT id FROM t WHERE z = 0 OR random() > 2 OR 6 / z > 2 => 1; 2; 4
            SELECT z FROM t INTERSECT SELECT k FROM me WHERE 6 / k > 1 => 3
            SELECT k FROM me WHERE 6 / k > 1 EXCEPT SELECT z FROM t => 1
            SELECT sum(6 / z) FILTER (WHERE z <> 0) FROM t => 5
            SELECT DISTINCT sum(6 / z) FILTER (WHERE z <> 0) OVER () FROM t => 5
            SELECT CASE WHEN z <> 0 THEN (SELECT count(*) FROM me WHERE k < 6 / z) END FROM t => 1; NULL; 1; NULL
            SELECT count(CASE WHEN z <> 0 THEN 6 / z IN (1, 3, 5, 7, 9, 11) END) FROM t => 2
            WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 2 FROM r JOIN t ON id = n WHERE 6 / z > 0) SELECT n FROM r => 1; 3; 5

            SELECT id FROM (SELECT id FROM t ORDER BY z + 1 DESC, id) AS s LIMIT 3 => [3; 1; 2]
            SELECT DISTINCT p.b AS a, p.a AS b FROM p ORDER BY 1 DESC, 2 LIMIT 2 => [4 NULL; 2 1]
            SELECT DISTINCT p.b FROM p JOIN q ON p.a <= q.a ORDER BY 1 DESC => [2; 1]
            SELECT string_agg('x', '' ORDER BY c) FROM (SELECT 'y' AS c FROM me) AS s => xx
            SELECT string_agg(owner, '') FROM (SELECT owner FROM t ORDER BY z, id) AS s => bbaa
            WITH w AS MATERIALIZED (SELECT owner FROM t ORDER BY z, id) SELECT string_agg(owner, '') FROM w => bbaa
            WITH w AS (SELECT id FROM t ORDER BY z DESC, id) SELECT id FROM w WHERE id <> (SELECT id FROM w LIMIT 1) => [1; 2; 4]
            SELECT id, row_number() OVER (), lag(id) OVER (), last_value(id) OVER () FROM (SELECT id FROM t ORDER BY z DESC, id) AS s => [3 1 NULL 4; 1 2 3 4; 2 3 1 4; 4 4 2 4]
            SELECT id FROM (SELECT id FROM t ORDER BY z DESC, id) AS s LEFT JOIN me ON k = id LIMIT 3 => [3; 1; 2]
            (SELECT id FROM t ORDER BY z DESC, id) UNION ALL (SELECT k FROM me ORDER BY name DESC) => [3; 1; 2; 4; 3; 1]

            SELECT b FROM p WHERE EXISTS (SELECT 1 FROM q WHERE q.b >= p.a AND q.a <> p.b) => 1; 2; 1
            SELECT b FROM p WHERE NOT EXISTS (SELECT 1 FROM q WHERE q.b >= p.a AND q.a IS DISTINCT FROM p.b) => 4
            SELECT s.a FROM me, LATERAL (SELECT id AS a, me.k AS id FROM t WHERE id > k ORDER BY t.id DESC LIMIT 1) AS s => 4; 4 => SQLITE as written
            """;

    /** Spark has few of these shapes. */
    private static final String CORRELATED = """
            SELECT (SELECT sum(6 / z) FROM t WHERE id = k) FROM me => 3; 2
            SELECT k FROM me WHERE k > 5 OR 0 < (SELECT count(*) FROM t WHERE id = k AND 6 / z > 2) => 1
            SELECT (SELECT count(*) FROM q WHERE q.a - 9 > z AND q.b < 6 / z) FROM t => 0; 0; 0; 0
            SELECT count(CASE WHEN k > 5 THEN (SELECT id FROM t) END) FROM me => 0
            SELECT (SELECT count(*) FROM mine WHERE CASE WHEN z = 0 THEN o.x ELSE 1 END = 1) FROM (SELECT 6 / k AS x FROM me) AS o => 2; 2
            SELECT (WITH w AS (SELECT b FROM p WHERE a = o.a) SELECT count(*) FROM w WHERE EXISTS (SELECT 1 FROM w AS v WHERE v.b < w.b)) FROM p AS o => 1; 1; 0; 0
            SELECT o.b FROM p AS o, LATERAL (WITH w AS (SELECT a, b FROM p WHERE a = o.a) SELECT EXISTS (SELECT 1 FROM w AS v WHERE v.a = w.a AND v.b < w.b) AS h FROM w) AS s WHERE h => 1; 2 => SQLITE
            WITH w AS MATERIALIZED (SELECT a FROM q) SELECT k FROM me WHERE EXISTS (SELECT 1 FROM w FULL JOIN p ON w.a = p.a WHERE w.a = k + 1 OR p.a = k) => 1; 3
            SELECT b FROM p AS o WHERE b IN (SELECT a FROM q WHERE b > o.b UNION SELECT t.z FROM me JOIN t ON k = id WHERE k = o.a) => 2
            SELECT x FROM (SELECT x, row_number() OVER (PARTITION BY k ORDER BY name) AS n FROM me LEFT JOIN LATERAL (SELECT z AS x FROM t WHERE id = k ORDER BY z LIMIT 1) AS l ON TRUE) AS s WHERE n <= 1 => 2; 3 => SQLITE as written
            WITH RECURSIVE w (a) AS (SELECT 1 UNION SELECT 2 FROM w) SELECT (SELECT count(*) FROM w FULL JOIN q ON w.a = q.a WHERE w.a = k OR q.a = k) FROM me WHERE k IN (SELECT a FROM w) => 1
            SELECT max(6 / c) FROM (SELECT 0 AS c FROM t WHERE id > 9 GROUP BY id) AS s => NULL
            SELECT max(6 / (x.b - 1)) FROM t LEFT JOIN (SELECT 1 AS b) AS x ON TRUE WHERE x.b <> 1 => NULL
            SELECT k FROM me JOIN LATERAL (SELECT 1 AS b UNION SELECT 6 / z FROM t WHERE abs(z) + id - id > 0 AND id > k - 9) AS l ON k = l.b => 1; 3 => SQLITE
            SELECT count(*) OVER (ORDER BY (SELECT max(id) FROM t WHERE id <= k) RANGE 2 PRECEDING) FROM me => 1; 2
            SELECT (k IN (SELECT id FROM mine WHERE 6 / z > 2) OR (SELECT 6 / z FROM t WHERE id = k) > 9) IS FALSE OR 1 < (SELECT id FROM t WHERE z > 2 * k) FROM me => 1; 1
            SELECT k FROM me AS a_2 WHERE EXISTS (SELECT 1 FROM p JOIN q ON p.a = q.a WHERE 6 / q.b > a_2.k) => 1
            SELECT n FROM me LEFT JOIN LATERAL (SELECT 1 AS n FROM (SELECT min(z) AS m FROM t WHERE owner = name) AS g WHERE m IS NULL OR m = 0) AS l ON TRUE => NULL; 1 => SQLITE as written
            SELECT (SELECT rank() OVER (ORDER BY m) FROM (SELECT min(z) AS m FROM t WHERE owner = name) AS g LIMIT 1) FROM me => 1; 1
            SELECT count(DISTINCT (SELECT random() + z)) FROM t => 4
            """;

    static Stream<Arguments> cases() {
        return Stream.concat(
                on(CASES, SqlDialect.DUCKDB, SqlDialect.POSTGRESQL, SqlDialect.SQLITE, SqlDialect.SPARK),
                on(CORRELATED, SqlDialect.DUCKDB, SqlDialect.POSTGRESQL, SqlDialect.SQLITE));
    }

    private static Stream<Arguments> on(String cases, SqlDialect... dialects) {
        return Arrays.stream(dialects).map(dialect -> Arguments.of(dialect, cases));
    }

    @ParameterizedTest(name = "{index}: {0}")
    @MethodSource("cases")
    void givesTheRowsThatPostgreSqlDoes(SqlDialect dialect, String cases) {
        Engine engine = Engines.of(dialect);
        engine.load(TABLES);
        assertAll(cases.lines()
                .filter(line -> !line.isEmpty())
                .map(line -> () -> check(engine, line.split(" => ", -1))));
    }

    @Test
    void postgreSqlTestsAFailingConstantOnlyOnARow() {
        Engine engine = Engines.of(SqlDialect.POSTGRESQL);
        engine.load(TABLES);
        RelNode query = READER.readQuery(
                "SELECT id FROM (SELECT id FROM t WHERE z > 9 OFFSET 0) AS s WHERE CAST(lower('A') AS INTEGER) <= 1",
                TABLES);

        assertThat(engine.query(Sql.writer(engine.dialect()).write(query).text()))
                .isEmpty();
    }

    private static void check(Engine engine, String[] parts) {
        OptimizationResult result = optimized(parts[0]);
        SqlWriter writer = Sql.writer(engine.dialect());
        if (parts.length > 2 && parts[2].equals(engine.dialect().name())) {
            assertThatThrownBy(() -> writer.write(result.plan())).isInstanceOf(UnsupportedSqlException.class);
            return;
        }
        List<List<Object>> expected = Arrays.stream(
                        parts[1].replaceAll("[\\[\\]]", "").split("; ", -1))
                .map(row -> Arrays.stream(row.split(" ", -1))
                        .map(StructureTest::value)
                        .toList())
                .toList();
        List<String> written =
                new ArrayList<>(List.of(writer.write(result.plan()).text()));
        if (parts.length > 2 && parts[2].equals(engine.dialect().name() + " as written")) {
            assertThatThrownBy(() -> writer.write(result.original())).isInstanceOf(UnsupportedSqlException.class);
        } else {
            written.add(writer.write(result.original()).text());
        }
        if (engine.dialect() == SqlDialect.POSTGRESQL) {
            written.add(writer.writeBack(result.plan(), result.original()).text());
        }
        for (String sql : written) {
            Rows.assertSame(engine.query(sql), expected, parts[1].startsWith("["), sql);
        }
    }

    private static Object value(String text) {
        return text.equals("NULL") ? null : text.matches("-?\\d+") ? Long.valueOf(text) : text;
    }

    private static OptimizationResult optimized(String query) {
        return QueryOptimizer.standard().optimize(READER.readQuery(query, TABLES), TABLES);
    }

    private static String writtenBack(String query) {
        OptimizationResult result = optimized(query);
        return Sql.writer(SqlDialect.POSTGRESQL)
                .writeBack(result.plan(), result.original())
                .text();
    }

    @Test
    void aQueryThatIsWrittenBackGetsNoGuardThatItLacked() {
        String query = "SELECT id FROM t JOIN me ON id = k WHERE owner LIKE '%a%' AND z + 1 > 2";
        assertThat(writtenBack(query)).doesNotContain("OFFSET", "CASE");
        assertThat(Sql.writer(SqlDialect.POSTGRESQL)
                        .write(optimized(query).plan())
                        .text())
                .containsOnlyOnce("OFFSET 0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id FROM mine WHERE 6 / z > 2",
                "SELECT z FROM (SELECT z FROM t WHERE owner = 'a' ORDER BY id LIMIT 2 OFFSET 0) AS s WHERE 6 / z > 2",
                "WITH w AS MATERIALIZED (SELECT z FROM t WHERE owner = 'a') SELECT z FROM w WHERE 6 / z > 2",
                "SELECT id FROM t JOIN me ON id = k WHERE 6 / z > 2",
                "SELECT id FROM t WHERE owner LIKE '%a%' AND 6 / z > 2",
                "SELECT id FROM t WHERE owner LIKE '%a%' AND 6 / z > 2 AND 6 / id > 2"
            })
    void writingItsOwnOutputAgainKeepsEachGuardAndAddsNone(String query) {
        SqlWriter writer = Sql.writer(SqlDialect.POSTGRESQL);
        String once = writer.write(optimized(query).plan()).text();
        String twice = writer.write(optimized(once).plan()).text();
        assertThat(guards(twice)).as(once + "\n" + twice).isNotEmpty().isEqualTo(guards(once));
    }

    private static List<String> guards(String sql) {
        return Pattern.compile("OFFSET 0|LIMIT|MATERIALIZED|CASE")
                .matcher(sql)
                .results()
                .map(MatchResult::group)
                .toList();
    }

    /** Only a hidden row has a z of 0, and none has one of 7. */
    @ParameterizedTest
    @ValueSource(ints = {0, 7})
    void aValueThatDoesNotConvertFailsWhateverIsHidden(int z) throws SQLException {
        String query = "SELECT id FROM mine WHERE z <> " + z + " OR id < CAST($1 AS INTEGER)";
        try (JdbcEngine duckDb = Engines.newDuckDb()) {
            duckDb.load(TABLES);
            String sql =
                    Sql.writer(SqlDialect.DUCKDB).write(optimized(query).plan()).text();
            try (PreparedStatement statement = duckDb.connection().prepareStatement(sql)) {
                statement.setLong(1, 3);
                assertThat(statement.executeQuery().next()).isTrue();
                statement.setLong(1, 3_000_000_000L);
                assertThatThrownBy(statement::executeQuery).hasMessageContaining("Conversion Error");
            }
        }
    }

    @Test
    void anOuterColumnIsComputedBeforeABarrierReadsIt() {
        assertThat(
                        writtenBack(
                                "SELECT (SELECT count(*) FROM (SELECT 1 FROM t WHERE CASE WHEN z = 0 THEN o.x END = 1 OFFSET 0) AS s) FROM (SELECT 6 / k AS x FROM me) AS o"))
                .endsWith("""
                        FROM (
                          SELECT 6 / k AS x
                          FROM me
                          OFFSET 0
                        ) AS o""");
    }
}
