package com.darkcollective.relix.optimizer.internal;

import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.optimizer.Rule;
import com.darkcollective.relix.optimizer.internal.custom.CheckedRule;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import com.darkcollective.relix.optimizer.internal.traversal.BottomUpRewrite;

/** Runs a user's rule until it changes nothing or its budget is spent, and checks each plan that it makes. */
record UserRulePass(Rule rule) implements OptimizationPipeline.Pass {
    private static final int MAX_SWEEPS = 100;

    /** How many times larger a rule may make a plan. */
    private static final int MAX_GROWTH = 16;

    private static final KindSet EVERYTHING = KindSet.of(Kind.values());

    @Override
    public RelNode apply(RelNode start, String phase, SchemaAnnotations schemas, OptimizationContext context) {
        if (context.unsettledRules().contains(rule.code())) {
            return start;
        }
        CheckedRule checked = new CheckedRule(rule, context.symbols(), schemas);
        long largest = Math.min(Limits.NODES / 2, (long) MAX_GROWTH * start.size() + 1_000);
        RelNode plan = start;
        for (int sweep = 0; sweep < MAX_SWEEPS; sweep++) {
            RelNode before = plan;
            int recorded = context.entries().size();
            RelNode after = DeepStack.over(before, () -> sweep(before, checked, context.trace(phase)));
            if (after == before) {
                return before;
            }
            if (after.size() > Math.max(largest, before.size()) || after.depth() > Limits.DEPTH) {
                context.entries().subList(recorded, context.entries().size()).clear();
                break;
            }
            checked.validate(after);
            plan = after;
        }
        context.unsettled(rule.code());
        return plan;
    }

    private RelNode sweep(RelNode plan, CheckedRule checked, Trace trace) {
        return new BottomUpRewrite(EVERYTHING) {
            @Override
            protected RelNode visit(RelNode node) {
                RelNode rewritten = checked.rewrite(node);
                if (rewritten != node) {
                    replaceColumns(node.heading(), rewritten.heading());
                    trace.fired(rule.code(), node, () -> "rewrote " + Brief.of(node));
                }
                return rewritten;
            }
        }.rewrite(plan);
    }
}
