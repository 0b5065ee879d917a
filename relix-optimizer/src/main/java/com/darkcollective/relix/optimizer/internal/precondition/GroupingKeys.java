package com.darkcollective.relix.optimizer.internal.precondition;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Groupings;
import com.darkcollective.relix.ast.internal.Parts;

/** GROUPING finds a key by its expression, so no rule may make two keys of its γ alike. */
public final class GroupingKeys {
    private GroupingKeys() {}

    /** Whether a γ that calls it, anywhere in a plan, has several keys with subqueries, which any rule could make alike. */
    public static boolean couldMergeIn(RelNode plan) {
        if (!plan.contains(Kind.AGGREGATION) || !plan.containsAny(KindSet.SUBQUERIES)) {
            return false;
        }
        if (Groupings.callsGrouping(plan)
                && plan.expressions().stream()
                                .filter(item ->
                                        item.kind() != Kind.AGGREGATE_CALL && item.containsAny(KindSet.SUBQUERIES))
                                .count()
                        > 1) {
            return true;
        }
        for (RelNode part : Parts.all(plan)) {
            if (couldMergeIn(part)) {
                return true;
            }
        }
        return false;
    }
}
