package com.darkcollective.relix.optimizer.internal;

import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.optimizer.internal.decorrelate.Decorrelator;

/**
 * SUB-001 to SUB-003 and LATERAL-002: turns correlated relations into joins. Their laws are in the {@code decorrelate}
 * package. A join evaluates its input once, and even if no row needs it, so the relation must be pure.
 */
final class DecorrelationPass {
    private DecorrelationPass() {}

    static RelNode apply(RelNode plan, String phase, SchemaAnnotations schemas, OptimizationContext context) {
        return new Decorrelator(schemas, context.trace(phase)).rewrite(plan);
    }
}
