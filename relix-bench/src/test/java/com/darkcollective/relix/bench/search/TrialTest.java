package com.darkcollective.relix.bench.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import com.darkcollective.relix.bench.side.calcite.CalciteSearch;
import com.darkcollective.relix.bench.workload.Problem;
import com.darkcollective.relix.optimizer.OptimizationResult;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

/** The timed searches do the work that they are timed for. */
class TrialTest {
    @Test
    void bothSidesFindAnOrderOfTheSameCost() {
        for (Graph graph : Trial.SMALL) {
            Problem problem = graph.problem();
            CalciteSearch calcite = new CalciteSearch(problem, 1.0 / Graph.DISTINCT);
            calcite.search(); // A timed run is never the first.
            RelNode plan = Trial.SEARCH_ALONE
                    .withEstimator((inputs, conditions) -> OptionalDouble.of(inputs.stream()
                            .mapToDouble(TrialTest::rows)
                            .reduce(Math.pow(Graph.DISTINCT, -conditions.size()), (a, b) -> a * b)))
                    .optimize(problem.query(), problem.symbols())
                    .plan();

            assertThat(cost(plan)).as(graph.label()).isCloseTo(calcite.bestCost(), withinPercentage(1e-6));
        }
    }

    @Test
    void eachGraphIsOrderedByTheSearchForItsSizeWithNoProduct() {
        for (Trial trial : Trial.all(false)) {
            OptimizationResult result = (OptimizationResult) trial.prepare().get();
            int tables = trial.graph().tables();

            assertThat(result.plan().contains(Kind.PRODUCT)).isFalse();
            assertThat(result.trace())
                    .as(trial.graph().label())
                    .singleElement()
                    .asString()
                    .contains(tables + " inputs by "
                            + (tables < 100 ? "exact" : tables == 100 ? "linearized" : "greedy"));
        }
    }

    @Test
    void theExactSearchReachesAsFarAsTheManualSays() {
        for (Graph graph : List.of(
                new Graph(Graph.Form.CLIQUE, 13), new Graph(Graph.Form.STAR, 17), new Graph(Graph.Form.CHAIN, 64))) {
            OptimizationResult result =
                    (OptimizationResult) new Trial(graph, false).prepare().get();

            assertThat(result.trace()).singleElement().asString().contains("by exact search");
        }
    }

    private static double rows(RelNode plan) {
        if (plan instanceof ThetaJoinNode join) {
            return rows(join.left())
                    * rows(join.right())
                    / Math.pow(
                            Graph.DISTINCT,
                            Predicates.conjuncts(join.condition()).size());
        }
        return plan instanceof RelationNode scan
                ? (double) scan.table().statistics().rows().orElseThrow()
                : rows(plan.children().get(0));
    }

    private static double cost(RelNode plan) {
        return (plan instanceof ThetaJoinNode ? rows(plan) : 0)
                + plan.children().stream().mapToDouble(TrialTest::cost).sum();
    }
}
