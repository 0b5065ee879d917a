package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.LIM_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.LIM_002;
import static com.darkcollective.relix.optimizer.OptimizationCode.LIM_004;

import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Projections;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.UnionAllNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.driver.Probe;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.precondition.Payoff;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import com.darkcollective.relix.optimizer.internal.traversal.ScopedRewrite;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.UnaryOperator;

/**
 * LIM-001 and LIM-002: π and ρ give one row for each, so a limit passes them.
 *
 * <p>LIM-004: no branch of ⊎ can add more than offset + count rows to {@code λ (A ⊎ B)}, so each is limited to that. The
 * outer λ stays. Both numbers must be constants.
 */
final class LimitPushdownPass {
    private static final KindSet LIMITS = KindSet.of(Kind.LIMIT);

    private LimitPushdownPass() {}

    static RelNode apply(RelNode plan, String phase, SchemaAnnotations schemas, OptimizationContext context) {
        if (!plan.containsAny(LIMITS)) {
            return plan;
        }
        Trace trace = context.trace(phase);
        boolean copies = trace.isOn(LIM_004) && Payoff.copiedLimit(context.target()) == null;
        return new ScopedRewrite(LIMITS) {
            @Override
            public RelNode rewrite(RelNode node) {
                if (!canMatch(node)) {
                    return node;
                }
                return node instanceof LimitNode limit
                        ? push(limit, this::inSubqueries, this::rewrite, copies, trace)
                        : inSubqueries(inChildren(node));
            }
        }.rewrite(plan);
    }

    /** Names the limits that were left to the target. */
    static Probe probe(RuleScope scope) {
        Reason closed = Payoff.copiedLimit(scope.target());
        return (node, outer) -> {
            if (closed != null && node instanceof LimitNode limit && limit.input() instanceof UnionAllNode) {
                scope.trace().admits(LIM_004, limit, () -> "λ was not copied into the branches of ⊎", closed);
            }
        };
    }

    /** Sorts a whole stack of λ, π and ρ at once: to move each λ down on its own would be quadratic. */
    private static RelNode push(
            LimitNode top,
            UnaryOperator<RelNode> inSubqueries,
            UnaryOperator<RelNode> below,
            boolean copies,
            Trace trace) {
        Deque<UnaryNode> limits = new ArrayDeque<>();
        Deque<UnaryNode> passed = new ArrayDeque<>();
        RelNode node = top;
        for (; node instanceof LimitNode || canBePassed(node, trace); node = ((UnaryNode) node).input()) {
            UnaryNode step = (UnaryNode) inSubqueries.apply(node);
            if (step instanceof LimitNode) {
                limits.push(step);
            } else {
                passed.push(step);
                trace.fired(codeFor(step), limits.element(), () -> "moved λ below " + Brief.of(step));
            }
        }
        LimitNode lowest = (LimitNode) limits.pop().withInput(below.apply(node));
        RelNode result = copies ? intoUnion(lowest, trace) : lowest;
        for (UnaryNode step : limits) {
            result = step.withInput(result);
        }
        for (UnaryNode step : passed) {
            result = step.withInput(result);
        }
        return result;
    }

    private static boolean canBePassed(RelNode node, Trace trace) {
        return Projections.isProjection(node) && trace.isOn(codeFor(node));
    }

    private static OptimizationCode codeFor(RelNode passed) {
        return passed instanceof ProjectionNode ? LIM_001 : LIM_002;
    }

    private static RelNode intoUnion(LimitNode limit, Trace trace) {
        RelNode input = limit.input();
        if (!(input instanceof UnionAllNode)
                || limit.constantCount().isEmpty()
                || !(limit.offset() instanceof LiteralOperand)) {
            return limit;
        }
        long most = limit.constantOffset().orElse(0) + limit.constantCount().getAsLong();
        RelNode limited = most < 0 ? input : inBranches(input, most, limit, trace);
        if (limited != input) {
            trace.fired(LIM_004, limit, () -> "limited each branch of ⊎ to " + most + " rows");
        }
        return limit.withInput(limited);
    }

    private static RelNode inBranches(RelNode branch, long most, LimitNode outer, Trace trace) {
        if (branch instanceof UnionAllNode) {
            return branch.mapChildren(child -> inBranches(child, most, outer, trace));
        }
        if (Projections.beneath(branch) instanceof LimitNode own
                && own.constantCount().orElse(Long.MAX_VALUE) <= most) {
            return branch;
        }
        return push(
                new LimitNode(LiteralOperand.of(0), LiteralOperand.of(most), branch, outer.location()),
                UnaryOperator.identity(),
                UnaryOperator.identity(),
                true,
                trace);
    }
}
