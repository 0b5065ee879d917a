package com.darkcollective.relix.optimizer.internal;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.optimizer.internal.decorrelate.UncorrelatedLateral;
import com.darkcollective.relix.optimizer.internal.driver.RuleDriver;

/** LATERAL-001: a lateral that reads nothing of its left input is a product. */
final class LateralDecorrelationPass {
    static final RuleDriver RULES = new RuleDriver(new UncorrelatedLateral());

    private LateralDecorrelationPass() {}

    static RelNode apply(RelNode plan, OptimizationContext context, String phase) {
        return RULES.apply(plan, context.scope(phase));
    }
}
