package com.darkcollective.relix.ast;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import org.junit.jupiter.api.Test;

class TreesTest {
    private static final RelNode PLAN = Notation.parseRelation("σ x = 1 ∧ EXISTS { δ (σ y = 1 (C)) } (δ (A) × f(1))");

    @Test
    void operatorsComeBeforeTheirInputsAndInputsBeforeSubqueries() {
        assertThat(Trees.operators(PLAN))
                .map(RelNode::kind)
                .containsExactly(
                        Kind.SELECTION,
                        Kind.PRODUCT,
                        Kind.DISTINCT,
                        Kind.RELATION,
                        Kind.RELATION_FUNCTION_CALL,
                        Kind.DISTINCT,
                        Kind.SELECTION,
                        Kind.RELATION);
        assertThat(Trees.nodes(PLAN)).hasSize(PLAN.size());
    }

    @Test
    void rewritesReachSubqueries() {
        assertThat(Trees.rewrite(PLAN, TreesTest::withoutDistinct))
                .hasToString("σ x = 1 ∧ EXISTS { σ y = 1 (C) } (A × f(1))");
        assertThat(Trees.rewriteExpressions(PLAN, each -> each instanceof LiteralOperand ? LiteralOperand.of(2) : each))
                .hasToString("σ x = 2 ∧ EXISTS { δ (σ y = 2 (C)) } (δ (A) × f(2))");
    }

    @Test
    void aRewriteThatChangesNothingCopiesNothing() {
        assertThat(Trees.rewrite(PLAN, node -> node)).isSameAs(PLAN);
        assertThat(Trees.rewriteExpressions(PLAN, operand -> operand)).isSameAs(PLAN);
    }

    @Test
    void aDeepTreeOverflowsNoStack() {
        RelNode plan = Notation.parseRelation("A");
        for (int i = 0; i < 40_000; i++) {
            plan = new DistinctNode(plan, SourceLocation.NONE);
        }
        assertThat(Trees.operators(plan)).hasSize(40_001);
        assertThat(Trees.rewrite(plan, TreesTest::withoutDistinct)).hasToString("A");
    }

    private static RelNode withoutDistinct(RelNode node) {
        return node instanceof DistinctNode distinct ? distinct.input() : node;
    }
}
