package com.darkcollective.relix.analysis;

import com.darkcollective.relix.ast.RelNode;

/** What the {@link Binder} makes of a query. */
public final class BoundPlan {
    private final RelNode plan;
    private final SchemaAnnotations annotations;

    BoundPlan(RelNode plan, SchemaAnnotations annotations) {
        this.plan = plan;
        this.annotations = annotations;
    }

    public RelNode plan() {
        return plan;
    }

    public SchemaAnnotations annotations() {
        return annotations;
    }
}
