package com.darkcollective.relix.optimizer.internal.precondition;

import com.darkcollective.relix.ast.internal.Groupings;
import com.darkcollective.relix.ast.operand.AggregateCall;
import java.util.Set;

/** What the rules know of the built-in aggregates. Of any other they assume nothing. */
public final class KnownAggregates {
    /** Each sums up a bag of values, in any order, and is NULL of none. */
    private static final Set<String> SUMMARIES = Set.of(
            "sum", "avg", "min", "max", "bool_and", "bool_or", "var_pop", "var_samp", "stddev_pop", "stddev_samp");

    private KnownAggregates() {}

    public static boolean isCount(AggregateCall call) {
        return call.name().folded().equals("count");
    }

    public static boolean isNullOfNoRows(AggregateCall call) {
        return SUMMARIES.contains(call.name().folded());
    }

    /** Whether the value is the same in whatever order the rows come. */
    public static boolean ignoresOrder(AggregateCall call) {
        return SUMMARIES.contains(call.name().folded()) || isCount(call) || Groupings.isGrouping(call);
    }
}
