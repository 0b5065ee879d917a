package com.darkcollective.relix.analysis;

import com.darkcollective.relix.ast.RelNode;

/** A bound plan, with its properties and the source of its new columns. */
public final class BoundPlan {
    private final RelNode plan;
    private final SchemaAnnotations annotations;

    BoundPlan(RelNode plan, SchemaAnnotations annotations) {
        this.plan = plan;
        this.annotations = annotations;
    }

    /**
     * A plan that is bound already, with annotations for one thread to go on with it. Nothing derived for another is kept.
     *
     * @throws IllegalArgumentException if it is not bound
     */
    public static BoundPlan of(RelNode plan) {
        if (!plan.isBound()) {
            throw new IllegalArgumentException("the plan is not bound; see QueryOptimizer.optimize and Binder.bind");
        }
        return new BoundPlan(plan, new SchemaAnnotations(plan, new ColumnFactory(plan)));
    }

    public RelNode plan() {
        return plan;
    }

    public SchemaAnnotations annotations() {
        return annotations;
    }
}
