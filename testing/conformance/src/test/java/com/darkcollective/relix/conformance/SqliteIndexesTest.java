package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The SQL for SQLite leaves its planner the indexes that a person's SQL would. */
class SqliteIndexesTest {
    private static final String SCHEMA = """
            CREATE TABLE sale (id int NOT NULL, line int NOT NULL, day date NOT NULL, note int, price numeric(6, 2));
            CREATE INDEX by_line ON sale (id, line);
            CREATE INDEX by_day ON sale (day);
            """;

    private static final JdbcEngine SQLITE = new JdbcEngine(SqlDialect.SQLITE, "jdbc:sqlite::memory:");

    @BeforeAll
    static void load() {
        SCHEMA.lines().forEach(SQLITE::execute);
        SQLITE.execute("""
                INSERT INTO sale VALUES (1, 1, '2024-02-29', NULL, 0.06), (1, 2, '2024-03-01', 5, 0.07), (2, 1, '2024-03-02', 4, 1.1)""");
    }

    @AfterAll
    static void close() {
        SQLITE.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            day =  TIMESTAMP '2024-03-01 00:00:00'   | [[1, 2]]
            day =  TIMESTAMP '2024-03-01 00:00:00.5' | []
            day >= TIMESTAMP '2024-03-01 00:00:00'   | [[1, 2], [2, 1]]
            day >= TIMESTAMP '2024-03-01 00:00:00.5' | [[2, 1]]
            day >  TIMESTAMP '2024-03-01 00:00:00'   | [[2, 1]]
            day <  TIMESTAMP '2024-03-01 00:00:00'   | [[1, 1]]
            day <  TIMESTAMP '2024-03-01 12:00:00'   | [[1, 1], [1, 2]]
            DATE '2024-02-29' + interval '1 day' >= day | [[1, 1], [1, 2]]
            day > now() - interval '3 days'          | []
            day IN (TIMESTAMP '2024-03-01 00:00:00', TIMESTAMP '2024-03-02 00:00:01') | [[1, 2]]
            (id, line) > (1, 1)                      | [[1, 2], [2, 1]]
            """)
    void aConditionIsLookedUp(String condition, String rows) {
        String sql = write("SELECT id, line FROM sale WHERE " + condition);
        assertThat(SQLITE.query(sql)).as(sql).hasToString(rows);
        assertThat(plan(sql)).as(sql).contains("SEARCH").doesNotContain("SCAN");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT id, count(*) FROM sale GROUP BY id ORDER BY id LIMIT 1  | [[1, 2]]
            SELECT rank() OVER (PARTITION BY id ORDER BY line) FROM sale ORDER BY id, line LIMIT 1 | [[1]]
            SELECT a.id FROM sale a JOIN sale b ON b.id = a.line WHERE a.note + b.note > 8 ORDER BY a.day LIMIT 1 | [[1]]
            SELECT id, line FROM sale ORDER BY id DESC, line DESC LIMIT 2 | [[2, 1], [1, 2]]
            """)
    void anIndexGivesTheOrder(String query, String rows) {
        String sql = write(query);
        assertThat(SQLITE.query(sql)).as(sql).hasToString(rows);
        assertThat(plan(sql)).as(sql).doesNotContain("B-TREE");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT note FROM sale ORDER BY note | [[4], [5], [null]]
            SELECT b.id FROM sale a LEFT JOIN sale b ON b.id = a.note - 2 ORDER BY b.id | [[2], [null], [null]]
            SELECT id FROM sale GROUP BY ROLLUP (id) ORDER BY id | [[1], [2], [null]]
            SELECT line FROM sale WHERE price + 0.01 = 0.07 | [[1]]
            SELECT id FROM sale GROUP BY id HAVING sum(price * price * 3) = 3.63 | [[2]]
            """)
    void nullsKeepTheirPlaceAndDecimalsTheirDigits(String query, String rows) {
        String sql = write(query);
        assertThat(SQLITE.query(sql)).as(sql).hasToString(rows);
    }

    @Test
    void aDisjunctionOverAJoinFiltersEachTableBeforeItsPartnersAreLookedUp() {
        String sql = write("""
                SELECT a.line, b.line FROM sale a, sale b
                WHERE (a.id = b.id AND a.note = 5 AND b.price = 0.06) OR (a.id = b.id AND a.note = 4 AND b.price = 7)""");
        assertThat(SQLITE.query(sql)).as(sql).hasToString("[[2, 1]]");
        assertThat(sql).containsPattern("a.note = 5 OR a.note = 4|a.note IN \\(5, 4\\)");
    }

    @Test
    void aListOfTablesIsNoOrder() {
        String sql = write(
                "SELECT a.line FROM sale a, sale b, sale c WHERE a.id = c.line AND b.id = c.note AND c.day = DATE '2024-03-01'");

        assertThat(plan(sql)).as(sql).contains("by_day").doesNotContain("SCAN");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT (SELECT max(note) FROM sale b WHERE b.id = a.line) FROM sale a WHERE id = 2      | [[5]]
            SELECT line FROM sale WHERE id IN (SELECT line FROM sale WHERE day = DATE '2024-03-01') | [[1]]
            SELECT x.note FROM sale a, LATERAL (SELECT note FROM sale WHERE id = a.line) x WHERE a.day = DATE '2024-03-01' | [[4]]
            """)
    void aSubqueryIsLookedUp(String query, String rows) {
        String sql = write(query);

        assertThat(SQLITE.query(sql)).as(sql).hasToString(rows);
        assertThat(plan(sql)).as(sql).doesNotContain("SCAN");
    }

    private static String plan(String sql) {
        return SQLITE.query("EXPLAIN QUERY PLAN " + sql).toString();
    }

    private static String write(String query) {
        Script script =
                Sql.reader(InputDialect.POSTGRESQL).read(new SourceText("query", SCHEMA + query), SymbolTable.empty());
        RelNode plan = QueryOptimizer.standard()
                .withTarget(Sql.planner(SqlDialect.SQLITE))
                .optimize(script.queries().get(0), SymbolTable.of(script))
                .plan();
        return Sql.writer(SqlDialect.SQLITE).withApproximation().write(plan).text();
    }
}
