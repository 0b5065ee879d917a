package com.darkcollective.relix.optimizer;

import com.darkcollective.relix.analysis.TableScan;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.optimizer.internal.OptimizationContext;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** An optimized plan, and how it came about. */
public final class OptimizationResult {
    private final RelNode original;
    private final RelNode plan;
    private final List<Trace.Entry> entries;
    private final List<OptimizationContext.Step> steps;
    private final List<DeclinedRewrite> declined;
    private final Set<String> unsettledRules;

    OptimizationResult(
            RelNode original,
            RelNode plan,
            List<Trace.Entry> entries,
            List<OptimizationContext.Step> steps,
            List<DeclinedRewrite> declined,
            Set<String> unsettledRules) {
        this.original = original;
        this.plan = plan;
        this.entries = entries;
        this.steps = steps;
        this.declined = declined;
        this.unsettledRules = unsettledRules;
    }

    /** The query as bound, before any rule fired. */
    public RelNode original() {
        return original;
    }

    /** The optimized plan, which is bound, and has the names and types of the original's heading. */
    public RelNode plan() {
        return plan;
    }

    /** What the plan asks of each occurrence of a table: its columns, and the filter that reached it. */
    public List<TableScan> scans() {
        return TableScan.in(plan);
    }

    /** The rules that fired, in order. */
    public List<RuleFiring> trace() {
        return entries.stream().map(RuleFiring::new).toList();
    }

    /** The way from the original to the plan. Empty unless {@link QueryOptimizer#explaining()} asked for it. */
    public List<OptimizationStep> steps() {
        List<RuleFiring> trace = trace();
        List<OptimizationStep> all = new ArrayList<>();
        int start = 0;
        for (OptimizationContext.Step step : steps) {
            all.add(new OptimizationStep(
                    step.phase(), step.before(), step.after(), trace.subList(start, step.traceEnd())));
            start = step.traceEnd();
        }
        return List.copyOf(all);
    }

    /** The rewrites that nearly applied. Empty unless {@link QueryOptimizer#explaining()} asked for them. */
    public List<DeclinedRewrite> declined() {
        return declined;
    }

    /**
     * The codes of the users' rules that were still changing the plan when their budget ran out. If there are any, the
     * plan is valid, but is the last one reached and not a settled one.
     */
    public Set<String> unsettledRules() {
        return Collections.unmodifiableSet(unsettledRules);
    }

    /** The optimized plan, in the notation. */
    @Override
    public String toString() {
        return plan.toString();
    }
}
