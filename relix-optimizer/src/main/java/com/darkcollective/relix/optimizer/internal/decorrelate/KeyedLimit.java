package com.darkcollective.relix.optimizer.internal.decorrelate;

import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.function.builtin.WindowFunctions;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.relation.LimitWithTiesNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import java.util.ArrayList;
import java.util.List;

/** A limit for each key, whose rows are numbered apart. */
final class KeyedLimit {
    private KeyedLimit() {}

    /** The bounds are literals, since any others may fail. */
    static DependentJoin.Keyed of(UnaryNode node, DependentJoin.Keyed input, Unnester unnester) {
        long offset = ((LiteralOperand) node.expressions().get(0)).value() instanceof Long rows ? rows : 0;
        long count = ((LiteralOperand) node.expressions().get(1)).value() instanceof Long rows ? rows : Long.MAX_VALUE;
        List<AggregateFunction> functions = node instanceof LimitWithTiesNode && count > 0
                ? List.of(WindowFunctions.ROW_NUMBER, WindowFunctions.RANK)
                : List.of(WindowFunctions.ROW_NUMBER);
        // Spark numbers rows only in some order.
        List<SortKey> order = input.order().isEmpty()
                ? List.of(new SortKey(Terms.read(input.keys().get(0)), SortOrder.ASCENDING_NULLS_LAST))
                : input.order();
        List<Operand> calls = Lists.map(
                functions,
                function -> new WindowCall(
                        Terms.counting(function, List.of(), null),
                        Terms.read(input.keys()),
                        order,
                        WindowFrame.DEFAULT,
                        node.location()));
        List<Column> places = Lists.map(calls, call -> unnester.column("place", Type.BIGINT));
        List<Predicate> kept = new ArrayList<>();
        if (offset > 0) {
            kept.add(Terms.compare(Terms.read(places.get(0)), ComparisonOperator.GREATER, Terms.number(offset)));
        }
        if (count < Long.MAX_VALUE - offset) {
            kept.add(Terms.compare(
                    Terms.read(places.get(places.size() - 1)),
                    ComparisonOperator.LESS_OR_EQUAL,
                    Terms.number(offset + count)));
        }
        return new DependentJoin.Keyed(
                Terms.filter(kept, new WindowNode(calls, places, input.relation(), node.location())),
                input.keys(),
                input.order());
    }
}
