package com.darkcollective.relix.ast.internal;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.relation.AggregationNode;

/** Recognizes GROUPING, which is written as an aggregate but names keys of its γ, by their expressions. */
public final class Groupings {
    private Groupings() {}

    public static boolean isGrouping(Operand operand) {
        return operand instanceof AggregateCall call && call.name().folded().equals("grouping");
    }

    /** Whether a node is a γ that calls GROUPING. */
    public static boolean callsGrouping(RelNode node) {
        return node instanceof AggregationNode && Lists.any(node.expressions(), Groupings::isGrouping);
    }
}
