package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.UnionNode;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.Phase;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.optimizer.Rule;
import com.darkcollective.relix.optimizer.RuleContext;
import com.darkcollective.relix.optimizer.RuleException;
import com.darkcollective.relix.optimizer.RuleFiring;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

/** A rule written outside the optimizer, with nothing but exported types. */
class UsersRuleTest {
    private static final SymbolTable SYMBOLS =
            SymbolTable.of(Notation.parse("table T (id: INTEGER PRIMARY KEY, x: INTEGER); table U (y: INTEGER);"));

    private int offers;

    private record Simple(String code, Phase phase, BiFunction<RelNode, RuleContext, RelNode> body) implements Rule {
        @Override
        public RelNode rewrite(RelNode node, RuleContext context) {
            return body.apply(node, context);
        }
    }

    private static OptimizationResult optimize(String query, BiFunction<RelNode, RuleContext, RelNode> body) {
        return QueryOptimizer.standard()
                .with(new Simple("ACME-001", Phase.CLEANUP, body))
                .optimize(Notation.parseRelation(query), SYMBOLS);
    }

    @Test
    void aRuleUsesTheAnalysesAndIsInTheTrace() {
        OptimizationResult result = optimize(
                "π x (τ x (σ id = 1 (T)))",
                (node, context) -> node instanceof SortNode sort
                                && context.annotations().properties().hasAtMostOneRow(sort.input())
                        ? sort.input()
                        : node);
        assertThat(result.plan()).hasToString("π T.x (σ T.id = 1 (T))");
        assertThat(result.trace()).map(RuleFiring::code).containsOnlyOnce("ACME-001");
        assertThat(result.unsettledRules()).isEmpty();
    }

    @Test
    void aRuleCanBindANewExpression() {
        OptimizationResult result = optimize(
                "σ x > 1 (T)",
                (node, context) -> node instanceof SelectionNode filter
                                && filter.predicate().toString().equals("T.x > 1")
                        ? new SelectionNode(
                                Predicates.of(context.bind(Notation.parseExpression("x ≥ 2"), filter.input())),
                                filter.input(),
                                filter.location())
                        : node);
        assertThat(result.plan()).hasToString("σ T.x ≥ 2 (T)");
    }

    @Test
    void aRuleThatChangesTheHeadingIsNamed() {
        assertThatThrownBy(() -> optimize(
                        "T × U",
                        (node, context) -> node instanceof ProductNode product
                                ? product.withInputs(product.right(), product.left())
                                : node))
                .isInstanceOf(RuleException.class)
                .hasMessageContaining("the rule ACME-001 changed the heading");
    }

    @Test
    void aRuleThatFailsOrBreaksThePlanIsNamed() {
        assertThatThrownBy(
                        () -> optimize("T", (node, context) -> node.children().get(0)))
                .hasMessageContaining("the rule ACME-001 failed");
        assertThatThrownBy(() -> optimize(
                        "δ (U)",
                        (node, context) -> node instanceof DistinctNode distinct
                                ? new UnionNode(
                                        distinct.input(),
                                        distinct.input(),
                                        node.heading().stream()
                                                .map(context.annotations().columns()::copy)
                                                .toList(),
                                        node.location())
                                : node))
                .hasMessageContaining("the rule ACME-001 gave a plan that defines a column twice");
    }

    @Test
    void aRuleThatNeverSettlesLeavesTheLastValidPlan() {
        OptimizationResult result = optimize("U", (node, context) -> new BarrierNode(node, node.location()));
        assertThat(result.unsettledRules()).containsExactly("ACME-001");
        assertThat(Binder.bind(result.plan(), SYMBOLS).plan().heading())
                .map(Column::toString)
                .containsExactly("U.y");
    }

    @Test
    void aRuleThatABuiltInOneUndoesIsMarkedToo() {
        OptimizationResult result = optimize(
                "T",
                (node, context) -> node instanceof RelationNode && ++offers % 2 == 1
                        ? new DistinctNode(node, node.location())
                        : node);
        assertThat(result.unsettledRules()).containsExactly("ACME-001");
    }
}
