package com.darkcollective.relix.optimizer.internal.reorder;

import com.darkcollective.relix.ast.RelNode;

/** Where a new order of joins, which gives the columns in another order, needs a π to restore it. */
public final class HeadingOrder {
    private HeadingOrder() {}

    /** Whether the order of the columns of a node's inputs can be seen, given whether that of its own can. */
    public static boolean mattersBeneath(RelNode node, boolean mattersAbove) {
        return switch (node.kind()) {
            case PROJECTION, AGGREGATION -> false;
            case SELECTION, SORT, LIMIT, LIMIT_WITH_TIES, DISTINCT_ON, LOCK, SEMI_JOIN, ANTI_JOIN -> mattersAbove;
            default -> true;
        };
    }
}
