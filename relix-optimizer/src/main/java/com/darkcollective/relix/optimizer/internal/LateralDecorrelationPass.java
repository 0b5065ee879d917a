package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.LATERAL_001;

import com.darkcollective.relix.analysis.RelationDeterminism;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.LeftOuterJoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import com.darkcollective.relix.optimizer.internal.traversal.ScopedRewrite;

/**
 * LATERAL-001: {@code L LATERAL R ≡ L × R}, when evaluating R once gives what evaluating it for each row of L does.
 *
 * <ul>
 *   <li>R reads no column of L.
 *   <li>R is deterministic, in its arguments and its body: otherwise the rows of L would share one draw.
 *   <li>R cannot fail: when L is empty it was never evaluated.
 * </ul>
 */
final class LateralDecorrelationPass {
    private static final KindSet LATERALS = KindSet.of(Kind.LATERAL_JOIN);

    private LateralDecorrelationPass() {}

    static RelNode apply(RelNode plan, SymbolTable symbols, OptimizationContext context, String phase) {
        Trace trace = context.trace(phase);
        if (!trace.isOn(LATERAL_001)) {
            return plan;
        }
        return new ScopedRewrite(LATERALS) {
            @Override
            public RelNode rewrite(RelNode node) {
                if (!canMatch(node)) {
                    return node;
                }
                RelNode current = inChildren(inSubqueries(node));
                return current instanceof LateralJoinNode lateral && runsOnce(lateral.right())
                        ? product(lateral, trace)
                        : current;
            }

            private boolean runsOnce(RelNode right) {
                return RelationDeterminism.isDeterministic(right, symbols)
                        && !right.mayFail()
                        && outer().containsAll(right.freeColumns());
            }
        }.rewrite(plan);
    }

    private static RelNode product(LateralJoinNode lateral, Trace trace) {
        trace.fired(
                LATERAL_001,
                lateral,
                () -> "LATERAL " + Brief.of(lateral.right()) + " reads nothing from its left, so it runs once");
        return lateral.isOuter()
                ? new LeftOuterJoinNode(lateral.left(), Predicates.TRUE, lateral.right(), lateral.location())
                : new ProductNode(lateral.left(), lateral.right(), lateral.location());
    }
}
