package com.darkcollective.relix.optimizer.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SemiJoinNode;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.Phase;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.optimizer.Rule;
import com.darkcollective.relix.optimizer.RuleContext;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

/** The checks and budgets that a user's rule is held to. */
class UserRulePassTest {
    private static final SymbolTable SYMBOLS =
            SymbolTable.of(Notation.parse("table T (id: INTEGER PRIMARY KEY, x: INTEGER); table U (x: INTEGER);"));

    private int offers;

    private record Own(String code, Phase phase, BiFunction<RelNode, RuleContext, RelNode> body) implements Rule {
        @Override
        public RelNode rewrite(RelNode node, RuleContext context) {
            return body.apply(node, context);
        }
    }

    private static OptimizationResult optimize(String query, BiFunction<RelNode, RuleContext, RelNode> body) {
        return QueryOptimizer.standard()
                .with(new Own("OWN-001", Phase.CLEANUP, body))
                .optimize(Notation.parseRelation(query), SYMBOLS);
    }

    /** Puts a new condition in place of {@code T.id > 1}. */
    private static OptimizationResult filterBy(String condition) {
        return optimize(
                "σ id > 1 (T ⟗ TRUE U) ⊎ σ id > 1 (T) × U",
                (node, context) -> node instanceof SelectionNode filter
                                && filter.predicate().toString().equals("T.id > 1")
                        ? new SelectionNode(
                                Predicates.of(context.bind(Notation.parseExpression(condition), filter.input())),
                                filter.input(),
                                filter.location())
                        : node);
    }

    @Test
    void runsInItsOwnPhaseAndThePlanFollowsItsNewColumns() {
        OptimizationResult result = optimize(
                "τ y (λ 9 (π x + 1 → y (λ 1 (U))))",
                (node, context) -> node instanceof ProjectionNode && ++offers == 1
                        ? node.with(
                                node.expressions(),
                                Lists.map(
                                        node.declaredColumns(),
                                        context.annotations().columns()::copy))
                        : node);
        assertThat(result.trace())
                .map(firing -> firing.phase() + ": " + firing)
                .containsOnlyOnce("cleanup: OWN-001 rewrote π");
        assertThat(result.plan().freeColumns()).isEmpty();
        assertThat(result.unsettledRules()).isEmpty();
    }

    @Test
    void bindsANewExpressionOrSaysWhyNot() {
        assertThat(filterBy("id ≥ 2").plan().toString()).contains("σ T.id ≥ 2 (T)");
        assertThatThrownBy(() -> filterBy("y = 1"))
                .hasMessageContaining("column y is unknown")
                .hasCauseInstanceOf(BindingException.class);
        assertThatThrownBy(() -> filterBy("EXISTS { U }")).hasMessageContaining("cannot bind a subquery");
        assertThatThrownBy(() -> optimize("T × U", (node, context) -> {
                    context.bind(Notation.parseExpression("x"), node);
                    return node;
                }))
                .hasMessageContaining("column x is ambiguous");
    }

    @Test
    void aResultMustBeBoundAndValidAndKeepItsHeading() {
        assertThatThrownBy(() -> optimize("U", (node, context) -> Notation.parseRelation("U")))
                .hasMessageContaining("gave a relation that is not bound");
        assertThatThrownBy(() -> optimize("U", (node, context) -> ProjectionNode.keeping(List.of(), node)))
                .hasMessageContaining("changed the heading [x: INTEGER] to []");
        assertThatThrownBy(() -> optimize(
                        "U ⋉ U.x < id T",
                        (node, context) -> node instanceof SemiJoinNode join
                                ? new SelectionNode(join.condition(), join.left(), join.location())
                                : node))
                .hasMessageContaining("gave a plan that is not valid");
    }

    @Test
    void aColumnCannotBeDefinedTwiceEvenInASubquery() {
        assertThatThrownBy(() -> optimize(
                        "π EXISTS { λ 2 (U) } → e (T)",
                        (node, context) -> node instanceof LimitNode limit
                                ? new SemiJoinNode(limit.input(), Predicates.TRUE, limit.input(), node.location())
                                : node))
                .hasMessageContaining("defines a column twice");
    }

    @Test
    void aColumnThatIsHandedOnIsNotDefinedAgain() {
        OptimizationResult result = optimize(
                "π id (BARRIER (T))", (node, context) -> node instanceof BarrierNode barrier ? barrier.input() : node);
        assertThat(result.plan()).hasToString("T[id]");
    }

    @Test
    void aRuleThatNeverSettlesIsStoppedAfterAHundredSweeps() {
        OptimizationResult result = optimize(
                "U", (node, context) -> node instanceof RelationNode ? new BarrierNode(node, node.location()) : node);
        assertThat(result.unsettledRules()).containsExactly("OWN-001");
        assertThat(result.trace()).hasSize(100);
        assertThat(result.plan().size()).isEqualTo(101);
    }

    @Test
    void aSweepThatOutgrowsTheBudgetIsUndone() {
        OptimizationResult result = optimize("U", (node, context) -> new BarrierNode(node, node.location()));
        assertThat(result.unsettledRules()).containsExactly("OWN-001");
        assertThat(result.plan().size()).isEqualTo(512);
        assertThat(result.trace()).hasSize(511);
    }

    @Test
    void aRuleThatABuiltInOneUndoesIsStoppedAfterTwentyFourRounds() {
        OptimizationResult result = optimize(
                "T",
                (node, context) -> node instanceof RelationNode && ++offers % 2 == 1
                        ? new DistinctNode(node, node.location())
                        : node);
        assertThat(result.unsettledRules()).containsExactly("OWN-001");
        assertThat(result.trace())
                .filteredOn(firing -> firing.code().equals("OWN-001"))
                .hasSize(24);
    }

    @Test
    void anInterruptionWithinARuleIsNotBlamedOnIt() {
        try {
            assertThatThrownBy(() -> optimize("U", (node, context) -> {
                        Thread.currentThread().interrupt();
                        return Binder.bind(node, context.symbols()).plan();
                    }))
                    .isInstanceOf(CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }
}
