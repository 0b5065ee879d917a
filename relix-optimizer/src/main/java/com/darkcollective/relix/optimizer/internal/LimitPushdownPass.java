package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.LIM_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.LIM_002;
import static com.darkcollective.relix.optimizer.OptimizationCode.LIM_004;

import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.UnionAllNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.rewrite.BottomUpRewrite;
import com.darkcollective.relix.optimizer.internal.rewrite.Trace;
import com.darkcollective.relix.optimizer.internal.rewrite.Words;

/**
 * LIM-001 and LIM-002: {@code λ (π (R)) ≡ π (λ (R))}, and likewise for ρ.
 *
 * <p>LIM-004: no branch of ⊎ can add more than offset + count rows to {@code λ (A ⊎ B)}, so each is limited to that. The
 * outer λ stays. Both numbers must be constants.
 */
final class LimitPushdownPass {
    private static final KindSet LIMITS = KindSet.of(Kind.LIMIT);

    private LimitPushdownPass() {}

    static RelNode apply(RelNode plan, String phase, SchemaAnnotations schemas, OptimizationContext context) {
        Trace trace = context.trace(phase);
        return new BottomUpRewrite(LIMITS) {
            @Override
            protected RelNode visit(RelNode node) {
                return node instanceof LimitNode limit ? push(limit, trace) : node;
            }
        }.rewrite(plan);
    }

    private static RelNode push(LimitNode limit, Trace trace) {
        RelNode input = limit.input();
        OptimizationCode code =
                input instanceof ProjectionNode ? LIM_001 : input instanceof RenameNode ? LIM_002 : LIM_004;
        if (!trace.isOn(code)) {
            return limit;
        }
        if (code != LIM_004) {
            trace.fired(code, limit, () -> "moved λ below " + Words.of(input));
            return ((UnaryNode) input).withInput(push((LimitNode) limit.withInput(((UnaryNode) input).input()), trace));
        }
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
        RelNode rows = branch;
        while (rows instanceof ProjectionNode || rows instanceof RenameNode) {
            rows = ((UnaryNode) rows).input();
        }
        if (rows instanceof LimitNode own && own.constantCount().orElse(Long.MAX_VALUE) <= most) {
            return branch;
        }
        return push(new LimitNode(LiteralOperand.of(0), LiteralOperand.of(most), branch, outer.location()), trace);
    }
}
