package com.darkcollective.relix.optimizer.internal;

import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.optimizer.internal.cleanup.AdjacentFilters;
import com.darkcollective.relix.optimizer.internal.cleanup.ContradictedCheck;
import com.darkcollective.relix.optimizer.internal.cleanup.FilteredBranches;
import com.darkcollective.relix.optimizer.internal.cleanup.SameBranches;
import com.darkcollective.relix.optimizer.internal.driver.RuleDriver;

/** SEL-002, PRED-009, SET-001 and SEL-010: puts filters back together, and sees what they then rule out. */
final class SelectionMergePass {
    static final RuleDriver RULES =
            new RuleDriver(new AdjacentFilters(), new ContradictedCheck(), new SameBranches(), new FilteredBranches());

    private SelectionMergePass() {}

    static RelNode apply(RelNode plan, String phase, SchemaAnnotations schemas, OptimizationContext context) {
        return RULES.apply(plan, context.scope(phase));
    }
}
