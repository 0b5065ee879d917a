package com.darkcollective.relix.optimizer.internal.precondition;

import com.darkcollective.relix.ast.RelNode;

/**
 * Some rules put a π of a join's whole heading above it. Doing so at each of a stack of joins would make the plan
 * quadratic, so they give up on a join that has become both large and wide.
 */
public final class HeadingBudget {
    private static final int LARGE = 100_000;
    private static final int WIDE = 100;

    /** To measure a heading is work too, so after one refusal no other is measured. */
    private boolean spent;

    public boolean allows(RelNode join) {
        if (join.size() < LARGE) {
            return true;
        }
        spent = spent || join.heading().size() > WIDE;
        return !spent;
    }
}
