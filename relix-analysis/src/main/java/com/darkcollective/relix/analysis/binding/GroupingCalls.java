package com.darkcollective.relix.analysis.binding;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Groupings;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.relation.AggregationNode;
import java.util.List;

/** Checks the grouping sets of a γ, and finds the keys of its calls of GROUPING. */
final class GroupingCalls {
    private GroupingCalls() {}

    /** The bound items of a γ, in which GROUPING names its keys by position. */
    static List<Operand> resolve(AggregationNode node, List<Operand> items) {
        if (!areKeys(node.groupingSets(), items)) {
            throw new BindingException("a grouping set can hold only keys of its γ", node.location());
        }
        if (!Lists.any(items, GroupingCalls::isGrouping)) {
            return items;
        }
        return Lists.rewrite(items, item -> isGrouping(item) ? resolve((AggregateCall) item, items) : item);
    }

    private static boolean isGrouping(Operand item) {
        return item instanceof AggregateCall call && call.is(Aggregates.GROUPING);
    }

    private static Operand resolve(AggregateCall call, List<Operand> items) {
        for (Operand argument : call.operands()) {
            if (!items.contains(argument)) {
                throw notAKey(argument);
            }
        }
        if (!areKeys(call.keys(), items) || call.keys().contains(FixedList.<Integer>of())) {
            throw notAKey(call);
        }
        return call.keys().isEmpty() ? Groupings.byPosition(call, items) : call;
    }

    private static boolean areKeys(List<List<Integer>> lists, List<Operand> items) {
        return lists.isEmpty()
                || Lists.all(
                        lists,
                        list -> Lists.all(
                                list,
                                position -> position >= 0
                                        && position < items.size()
                                        && items.get(position).kind() != Kind.AGGREGATE_CALL));
    }

    private static BindingException notAKey(Operand operand) {
        return new BindingException("GROUPING takes only keys of its γ", operand.location());
    }
}
