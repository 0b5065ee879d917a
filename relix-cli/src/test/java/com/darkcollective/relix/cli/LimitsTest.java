package com.darkcollective.relix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.notation.TreePrinter;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every stage takes huge queries on the default stack, and what it gives stays in proportion. */
class LimitsTest {
    private static final String TABLE = "CREATE TABLE t (a INTEGER, b INTEGER);";

    @ParameterizedTest
    @MethodSource("com.darkcollective.relix.cli.HugeQueries#all")
    void aHugeQueryKeepsItsAnswerAndItsProportions(Supplier<RelNode> query) {
        OptimizationResult result = QueryOptimizer.standard().explaining().optimize(query.get(), HugeQueries.SYMBOLS);
        RelNode plan = result.plan();
        int size = result.original().size();
        assertThat(plan.size()).isLessThan(10 * size);
        assertThat(result.trace().size()).isLessThan(2 * size);
        assertThat(TreePrinter.print(plan).length()).isLessThan(200 * size);
        assertThat(Sql.writer(SqlDialect.DUCKDB).write(plan).text().length()).isLessThan(200 * size);

        RelNode reread = Binder.bind(Notation.parseRelation(plan.toString()), HugeQueries.SYMBOLS)
                .plan();
        assertThat(reread.equals(plan)).as("the printed plan reads back").isTrue();
        assertThat(reread.hashCode()).isEqualTo(plan.hashCode());

        ReferenceEvaluator evaluator = ReferenceEvaluator.over(HugeQueries.SYMBOLS);
        assertThat(evaluator.evaluate(plan).rows())
                .isNotEmpty()
                .isEqualTo(evaluator.evaluate(result.original()).rows());
    }

    @Test
    void aChainOfLateralsStaysInProportion() {
        String sql =
                "SELECT t.a FROM t" + HugeQueries.list(2_000, ", LATERAL (SELECT a FROM t u WHERE b = t.a) t@", "");
        RelNode query = Sql.reader(InputDialect.POSTGRESQL).readQuery(sql, HugeQueries.SYMBOLS);
        OptimizationResult result =
                QueryOptimizer.standard().without(OptimizationCode.PROJ_004).optimize(query, HugeQueries.SYMBOLS);
        assertThat(result.plan().size()).isLessThan(10 * query.size());
    }

    @Test
    void listingEveryColumnAtEveryJoinIsRefusedPastTheLimit() {
        assertRefused("SELECT a FROM t " + HugeQueries.list(1_000, "FULL JOIN t t@ USING (a)", " "));
        assertRefused("SELECT a FROM t " + HugeQueries.list(2_000, "NATURAL JOIN (SELECT a, b c@ FROM t) t@", " "));
        assertRefused("SELECT * FROM t " + HugeQueries.list(2_000, "JOIN t t@ ON 1 / t@.a > 0", " "));
    }

    private static void assertRefused(String query) {
        Outcome outcome = Outcome.of("optimize", "--to", "duckdb", "-e", TABLE + query);
        assertThat(outcome.status()).isEqualTo(Main.FAILED);
        assertThat(outcome.err()).contains("limit of 1,000,000 columns");
    }
}
