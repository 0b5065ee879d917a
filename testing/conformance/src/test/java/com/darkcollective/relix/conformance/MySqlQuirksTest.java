package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertAll;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.testkit.source.MySqlServer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Where the plain spelling of a query would mean something else to MySQL or MariaDB. */
class MySqlQuirksTest {
    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);
    private static final SymbolTable TABLES =
            SymbolTable.of(READER.read(new SourceText("t.sql", """
            CREATE TABLE t (k INTEGER, z INTEGER, s VARCHAR, u VARCHAR);
            INSERT INTO t VALUES (1, 3, 'a', 'A'), (2, 0, 'A', 'A'), (3, 2, 'a ', 'á'), (4, NULL, 'á', 'a\\');
            """), SymbolTable.empty()));

    private static final String ROWS = """
            SELECT k FROM t WHERE s = 'a' => 1
            SELECT k FROM t WHERE s = u => 2
            SELECT k FROM t WHERE u LIKE 'a%' => 4
            SELECT k FROM t WHERE u = 'a\\' => 4
            SELECT count(DISTINCT s) FROM t => 4
            SELECT k FROM t ORDER BY s => 2; 1; 3; 4
            SELECT k FROM t ORDER BY z => 2; 3; 1; 4
            SELECT 7 / z FROM t WHERE k = 3 => 3
            SELECT CAST(round(k / 3.0, 10) * 10000000000 AS BIGINT) FROM t WHERE k = 1 => 3333333333
            SELECT CAST('2024-01-0' || k AS DATE) - DATE '2023-12-31' FROM t WHERE k = 3 => 3
            SELECT CAST(CAST('2024-01-31 10:2' || k AS TIMESTAMP) AS TEXT) FROM t WHERE k = 3 => 2024-01-31 10:23:00
            SELECT extract(year FROM DATE '2024-01-01' + k) FROM t WHERE k = 3 => 2024
            SELECT pi() FROM t WHERE k = 3 => 3.141592653589793
            SELECT greatest(k, z) FROM t WHERE k = 4 => 4
            SELECT z AS k, k AS z, row_number() OVER (ORDER BY t.k) FROM t ORDER BY 3 => 3 1 1; 0 2 2; 2 3 3; null 4 4
            SELECT rank() OVER (ORDER BY z NULLS FIRST) AS z FROM t ORDER BY k => 4; 2; 3; 1
            SELECT k, 7 FROM t WHERE k < 3 EXCEPT ALL SELECT z + 2, 7 FROM t => 1 7
            SELECT length(substring(s, 1, z)) FROM t WHERE k = 3 => 2
            SELECT z FROM t GROUP BY z HAVING z <> 0 AND 6 / z > count(*) + 1 => 2
            SELECT DISTINCT abs(k % 2) FROM t GROUP BY s, k % 2 HAVING max(k) IN (1, 2, 3) ORDER BY 1 => 0; 1
            SELECT 6 / CAST(count(*) AS INTEGER) FROM t GROUP BY u ORDER BY u => 3; 6; 6
            SELECT k FROM t WHERE (k, z) IN (SELECT sum(max(k)) OVER (ORDER BY max(k)), max(z) FROM t GROUP BY s) => 1
            SELECT lead(z) OVER (ORDER BY k) FROM (SELECT z AS k, k AS z FROM t OFFSET 0) AS t ORDER BY z => 4; 3; 1; null
            SELECT lead(z) OVER (ORDER BY k) FROM (SELECT z AS k, k AS z FROM t UNION SELECT 9, 9) AS t ORDER BY z => 9; 3; 1; null; 4
            SELECT count(*) FROM t AS a JOIN t AS b ON a.k < b.k GROUP BY a.z, b.z HAVING b.z = 0 OR count(*) > 1 => 1
            SELECT CASE WHEN min(k) <> 2 THEN 6 / z END FROM t GROUP BY z ORDER BY z => null; 3; 2; null
            SELECT CASE WHEN n <> 2 THEN 6 / z END FROM (SELECT z, rank() OVER (ORDER BY k) AS n FROM t) AS r ORDER BY n => 2; null; 3; null
            WITH "w " AS (SELECT max(k) AS "m " FROM t) SELECT a."m " + b."m " AS "n " FROM "w " AS a, "w " AS b ORDER BY 1 => 8
            SELECT " a" + a AS n FROM (SELECT k AS " a", z AS a FROM t ORDER BY k LIMIT 1) AS " q" WHERE " a" > 0 => 4
            SELECT 1 + U&"\\0001a" AS n FROM (SELECT k AS U&"\\0001a" FROM t ORDER BY k LIMIT 1) AS q WHERE U&"\\0001a" > 0 => 2
            SELECT "😀"."😀" AS n FROM (SELECT k AS "😀" FROM t ORDER BY k LIMIT 1) AS "😀" WHERE "😀"."😀" > 0 => 1
            """;

    private static final String ERRORS = """
            SELECT 6 / z FROM t
            SELECT k * 2147483647 FROM t
            SELECT CAST(s AS INTEGER) FROM t
            SELECT CAST(k * 100 AS DECIMAL(2, 0)) FROM t
            SELECT substring(s, 1, -k) FROM t
            SELECT CAST(s AS DATE) FROM t
            SELECT CAST('2023-02-3' || z AS DATE) FROM t WHERE k = 2
            """;

    @ParameterizedTest
    @EnumSource(MySqlServer.class)
    void givesTheRowsThatPostgreSqlDoes(MySqlServer server) {
        Engine engine = loaded(server);
        assertAll(ROWS.lines().map(line -> line.split(" => ", -1)).map(parts -> () -> {
            String sql = written(parts[0]);
            assertThat(engine.query(sql).stream()
                            .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining(" ")))
                            .collect(Collectors.joining("; ")))
                    .as(sql)
                    .isEqualTo(parts[1]);
        }));
    }

    @ParameterizedTest
    @EnumSource(MySqlServer.class)
    void failsWherePostgreSqlDoes(MySqlServer server) {
        Engine engine = loaded(server);
        assertAll(ERRORS.lines()
                .map(MySqlQuirksTest::written)
                .map(sql -> () -> assertThatThrownBy(() -> engine.query(sql), "%s", sql)
                        .hasMessageContaining("value is out of range")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT sum(k) OVER (ORDER BY z GROUPS 1 PRECEDING) FROM t | GROUPS
            SELECT max(1) OVER (ORDER BY sum(k) RANGE BETWEEN 1 FOLLOWING AND 2 FOLLOWING) FROM t | a single row
            SELECT CAST(s AS NUMERIC) FROM t                          | 65 digits
            SELECT k + CAST('Infinity' AS FLOAT8) FROM t              | no infinity
            SELECT stddev(DISTINCT CAST(k AS FLOAT8)) FROM t          | no DISTINCT
            SELECT k AS " z" FROM t ORDER BY z                        | the start of an alias
            SELECT k AS U&"\\0001z" FROM t                             | the start of an alias
            SELECT k AS "😀" FROM t                                   | beyond U+FFFF
            """)
    void isRefusedByName(String query, String name) {
        assertThatThrownBy(() -> written(query))
                .isInstanceOf(UnsupportedSqlException.class)
                .hasMessageContainingAll("for MySQL", name);
    }

    @Test
    void aStoredNameThatEndsInWhiteSpaceIsRefused() {
        SymbolTable tables = READER.readSchema("CREATE TABLE t (\"k \" INTEGER)");
        assertThatThrownBy(() -> Sql.writer(SqlDialect.MYSQL).write(READER.readQuery("SELECT * FROM t", tables)))
                .isInstanceOf(UnsupportedSqlException.class)
                .hasMessageContaining("the name 'k ' for MySQL");
    }

    @ParameterizedTest
    @EnumSource(MySqlServer.class)
    void sortsByAnOutputWhoseNameTheServerCuts(MySqlServer server) {
        RelNode plan = Sql.reader(InputDialect.DUCKDB)
                .readQuery("SELECT 9 - k AS " + "x".repeat(300) + " FROM t ORDER BY 1 LIMIT 1", TABLES);
        assertThat(loaded(server).query(Sql.writer(SqlDialect.MYSQL).write(plan).text()))
                .hasToString("[[5]]");
    }

    private static Engine loaded(MySqlServer server) {
        Engine engine = Engines.mySql(server);
        engine.load(TABLES);
        return engine;
    }

    private static String written(String query) {
        RelNode plan = QueryOptimizer.standard()
                .withTarget(Sql.planner(SqlDialect.MYSQL))
                .optimize(READER.readQuery(query, TABLES), TABLES)
                .plan();
        return Sql.writer(SqlDialect.MYSQL).write(plan).text();
    }
}
