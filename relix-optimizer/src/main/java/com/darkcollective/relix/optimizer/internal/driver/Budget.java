package com.darkcollective.relix.optimizer.internal.driver;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import org.jspecify.annotations.Nullable;

/** What one optimization may spend on work that would otherwise be quadratic. Past it the plan is right, but less optimized. */
public final class Budget {
    public static final Reason SPENT = () -> "the rule's budget was spent";

    /** Far more than a query of ordinary depth needs, and a fraction of a second's work. */
    private static final long MOST_EFFORT = 2_000_000;

    private static final int LARGE_JOIN = 100_000;
    private static final int WIDE_HEADING = 100;

    private long effort;
    private long room;
    private boolean headingsSpent;

    /** Starts a pass that copies expressions, so that the plan stays within the limit on its size. */
    public void allowGrowthOf(RelNode plan) {
        room = Limits.NODES * 3L / 4 - plan.size();
    }

    /** Takes room for more nodes, if there is enough. */
    public @Nullable Reason grow(int nodes) {
        if (nodes > 0 && nodes > room) {
            return SPENT;
        }
        room -= nodes;
        return null;
    }

    /** Pays for looking at an expression again, as n operators would at each of n conjuncts that pass them. */
    public @Nullable Reason revisit(Operand expression) {
        effort += expression.size();
        return effort <= MOST_EFFORT ? null : SPENT;
    }

    /** Pays for listing a join's whole heading. To measure one is work too, so after one refusal no other is measured. */
    public @Nullable Reason listHeading(RelNode join) {
        if (join.size() < LARGE_JOIN) {
            return null;
        }
        headingsSpent = headingsSpent || join.heading().size() > WIDE_HEADING;
        return headingsSpent ? SPENT : null;
    }
}
