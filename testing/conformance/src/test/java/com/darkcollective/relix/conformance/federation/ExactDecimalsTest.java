package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.sql.SqlWriter;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** PostgreSQL, given the query as it was written, is the judge of each answer. */
class ExactDecimalsTest {
    private static final String BOUNDED = """
            CREATE TABLE m (id INTEGER, g INTEGER, a NUMERIC(8,2), b NUMERIC(18,4), h NUMERIC(38,0), n BIGINT, t TEXT, f FLOAT8);
            INSERT INTO m VALUES
              (1, 1, 1.05, 0.35, 99999999999999999999999999999999999999, 1700000000000000001, '0.10', 1.005),
              (2, 1, 10.70, 0.1, 99999999999999999999999999999999999998, 1700000000000000002, ' 2e-1 ', 0.1),
              (3, 2, -2.10, 0.7, -7, 9000000000000000000, '10101234567890123456.123456789012345678901234', 2.675),
              (4, 2, 999999.99, 99999999999999.9999, 0, 9000000000000000000, '-0.100', 1e-17),
              (5, 3, NULL, 3, NULL, NULL, NULL, NULL),
              (6, 3, 0.30, 0.1, 1, -5, '.1', -0.5);
            """;
    private static final String UNBOUNDED = """
            CREATE TABLE u (id INTEGER, x NUMERIC);
            INSERT INTO u VALUES (1, 3), (2, 107.000), (3, -3.0), (4, 1e-50), (5, 1e45), (6, NULL), (7, -3.01), (8, 0.00);
            """;
    private static final String HOSTS =
            "CREATE TABLE hosts AS SELECT 1 AS id, unnest('{10.1.2.3,::1,10.0.0.0/8}'::inet[]) AS ip;";
    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);

    private static Postgres postgres;
    private static Federation inline;
    private static Federation spread;
    private static JdbcEngine duckDb;
    private static Path folder;

    @BeforeAll
    static void open(@TempDir Path temporary) {
        folder = temporary;
        String file = "jdbc:duckdb:" + folder.resolve("m.duckdb");
        new JdbcEngine(SqlDialect.DUCKDB, file, BOUNDED).close();
        duckDb = new JdbcEngine(SqlDialect.DUCKDB, "jdbc:duckdb:", BOUNDED);
        postgres = new Postgres();
        spread = postgres.after(BOUNDED + UNBOUNDED + HOSTS, Source.jdbc("duck", file));
        inline = Federation.of();
    }

    @AfterAll
    static void close() {
        if (postgres != null) {
            spread.close();
            inline.close();
            postgres.close();
        }
        duckDb.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id, a / b, floor(a / b), ceil(a / b), -(a / b), abs(a / b), sign(a / b), a / 7 % 0.3 FROM m ORDER BY id",
                "SELECT g, avg(a), avg(n), avg(id), avg(DISTINCT n), avg(a) FILTER (WHERE id > 1) FROM m GROUP BY g ORDER BY avg(a)",
                "SELECT g FROM m GROUP BY g HAVING avg(a) = 0.3",
                "SELECT id, round(a / 3, 2), trunc(a / 3, 1), round(a / 3, id - 3), (a / b)::int, (a / 3)::numeric(9,3) FROM m ORDER BY id",
                "SELECT id, b * b * b, h * h, h + 1, h > 0.5, h % 0.3, n::numeric * n FROM m ORDER BY id",
                "SELECT id, power(a, id), power(1.07, 30), sqrt(b), ln(b), log(b), log(2.5, b), exp(b % 9), power(b, 0.3) FROM m ORDER BY id",
                "SELECT sum(h), sum(b * b * b), sum(n) * sum(n) FROM m",
                "SELECT id, t::numeric, f::numeric, round(f::numeric, 2), f::numeric(6,2) FROM m ORDER BY t::numeric, id",
                "SELECT sum(t::numeric), min(t::numeric), max(t::numeric), count(DISTINCT t::numeric) FROM m",
                "SELECT id, (a / b)::text, coalesce(a, 1)::text, (CASE WHEN id = 1 THEN a ELSE b END)::text FROM m ORDER BY id",
                "SELECT x, x * x, x / 7, x + 0.5, greatest(x, 2.5), least(x, id), nullif(x, 3), x BETWEEN -3 AND 3.0, x IN (107, 0) FROM u ORDER BY x",
                "SELECT sum(x), avg(x), min(x), max(x), sum(DISTINCT abs(x)), sum(x) FILTER (WHERE id > 9) FROM u",
                "SELECT id, sum(x) OVER (ORDER BY x), avg(x) OVER (ORDER BY id ROWS 1 PRECEDING), lag(x, 1, 0.5) OVER (ORDER BY id), count(*) OVER (PARTITION BY abs(x)) FROM u ORDER BY id",
                "SELECT id, count(*) OVER (ORDER BY a / b RANGE 6 PRECEDING), max(a / b) OVER (PARTITION BY g) FROM m ORDER BY id",
                "SELECT m.id, u.id FROM m JOIN u ON a / b = x ORDER BY 1",
                "SELECT id, x IN (SELECT a / b FROM m), x > ALL (SELECT h FROM m WHERE h > 0), (SELECT avg(a) FROM m WHERE a > x) FROM u ORDER BY id",
                "SELECT round(abs(x), 1), n FROM (SELECT abs(x) AS x, count(*) AS n FROM u GROUP BY abs(x)) s ORDER BY x",
                "SELECT x, grouping(x), count(*) FROM u GROUP BY ROLLUP (x) ORDER BY 1, 2",
                "SELECT count(*) FROM (SELECT x FROM u UNION SELECT a / b FROM m) s",
                "SELECT count(*) FROM (SELECT DISTINCT abs(x) FROM u) s",
                "SELECT x FROM u EXCEPT SELECT a / b FROM m ORDER BY 1",
                "SELECT count(*) FROM (SELECT abs(x) FROM u INTERSECT ALL SELECT abs(a / b) FROM m) s",
                "WITH RECURSIVE r (i, v) AS (SELECT 0, 100.0 UNION ALL SELECT id, v * b FROM r JOIN m ON id = i + 1) SELECT * FROM r ORDER BY i",
                "WITH RECURSIVE r (i, v) AS (SELECT 0, 0.0000 UNION ALL SELECT id, v + b FROM r JOIN m ON id = i + 1) SELECT * FROM r ORDER BY i",
                "WITH RECURSIVE r (v) AS (SELECT 1.0 UNION SELECT v * 1.0 FROM r) SELECT count(*) FROM r"
            })
    void aRunGivesPostgreSqlsVeryDigits(String query) {
        String expected = text(judged(query));

        assertThat(text(Run.of(inline, BOUNDED + UNBOUNDED + query).rows())).isEqualTo(expected);
        assertThat(text(Run.of(spread, from("duck", query)).rows())).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id, a / b, floor(a / b), ceil(a / b), round(a / 8, 2), (a / b)::int, a / -3 FROM m WHERE id <> 4 ORDER BY id",
                "SELECT g, avg(a), round(avg(n)), avg(id), avg(a) = 0.3, sum(a) / avg(a), 100 * avg(a) FROM m GROUP BY g ORDER BY g",
                "SELECT id, avg(a) OVER (ORDER BY id), a / nullif(g - 1, 0) FROM m ORDER BY id",
                "SELECT id, b * b, a * n, id::numeric * 2000000000, b % 0.03, round(f::numeric, 2), f::numeric(6,2) FROM m ORDER BY id",
                "SELECT id, id::numeric(38,0) IN (SELECT 1.0000001::numeric(38,20)), h > 0.5, h = b FROM m ORDER BY id",
                "SELECT id, (id + 3 || 'e-' || id)::numeric(6,2), (id + 3 || '.5e-1' || id)::numeric(20,12), round(var_samp(id + 2000000000) OVER (), 12) FROM m ORDER BY id",
                "SELECT sum(n) FROM m WHERE id = 6 UNION ALL SELECT a FROM m ORDER BY 1",
                "WITH RECURSIVE r (i, v) AS (SELECT 0, 0.0 UNION ALL SELECT id, v + b FROM r JOIN m ON id = i + 1) SELECT * FROM r ORDER BY i"
            })
    void sqlForDuckDbGivesPostgreSqlsValues(String query) {
        List<List<Object>> expected = judged(query);

        assertThat(byValue(duckDb.query(written(query)))).isEqualTo(byValue(expected));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT t::numeric FROM m",
                "SELECT f::numeric FROM m",
                "SELECT (a / b)::text FROM m",
                "SELECT coalesce(a, b)::text FROM m",
                "SELECT (a / 3) * (b / 7) FROM m",
                "WITH RECURSIVE r (v) AS (SELECT 1.0 UNION ALL SELECT v * 1.5 FROM r WHERE v < 9) SELECT v FROM r"
            })
    void whatDuckDbCannotHoldIsRefusedUnlessApproximated(String query) {
        assertThatThrownBy(() -> written(query))
                .isInstanceOf(UnsupportedSqlException.class)
                .hasMessageContaining("--approximate");
        SqlWriter lenient = Sql.writer(SqlDialect.DUCKDB).withApproximation();
        assertThat(duckDb.query(lenient.write(READER.readQuery(query, READER.readSchema(BOUNDED)))
                        .text()))
                .hasSameSizeAs(judged(query));
    }

    @Test
    void errorsStayErrors() {
        for (String query : List.of("SELECT a / (g - 1) FROM m", "SELECT '1.5'::text::int + id FROM m")) {
            assertThatThrownBy(() -> duckDb.query(written(query)))
                    .hasMessageMatching("(?s).*(by zero|not an integer).*");
            assertThatThrownBy(() -> Run.of(inline, BOUNDED + query))
                    .hasMessageMatching(".*(by zero|not an integer).*");
        }
        assertThatThrownBy(() -> Run.of(inline, BOUNDED + "SELECT (t || 'x')::numeric FROM m WHERE id = 1"))
                .hasMessage("embedded DuckDB: '0.10x' is not a valid NUMERIC");
    }

    @Test
    void aSourceStillDoesTheWork() {
        String query = "SELECT avg(a), sum(a * a * a * a * a * id) FROM m WHERE id <> 4";

        assertThat(Run.of(spread, from("warehouse", query)).localSql()).isEmpty();
        assertThat(Run.of(spread, from("duck", query)).fetched()).isOne();
    }

    @Test
    void aCastOfACarriedAddressIsPostgreSqls() {
        String query = "SELECT ip::text || ' ' || t FROM hosts JOIN m USING (id)";

        assertThat(Run.of(spread, from("duck", query)).values())
                .containsExactlyInAnyOrder("10.1.2.3/32 0.10", "::1/128 0.10", "10.0.0.0/8 0.10");
    }

    @Test
    void sqlitesSumsPass64Bits() {
        Source lite = Postgres.sqliteBeside(
                folder,
                "CREATE TABLE s (n INTEGER)",
                "INSERT INTO s VALUES (-3)" + ", (1700000000000000001)".repeat(6));
        try (Federation federation = Federation.of(lite)) {
            Run run = Run.of(federation, "SELECT sum(n), avg(n) FROM s");

            assertThat(run.rows()).hasToString("[[10200000000000000003, 1457142857142857143]]");
            assertThat(run.fetched()).isOne();
        }
    }

    private static String from(String source, String query) {
        return query.replaceAll("(FROM|JOIN) m\\b", "$1 " + source + ".m");
    }

    private static List<List<Object>> judged(String query) {
        return postgres.owner().query(query);
    }

    private static String written(String query) {
        SymbolTable symbols = READER.readSchema(BOUNDED);
        return Sql.writer(SqlDialect.DUCKDB)
                .write(QueryOptimizer.standard()
                        .optimize(READER.readQuery(query, symbols), symbols)
                        .plan())
                .text();
    }

    private static String text(List<List<Object>> rows) {
        return shown(rows, BigDecimal::toPlainString);
    }

    /** An endless quotient has as many digits as the engine likes, but at least 16. */
    private static String byValue(List<List<Object>> rows) {
        return shown(
                rows,
                number -> (number.scale() >= 12 ? number.round(new MathContext(15)) : number)
                        .stripTrailingZeros()
                        .toPlainString());
    }

    private static String shown(List<List<Object>> rows, Function<BigDecimal, String> decimals) {
        return rows.stream()
                .map(row -> row.stream()
                        .map(value ->
                                value instanceof BigDecimal number ? decimals.apply(number) : String.valueOf(value))
                        .collect(Collectors.joining("|")))
                .collect(Collectors.joining("\n"));
    }
}
