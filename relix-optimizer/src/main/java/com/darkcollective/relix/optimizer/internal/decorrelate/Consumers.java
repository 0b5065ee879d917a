package com.darkcollective.relix.optimizer.internal.decorrelate;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.InputFact;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.WithNode;
import java.util.IdentityHashMap;

/** What the operators above each one of a plan make of its rows. */
final class Consumers {
    /** How far the order of some rows matters. */
    enum Order {
        IGNORED,
        /** They reach the result in it. */
        SHOWN,
        /** It decides what a limit, a window or an aggregate gives. */
        READ
    }

    /** Which of some rows and values every engine must compute, whatever plan it picks. */
    enum Need {
        SOME_ROWS,
        EVERY_ROW,
        EVERY_VALUE
    }

    record Use(Order order, Need need) {
        static final Use UNKNOWN = new Use(Order.READ, Need.SOME_ROWS);
    }

    private final IdentityHashMap<RelNode, Use> uses = new IdentityHashMap<>();

    Consumers(RelNode plan) {
        descend(plan, new Use(Order.SHOWN, Need.EVERY_VALUE));
    }

    Use of(RelNode operator) {
        return uses.getOrDefault(operator, Use.UNKNOWN);
    }

    private void descend(RelNode node, Use use) {
        if (node.containsAny(Decorrelator.CORRELATING)) {
            uses.put(node, use);
            for (RelNode input : node.children()) {
                descend(input, new Use(order(node, input, use.order()), need(node, input, use.need())));
            }
            Subqueries.forEach(node, subquery -> descend(subquery, new Use(Order.IGNORED, Need.SOME_ROWS)));
        }
    }

    static Order order(RelNode node, RelNode input, Order above) {
        if (RelOperator.on(node, input, InputFact.READS_ORDER)
                && !(node instanceof AggregationNode && Lists.all(node.expressions(), Consumers::ignoresOrder))) {
            return Order.READ;
        }
        return RelOperator.on(node, input, InputFact.KEEPS_ORDER) ? above : Order.IGNORED;
    }

    static boolean ignoresOrder(Operand item) {
        return !(item instanceof AggregateCall call) || call.has(FunctionProperty.IGNORES_ORDER);
    }

    private static Need need(RelNode node, RelNode input, Need above) {
        Need ofRows = above == Need.SOME_ROWS ? above : Need.EVERY_ROW;
        return switch (node.kind()) {
            case SORT, DISTINCT -> above;
            case WITH -> input == ((WithNode) node).body() ? above : Need.SOME_ROWS;
            case PROJECTION, RENAME ->
                Lists.all(node.expressions(), AttributeOperand.class::isInstance) ? above : ofRows;
            case AGGREGATION -> ofRows;
            default -> Need.SOME_ROWS;
        };
    }
}
