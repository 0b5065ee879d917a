package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The smallest form of each fault that random SQL has shown. */
class FoundByRandomSqlTest {
    private static final String TABLES = """
            CREATE TABLE x (a INTEGER, b INTEGER, t VARCHAR);
            CREATE TABLE y (c INTEGER, b INTEGER);
            INSERT INTO x VALUES (1, 10, 'p'), (2, 20, 'q');
            INSERT INTO y VALUES (1, 10), (3, 30);
            """;

    @Test
    void eachSourceListsUsingColumnsInItsOwnOrder() {
        String query = "SELECT * FROM y JOIN (SELECT a, b FROM x) AS z USING (b)";
        check(InputDialect.DUCKDB, query, "1 10 1");
        check(InputDialect.POSTGRESQL, query, "10 1 1");
    }

    @Test
    void aMergedColumnKeepsItsPlaceThroughSeveralJoins() {
        check(
                InputDialect.DUCKDB,
                "SELECT * FROM y FULL JOIN x USING (b) RIGHT JOIN (VALUES (5, 20)) AS v (d, b) USING (b)",
                "NULL 20 2 q 5");
    }

    @Test
    void valuesKeepTheirGivenNames() {
        RelNode plan = Sql.reader(InputDialect.DUCKDB)
                .read(new SourceText("query", "SELECT n FROM (VALUES (1), (2)) AS v (n)"), SymbolTable.empty())
                .queries()
                .get(0);
        assertThat(Sql.writer(SqlDialect.DUCKDB).write(plan).text()).endsWith("AS v (n)");
    }

    @Test
    void aCorrelatedRollupOfNoRowsHasItsTotal() {
        check("SELECT a, (SELECT COUNT(*) FROM y WHERE c = a GROUP BY ROLLUP (y.b) LIMIT 1) FROM x", "1 1", "2 0");
    }

    @Test
    void aCorrelatedAggregateOfNoRowsHasItsRow() {
        check("SELECT a, s FROM x, LATERAL (SELECT DISTINCT SUM(c) AS s FROM y WHERE c = a) AS z", "1 1", "2 NULL");
        check(
                "SELECT a, s FROM x, LATERAL (SELECT SUM(c) AS s FROM y WHERE c = a UNION SELECT 1) AS z",
                "1 1",
                "2 1",
                "2 NULL");
        check(
                "SELECT s FROM x, LATERAL (SELECT SUM(c) AS s FROM y WHERE c = a GROUP BY ROLLUP (y.b)) AS z",
                "1",
                "1",
                "NULL");
        check(
                "SELECT s FROM x, LATERAL (WITH w AS (SELECT * FROM y WHERE c = a) SELECT SUM(w.c) AS s FROM w, w AS v GROUP BY ROLLUP (w.b)) AS z",
                "1",
                "1",
                "NULL");
    }

    @Test
    void aSubqueryJoinsItsOwnWithQueryInFull() {
        check(
                "SELECT (WITH w AS (SELECT c FROM y) SELECT COUNT(*) FROM w FULL JOIN w AS v ON w.c = v.c WHERE w.c = a OR v.c = a) FROM x",
                "1",
                "0");
        check(
                "SELECT (SELECT COUNT(*) FROM (WITH w AS (SELECT c FROM y) SELECT w.c FROM w, w AS v) AS z FULL JOIN y ON z.c = y.b WHERE z.c = a OR y.c = a) FROM x",
                "3",
                "0");
    }

    @Test
    void aWindowInALateralReadsAnOuterColumn() {
        check("SELECT s FROM x CROSS JOIN LATERAL (SELECT SUM(a + c) OVER () AS s FROM y) AS z WHERE a = 1", "6", "6");
    }

    @Test
    void aWindowIsFilteredByAnAggregate() {
        check("SELECT SUM(b) FILTER (WHERE MAX(a) > 1) OVER () FROM x GROUP BY b", "20", "20");
    }

    @Test
    void anAggregateIsComparedWithAll() {
        check("SELECT b FROM x GROUP BY b HAVING SUM(a) <= ALL (SELECT c FROM y)", "10");
    }

    @Test
    void aWindowTakesAStringLiteral() {
        check("SELECT a, LAG('s') OVER (ORDER BY a) FROM x", "1 NULL", "2 s");
    }

    @Test
    void anOrderKeyIsNotTakenForAnInputColumn() {
        check("SELECT x.b FROM x, y ORDER BY 1 LIMIT 1", "10");
        check("SELECT x.b FROM x, y UNION SELECT c FROM y ORDER BY 1 LIMIT 1", "1");
        check("SELECT a AS n, a FROM x UNION SELECT 9, 0 ORDER BY 2 LIMIT 1", "9 0");
    }

    @Test
    void noAliasIsTakenForAColumnOfASubquery() {
        check("SELECT (SELECT MAX(t) FROM x WHERE x.a = y.c), COUNT(*) FROM y GROUP BY c", "p 1", "NULL 1");
    }

    private static void check(String query, String... rows) {
        check(InputDialect.DUCKDB, query, rows);
    }

    private static void check(InputDialect from, String query, String... rows) {
        Comparison comparison = new Comparison(from);
        comparison.load(TABLES);
        List<List<Object>> expected = Arrays.stream(rows)
                .map(row -> Arrays.stream(row.split(" ", -1))
                        .map(FoundByRandomSqlTest::value)
                        .toList())
                .toList();
        List<SqlDialect> ran = comparison.check(query, expected, false);
        if (!query.contains("LATERAL") && Engines.enabled().contains(SqlDialect.SQLITE)) {
            assertThat(ran).contains(SqlDialect.SQLITE);
        }
    }

    private static Object value(String text) {
        return text.equals("NULL") ? null : text.matches("\\d+") ? Long.valueOf(text) : text;
    }
}
