package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.PRED_001;

import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.NameJoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.optimizer.internal.precondition.Constants;
import com.darkcollective.relix.optimizer.internal.simplify.Simplifier;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import com.darkcollective.relix.optimizer.internal.traversal.BottomUpRewrite;

/**
 * EXPR-001 and PRED-001 to PRED-008, on every expression of the plan. Their laws are in the {@code simplify} package.
 * A filter or an inner join's condition that has become true is dropped. A γ that calls GROUPING is left alone, since
 * two of its keys could become alike.
 */
final class SimplificationPass {
    private SimplificationPass() {}

    static RelNode apply(RelNode plan, String phase, SchemaAnnotations schemas, OptimizationContext context) {
        Trace trace = context.trace(phase);
        Simplifier simplifier = new Simplifier(schemas.properties(), context.target(), trace);
        return new BottomUpRewrite(Simplifier.MATCHES) {
            @Override
            protected RelNode visit(RelNode node) {
                if (Simplifier.areAllPlain(node.expressions())
                        || node instanceof NameJoinNode
                        || node instanceof RenameNode) {
                    return node;
                }
                boolean filters = node instanceof SelectionNode || node instanceof ConditionalJoinNode;
                RelNode simplified = node.mapExpressions(expression -> simplifier.simplify(expression, node, filters));
                boolean droppable = node instanceof SelectionNode || node instanceof ThetaJoinNode;
                if (!droppable
                        || !trace.isOn(PRED_001)
                        || !Constants.isTrue(simplified.expressions().get(0))) {
                    return simplified;
                }
                trace.fired(
                        PRED_001, node, () -> "dropped the condition of " + Brief.of(node) + ", which is always true");
                return node instanceof JoinNode join
                        ? new ProductNode(join.left(), join.right(), join.location())
                        : ((UnaryNode) node).input();
            }
        }.rewrite(plan);
    }
}
