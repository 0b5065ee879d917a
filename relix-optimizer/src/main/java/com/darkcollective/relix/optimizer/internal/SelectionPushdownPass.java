package com.darkcollective.relix.optimizer.internal;

import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.optimizer.internal.pushdown.FilterDescent;

/**
 * SEL-001, SEL-003 to SEL-009, JOIN-001 and JOIN-002: moves each conjunct as near to its source as it can go, in one
 * descent. The law of each rule is with its operator, in the {@code pushdown} package. Three gates are common to all:
 *
 * <ul>
 *   <li>A conjunct that may fail never sees a new row: it enters no join, and overtakes no conjunct that ran before it.
 *   <li>A volatile conjunct runs once for each row that it ran for, so it passes only π, ρ and τ.
 *   <li>A conjunct that can distinguish equal values passes nothing that treats them as one.
 * </ul>
 */
final class SelectionPushdownPass {
    private SelectionPushdownPass() {}

    static RelNode apply(RelNode plan, String phase, SchemaAnnotations schemas, OptimizationContext context) {
        return new FilterDescent(plan, context.scope(phase), context.moves()).rewrite(plan);
    }
}
