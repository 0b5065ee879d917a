package com.darkcollective.relix.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each part of the query language, by the rows that it gives in both dialects. */
class QueryTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            SELECT a FROM t ORDER BY b DESC NULLS LAST, a DESC LIMIT 1                # 2
            SELECT a FROM t ORDER BY a OFFSET 1 ROWS FETCH FIRST 2 ROWS ONLY          # 2 3
            SELECT a FROM t UNION SELECT a FROM u                                     # 1 2 3 4 9
            SELECT a FROM t QUALIFY row_number() OVER (PARTITION BY b ORDER BY a) = 2 # 2
            WITH w AS (SELECT 1 n) SELECT n + 1 FROM w                                # 2
            WITH RECURSIVE r(n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM r WHERE n < 3) TABLE r # 1 2 3
            SELECT x.n FROM (SELECT 1 n) x                                            # 1
            SELECT a, b FROM t NATURAL JOIN u                                         # 1|7
            SELECT a FROM t FULL JOIN u USING (a)                                     # 1 2 3 4 9
            SELECT q FROM t x(p, q) WHERE p = 3                                       # 0
            SELECT n FROM u, LATERAL (SELECT a + 1) x(n)                              # 10 2
            SELECT a, count(*) FROM u GROUP BY ROLLUP (a)                             # 1|1 9|1 NULL|2
            SELECT 1 IN (SELECT 1), EXISTS (SELECT 1), 9 > ALL (SELECT a FROM u)      # true|true|false
            SELECT CASE WHEN TRUE THEN 1 END, CASE 1 WHEN 2 THEN 1 END                # 1|NULL
            SELECT 1::text || 'b', DATE '2026-01-01' + 1                              # 1b|2026-01-02
            SELECT TRUE IS NOT TRUE, NULL IS UNKNOWN, 1 IS DISTINCT FROM NULL         # false|true|true
            SELECT lower(s) FROM t WHERE a = 4                                        # z
            SELECT sum(a) OVER () FROM u                                              # 10 10
            SELECT sum(a) FILTER (WHERE b > 1) FROM t                                 # 3
            """)
    void givesItsRows(String sql, String rows) {
        assertRows(sql, rows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            SELECT a FROM t UNION SELECT a FROM u ORDER BY a LIMIT 3                  # 1 2 3
            SELECT 1 UNION SELECT 2 INTERSECT SELECT 3                                # 1
            SELECT 1 EXCEPT SELECT 1 UNION SELECT 1                                   # 1
            (SELECT a FROM t ORDER BY a DESC) LIMIT 1                                 # 4
            (SELECT a FROM t LIMIT 2) ORDER BY a DESC                                 # 3 4
            (WITH w AS (TABLE t) SELECT a FROM w ORDER BY a LIMIT 2) OFFSET 1         # 2 3
            SELECT a FROM t ORDER BY +1 DESC, a LIMIT 1                               # 1
            SELECT * FROM ((SELECT 1) UNION (SELECT 2)) z                             # 1 2
            SELECT b FROM (((SELECT 1 n)) y JOIN t ON n = a)                          # 7
            SELECT count(*) FROM t LEFT JOIN u CROSS JOIN t z ON t.a = u.a            # 7
            SELECT ((SELECT 1) + 1), ((SELECT 1) UNION SELECT 1), 4 IN ((SELECT a FROM t)) # 2|1|true
            SELECT year, x."a.b", x.left FROM (SELECT 1 AS year, 2 AS "a.b", 3 AS left) x # 1|2|3
            SELECT value, key, time, interval FROM (VALUES (1, 2, 3, 4)) x(value, key, time, interval) # 1|2|3|4
            """)
    void isNotMisread(String sql, String rows) {
        assertRows(sql, rows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            SELECT a, 0, FROM u WHERE a IN (1, 2,) GROUP BY a, ORDER BY a # 1|0
            FROM (VALUES (1, 2,), (3, 4),)                                # 1|2 3|4
            FROM u SELECT a + 1 WHERE a == 9                              # 10
            SELECT a FROM u WHERE d NOT NULL                              # 1
            """)
    void readsTheShorthandsOfDuckDbOnlyThere(String sql, String rows) {
        assertThat(Shop.rows(InputDialect.DUCKDB, sql)).isEqualTo(rows);
        assertThat(Shop.fault(sql)).startsWith("1:");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            WITH RECURSIVE u(a) AS (WITH k AS (SELECT 1) TABLE k UNION ALL SELECT a + 1 FROM u WHERE a < 3) TABLE u # 1 2 3
            WITH RECURSIVE x AS (SELECT 1 a), u AS (SELECT a FROM x UNION SELECT 2 LIMIT 5) TABLE u                 # 1 2
            WITH x AS (SELECT a FROM u), u AS (SELECT 5) TABLE x                                                    # 1 9
            """)
    void aWithQueryHidesATableOnlyWhereItIsInScope(String sql, String rows) {
        assertRows(sql, rows);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "WITH RECURSIVE u AS (SELECT a + 1 FROM ▸u) TABLE u",
                "WITH RECURSIVE u AS (SELECT a FROM ▸u UNION SELECT 1) TABLE u",
                "WITH RECURSIVE u(a) AS (SELECT 1 UNION SELECT a FROM ▸u LIMIT 2) TABLE u"
            })
    void aRecursiveNameIsNeverTakenForATable(String marked) {
        Shop.assertFault(marked, "reading u outside the last term");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            WITH RECURSIVE x AS (SELECT a FROM u), u AS (SELECT 5 a) TABLE x       # 1 9
            SELECT 1 FROM u GROUP BY ALL                                           # 1 1
            SELECT (SELECT max(a) FROM u), count(*) FROM t WHERE a > 9 GROUP BY ALL # 9|0
            SELECT (SELECT b), count(*) FROM t WHERE b = 7 GROUP BY ALL            # 7|2
            """)
    void followsDuckDb(String sql, String rows) {
        assertThat(Shop.rows(InputDialect.DUCKDB, sql)).isEqualTo(rows);
    }

    @Test
    void aWithOfTheRecursionsNameHidesItOnlyInPostgreSql() {
        String sql =
                "WITH RECURSIVE u(a) AS (WITH u(a) AS (SELECT 5) SELECT 1 UNION ALL SELECT a + 1 FROM u WHERE a IN (1, 2, 5)) TABLE u";
        assertThat(Shop.rows(InputDialect.POSTGRESQL, sql)).isEqualTo("1 6");
        assertThat(Shop.rows(InputDialect.DUCKDB, sql)).isEqualTo("1 2 3");
    }

    @ParameterizedTest
    @CsvSource({"DAY, 86400000, -172800000", "HOUR, 3600000, -7200000", "SECOND, 1500, -2750"})
    void aComputedIntervalKeepsAFractionOnlyOfASecond(String unit, long forwards, long backwards) {
        String sql =
                "SELECT (epoch(TIMESTAMP '1970-01-01 00:00:00' + INTERVAL (n) %s) * 1000)::bigint FROM (VALUES (1.5), (-2.75)) x(n)";
        assertThat(Shop.rows(InputDialect.DUCKDB, sql.formatted(unit))).isEqualTo(backwards + " " + forwards);
    }

    @Test
    void anAliasInASubqueryIsNotTakenForAnOuterColumn() {
        String sql = "SELECT (SELECT z FROM (SELECT 5 AS a, (SELECT a) AS z) y) FROM u";
        assertThat(Shop.rows(InputDialect.POSTGRESQL, sql)).isEqualTo("1 9");
        assertThatThrownBy(() -> Shop.rows(InputDialect.DUCKDB, sql))
                .hasMessageContaining("using the alias a in a subquery is not supported");
    }

    @Test
    void twoVolatileAggregatesAreNotTakenForOne() {
        Shop.assertFault("SELECT sum(random()) = ▸sum(random()) FROM t", "repeating an aggregate");
        Shop.assertFault("SELECT sum(random()) FROM t HAVING ▸sum(random()) > 1", "repeating an aggregate");
        Shop.assertFault("SELECT sum(random()) OVER (), ▸sum(random()) OVER () FROM t", "repeating an aggregate");
        assertRows("SELECT sum(random()) < 9 FROM t ORDER BY sum(random()) < 9", "true");
        assertThat(Shop.rows(InputDialect.DUCKDB, "SELECT sum(random()) = sum(random()) FROM t"))
                .isEqualTo("true");
    }

    @Test
    void thereIsNoCenturyZero() {
        assertRows(
                "SELECT extract(century FROM DATE '0001-01-01' - n)::int FROM (VALUES (0), (1), (40000)) x(n)",
                "-1 -2 1");
    }

    @Test
    void twoSlashesDivideAndStartNoComment() {
        assertThat(Shop.rows(InputDialect.DUCKDB, "SELECT 7 // 2 = 3 AND FALSE"))
                .isEqualTo("false");
    }

    private static void assertRows(String sql, String rows) {
        for (InputDialect dialect : InputDialect.values()) {
            assertThat(Shop.rows(dialect, sql)).as("%s", dialect).isEqualTo(rows);
        }
    }
}
