package com.darkcollective.relix.optimizer.internal;

import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.optimizer.internal.materialize.ViewRewriter;

/** VIEW-001 and VIEW-002, if they were asked for. Their laws are in the {@code materialize} package. */
final class MaterializedViewPass {
    private MaterializedViewPass() {}

    static RelNode apply(RelNode plan, String phase, SchemaAnnotations schemas, OptimizationContext context) {
        ViewRewriter views = context.views();
        return views == null ? plan : views.apply(plan);
    }
}
