package com.darkcollective.relix.analysis.reference;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Groupings;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.relation.AggregationNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Evaluates γ. A plain one has a single grouping set, of all its keys. */
final class Grouping {
    private final AggregationNode node;
    private final List<Integer> keyPositions;

    /** The keys of each input row, in the order of {@link #keyPositions}. */
    private final List<Row> keys;

    private final Map<Integer, Aggregator> aggregators = new HashMap<>();

    private Grouping(AggregationNode node, Relation input, Environment outer) {
        this.node = node;
        List<Operand> expressions = node.expressions();
        keyPositions = IntStream.range(0, expressions.size())
                .filter(node::isKey)
                .boxed()
                .toList();
        List<Operand> keyExpressions = Lists.map(keyPositions, expressions::get);
        keys = Lists.map(input.rows(), row -> Expressions.evaluateAll(keyExpressions, outer.at(input, row)));
        for (int i = 0; i < expressions.size(); i++) {
            if (expressions.get(i) instanceof AggregateCall call && !Groupings.isGrouping(call)) {
                aggregators.put(i, new Aggregator(call, input, outer));
            }
        }
    }

    static Relation evaluate(AggregationNode node, Relation input, Environment outer) {
        Grouping grouping = new Grouping(node, input, outer);
        List<Row> rows = new ArrayList<>();
        for (List<Integer> set : node.groupingSets().isEmpty() ? List.of(grouping.keyPositions) : node.groupingSets()) {
            for (List<Integer> group : grouping.groups(set)) {
                rows.add(grouping.summary(set, group));
            }
        }
        return new Relation(node.declaredColumns(), rows);
    }

    /** The positions of the rows of each group. A set with no keys has one group, even of no rows. */
    private Collection<List<Integer>> groups(List<Integer> set) {
        List<Integer> places = Lists.map(set, keyPositions::indexOf);
        List<Type> types =
                Lists.map(set, position -> node.expressions().get(position).type());
        Map<Row, List<Integer>> groups = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            groups.computeIfAbsent(keys.get(i).pick(places).key(types), key -> new ArrayList<>())
                    .add(i);
        }
        return set.isEmpty() && groups.isEmpty() ? List.of(List.of()) : groups.values();
    }

    private Row summary(List<Integer> set, List<Integer> group) {
        List<@Nullable Object> values = new ArrayList<>();
        for (int i = 0; i < node.expressions().size(); i++) {
            Aggregator aggregator = aggregators.get(i);
            if (aggregator != null) {
                values.add(aggregator.over(group));
            } else if (node.isKey(i)) {
                values.add(set.contains(i) ? keys.get(group.get(0)).get(keyPositions.indexOf(i)) : null);
            } else {
                values.add(Groupings.valueIn((AggregateCall) node.expressions().get(i), set));
            }
        }
        return Row.of(values);
    }
}
