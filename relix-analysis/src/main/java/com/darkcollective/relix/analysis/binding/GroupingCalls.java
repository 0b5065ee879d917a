package com.darkcollective.relix.analysis.binding;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.internal.Groupings;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.AggregationNode;
import java.util.List;

/** Checks the grouping sets of a γ, and its calls of GROUPING. */
final class GroupingCalls {
    private GroupingCalls() {}

    static void check(AggregationNode node) {
        List<Operand> items = node.expressions();
        if (!Lists.all(
                node.groupingSets(),
                set -> Lists.all(set, position -> position >= 0 && position < items.size() && node.isKey(position)))) {
            throw new BindingException("a grouping set can hold only keys of its γ", node.location());
        }
        for (Operand item : items) {
            if (Groupings.isGrouping(item)) {
                for (Operand argument : item.operands()) {
                    if (!items.contains(argument)) {
                        throw new BindingException("GROUPING takes only keys of its γ", argument.location());
                    }
                }
            }
        }
    }
}
