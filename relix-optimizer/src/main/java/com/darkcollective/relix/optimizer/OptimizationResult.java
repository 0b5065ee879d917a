package com.darkcollective.relix.optimizer;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.optimizer.internal.rewrite.Trace;
import java.util.List;

/** An optimized plan, and how it came about. */
public final class OptimizationResult {
    private final RelNode original;
    private final RelNode plan;
    private final List<Trace.Entry> entries;

    OptimizationResult(RelNode original, RelNode plan, List<Trace.Entry> entries) {
        this.original = original;
        this.plan = plan;
        this.entries = entries;
    }

    /** The query as bound, before any rule fired. */
    public RelNode original() {
        return original;
    }

    /** The optimized plan, which is bound, and has the names and types of the original's heading. */
    public RelNode plan() {
        return plan;
    }

    /** The rules that fired, in order. */
    public List<RuleFiring> trace() {
        return entries.stream().map(RuleFiring::new).toList();
    }
}
