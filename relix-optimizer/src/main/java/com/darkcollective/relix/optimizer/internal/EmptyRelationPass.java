package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.ast.internal.InputFact.NEEDS_ROWS;
import static com.darkcollective.relix.ast.internal.InputFact.SUPPLIES_ROWS;
import static com.darkcollective.relix.optimizer.OptimizationCode.EMPTY_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.EMPTY_002;
import static com.darkcollective.relix.optimizer.OptimizationCode.EMPTY_003;
import static com.darkcollective.relix.optimizer.OptimizationCode.EMPTY_004;
import static com.darkcollective.relix.optimizer.OptimizationCode.EMPTY_005;

import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.relation.AntiJoinNode;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.OuterUnionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.UnionAllNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.cleanup.SoleBranch;
import com.darkcollective.relix.optimizer.internal.driver.Probe;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.precondition.Constants;
import com.darkcollective.relix.optimizer.internal.precondition.Payoff;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import java.util.IdentityHashMap;
import java.util.function.UnaryOperator;

/** EMPTY-001 to EMPTY-005: finds the empty relations, and carries them up past each operator that needs rows. */
final class EmptyRelationPass {
    static final KindSet CAUSES = KindSet.of(Kind.VALUE_PREDICATE, Kind.VALUES, Kind.LIMIT);

    private EmptyRelationPass() {}

    static RelNode apply(RelNode plan, String phase, SchemaAnnotations schemas, OptimizationContext context) {
        return plan.containsAny(CAUSES) && Payoff.deadCode(context.target()) == null
                ? new Emptying(context.trace(phase)).whole(plan)
                : plan;
    }

    /** Names the empty relations that were left to the target. */
    static Probe probe(RuleScope scope) {
        Reason closed = Payoff.deadCode(scope.target());
        return (node, outer) -> {
            if (closed != null && Emptying.hasFalseCondition(node)) {
                scope.trace()
                        .admits(
                                EMPTY_001,
                                node,
                                () -> "a " + Brief.of(node) + " whose condition is never true stayed",
                                closed);
            }
        };
    }

    /** An empty subtree is replaced only at its top, so that its heading is listed once. */
    private static final class Emptying {
        private final Trace trace;
        private final IdentityHashMap<RelNode, Boolean> empty = new IdentityHashMap<>(2);

        private final UnaryOperator<RelNode> rewriting = this::rewrite;

        Emptying(Trace trace) {
            this.trace = trace;
        }

        RelNode whole(RelNode relation) {
            return replaced(rewrite(relation));
        }

        private RelNode rewrite(RelNode original) {
            if (!original.containsAny(CAUSES)) {
                return original;
            }
            RelNode node = original.mapChildren(rewriting);
            if (hasFalseCondition(node) && trace.isOn(EMPTY_001)) {
                trace.fired(EMPTY_001, node, () -> "a " + Brief.of(node) + " whose condition is never true became ∅");
            } else if (node instanceof LimitNode limit
                    && limit.constantCount().orElse(1) == 0
                    && trace.isOn(EMPTY_004)) {
                trace.fired(EMPTY_004, node, () -> "a λ of no rows became ∅");
            } else if (trace.isOn(EMPTY_002) && followsItsInputs(node)) {
                trace.fired(EMPTY_002, node, () -> "a " + Brief.of(node) + " of ∅ became ∅");
            } else {
                RelNode kept = withoutEmptyInput(node);
                if (kept != node) {
                    return kept;
                }
                kept = empty.isEmpty() ? node : node.mapChildren(this::replaced);
                return Subqueries.standIn(kept) ? Subqueries.rewrite(kept, this::whole) : kept;
            }
            empty.put(node, true);
            return node;
        }

        private boolean isEmpty(RelNode node) {
            return (node instanceof ValuesNode values && values.rowCount() == 0)
                    || (!empty.isEmpty() && empty.containsKey(node));
        }

        private RelNode replaced(RelNode node) {
            return !empty.isEmpty() && empty.containsKey(node)
                    ? ValuesNode.empty(node.heading(), node.location())
                    : node;
        }

        private static boolean hasFalseCondition(RelNode node) {
            return (node.kind() == Kind.SELECTION || node.kind() == Kind.THETA_JOIN || node.kind() == Kind.SEMI_JOIN)
                    && Constants.isNeverTrue(node.expressions().get(0));
        }

        private boolean followsItsInputs(RelNode node) {
            if (node instanceof UnaryNode unary) {
                return isEmpty(unary.input()) && RelOperator.onLeft(node, NEEDS_ROWS);
            }
            if (!(node instanceof BinaryNode binary)) {
                return false;
            }
            boolean left = isEmpty(binary.left());
            boolean right = isEmpty(binary.right());
            return (left && RelOperator.onLeft(node, NEEDS_ROWS))
                    || (right && RelOperator.onRight(node, NEEDS_ROWS))
                    || (left && right && RelOperator.onLeft(node, SUPPLIES_ROWS));
        }

        private RelNode withoutEmptyInput(RelNode node) {
            if (node instanceof AntiJoinNode join && isEmpty(join.right()) && trace.isOn(EMPTY_002)) {
                trace.fired(EMPTY_002, node, () -> "dropped a ▷ of ∅");
                return join.left();
            }
            if (!(node instanceof SetOperationNode operation)
                    || node instanceof OuterUnionNode
                    || isEmpty(operation.left()) == isEmpty(operation.right())) {
                return node;
            }
            boolean leftIsEmpty = isEmpty(operation.left());
            OptimizationCode code = node instanceof UnionAllNode ? EMPTY_003 : EMPTY_005;
            if (!trace.isOn(code)
                    || RelOperator.on(node, leftIsEmpty ? operation.left() : operation.right(), NEEDS_ROWS)) {
                return node;
            }
            trace.fired(code, node, () -> "dropped an empty branch of " + Brief.of(node));
            return SoleBranch.alone(operation, leftIsEmpty ? operation.right() : operation.left());
        }
    }
}
