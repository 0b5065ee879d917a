package com.darkcollective.relix.conformance.campaign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.conformance.oracle.Plans;
import com.darkcollective.relix.conformance.oracle.Reply;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.testkit.cases.RowText;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Findings that a case file cannot hold: a refusal, or a source that is not PostgreSQL. */
class FoundByTheCampaignTest {
    @Test
    void theVarianceOfLongNumbersInADuckDbSourceIsExact() {
        try (JdbcEngine duckDb = Engines.newDuckDb();
                Federation federation =
                        Federation.of(Source.database("duck", SqlDialect.DUCKDB, Lender.of(duckDb.connection())))) {
            duckDb.execute("CREATE TABLE t AS SELECT 1700000000000000000 + range AS big FROM range(3)");
            Reply reply =
                    Reply.of(federation.plan(Plans.optimized("SELECT variance(big) FROM t", federation.symbols())));
            assertThat(RowText.of(reply.rows().get(0))).isEqualTo("1");
        }
    }

    @Test
    void guardsAreNotNestedInSubqueriesUntilDuckDbCannotPlanThem() throws SQLException {
        SymbolTable symbols = Plans.declare(
                SymbolTable.empty(), "CREATE TABLE t (a int, b int); INSERT INTO t VALUES (1, 6), (5, 2), (9, 0);");
        String chain = IntStream.range(0, 7)
                .mapToObj(i -> " WHEN (SELECT max(6 / u.b) FROM t AS u WHERE u.a < t.a + " + i + ") > 1 THEN " + i)
                .collect(Collectors.joining("", "CASE", " END"));

        String sql = Plans.written(
                "SELECT " + chain + " FROM t ORDER BY a", symbols, QueryOptimizer.standard(), SqlDialect.DUCKDB);
        assertThat(sql.split("MAX", -1)).hasSizeLessThan(7 * 7);
        try (JdbcEngine duckDb = Engines.newDuckDb()) {
            duckDb.load(symbols);
            assertThat(Reply.of(duckDb.connection(), sql).rows())
                    .map(RowText::of)
                    .containsExactly("5", "1", "0");
        }

        String inAJoin = "SELECT 1 FROM t FULL JOIN t AS v ON t.a = v.a AND v.b = " + chain;
        assertThatThrownBy(() -> Plans.written(inAJoin, symbols, QueryOptimizer.standard(), SqlDialect.DUCKDB))
                .isInstanceOf(UnsupportedSqlException.class)
                .hasMessageContaining("too large to repeat");
    }

    @Test
    void aWhereKeepsRowsFromAFailingJoinWithNoRuleToMoveIt() {
        try (Federation federation = Federation.of()) {
            SymbolTable symbols = Plans.declare(
                    federation.symbols(), "CREATE TABLE t (k int, s text); INSERT INTO t VALUES (1, 'b'), (2, '2');");
            String query =
                    "SELECT u.k FROM (SELECT * FROM t OFFSET 0) AS v JOIN t AS u ON u.k < CAST(v.s AS int) WHERE LOWER(v.s) = '2'";
            RelNode plan = Plans.optimized(
                    query, symbols, QueryOptimizer.standard().without(EnumSet.allOf(OptimizationCode.class)));

            assertThat(ReferenceEvaluator.over(symbols).evaluate(plan).rows())
                    .map(RowText::of)
                    .containsExactly("1");
            assertThat(Reply.of(federation.plan(plan)).rows()).map(RowText::of).containsExactly("1");
        }
    }

    @Test
    void aDistinctStaysWherePostgreSqlLeavesOutItsJoinAndSoItsFailure() throws SQLException {
        Assumptions.assumeTrue(Engines.hasPostgres(), "POSTGRESQL runs only under -Pengines");
        String schema = "CREATE TABLE t (a int); INSERT INTO t VALUES (0), (0);";
        String query = "SELECT DISTINCT a FROM t LEFT JOIN (SELECT DISTINCT 6 / a AS b FROM t) AS u ON a = b";
        String sql = Plans.written(
                query, Plans.declare(SymbolTable.empty(), schema), QueryOptimizer.standard(), SqlDialect.POSTGRESQL);

        try (JdbcEngine postgres = Engines.newPostgres(Engines.postgres().newDatabase())) {
            postgres.execute(schema);
            assertThat(Reply.of(postgres.connection(), sql)).isEqualTo(Reply.of(postgres.connection(), query));
        }
    }

    /** Where a is 1, PostgreSQL 15 gives 2|2 and NULL|NULL for the first, and the right rows once the subquery is fenced. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT k + 1, b + 1 FROM (SELECT a AS k, a AS b FROM t) AS x GROUP BY GROUPING SETS (k, b)",
                "WITH x AS (SELECT a AS k, a AS b FROM t) SELECT k, b + 1 FROM x GROUP BY ROLLUP (k, b)",
                "SELECT k FROM twice JOIN t ON a > k GROUP BY CUBE (k, twice.b) ORDER BY -k"
            })
    void groupingKeysThatPostgreSqlMistakesForEachOtherAreRefused(String query) {
        SymbolTable symbols = Plans.declare(
                SymbolTable.empty(), "CREATE TABLE t (a int); CREATE VIEW twice AS SELECT a AS k, a AS b FROM t;");

        assertThatThrownBy(() -> Plans.optimized(query, symbols))
                .hasMessageContainingAll("one column under two names", "not supported", "OFFSET 0");
    }
}
