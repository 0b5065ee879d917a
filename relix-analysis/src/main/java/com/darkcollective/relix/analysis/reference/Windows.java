package com.darkcollective.relix.analysis.reference;

import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.function.WindowRow;
import com.darkcollective.relix.analysis.value.Numbers;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.relation.WindowNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Evaluates ω. */
final class Windows {
    private Windows() {}

    static Relation evaluate(WindowNode node, Relation input, Environment outer) {
        List<Row> results = Lists.map(node.expressions(), call -> column((WindowCall) call, input, outer));
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < input.rows().size(); i++) {
            List<@Nullable Object> values = new ArrayList<>(input.rows().get(i).values());
            for (Row result : results) {
                values.add(result.get(i));
            }
            rows.add(Row.of(values));
        }
        return new Relation(Lists.concat(input.columns(), node.declaredColumns()), rows);
    }

    /** The value of one call for each input row. */
    private static Row column(WindowCall window, Relation input, Environment outer) {
        AggregateCall call = window.function();
        AggregateFunction.WindowImplementation byPlace =
                AggregateFunction.calledBy(call).windowImplementation();
        Aggregator aggregator = byPlace == null ? new Aggregator(call, input, outer) : null;
        List<Row> arguments = aggregator == null ? forEachRow(call.arguments(), input, outer) : List.of();
        List<@Nullable Object> values =
                new ArrayList<>(Row.nulls(input.rows().size()).values());
        for (Partition partition : partitions(window, input, outer)) {
            for (int place = 0; place < partition.size(); place++) {
                values.set(
                        partition.row(place),
                        byPlace != null
                                ? apply(byPlace, new Place(partition, place, arguments), call)
                                : Objects.requireNonNull(aggregator).over(partition.frame(place)));
            }
        }
        return Row.of(values);
    }

    private static List<Partition> partitions(WindowCall window, Relation input, Environment outer) {
        List<Row> keys = forEachRow(window.partitionBy(), input, outer);
        List<Type> types = Lists.map(window.partitionBy(), Operand::type);
        Map<Row, List<Integer>> members = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            members.computeIfAbsent(keys.get(i).key(types), key -> new ArrayList<>())
                    .add(i);
        }
        List<Row> sortKeys = forEachRow(Lists.map(window.orderBy(), SortKey::value), input, outer);
        return members.values().stream()
                .map(rows -> new Partition(window, rows, sortKeys))
                .toList();
    }

    private static List<Row> forEachRow(List<Operand> expressions, Relation input, Environment outer) {
        return Lists.map(input.rows(), row -> Expressions.evaluateAll(expressions, outer.at(input, row)));
    }

    private static @Nullable Object apply(
            AggregateFunction.WindowImplementation body, Place place, AggregateCall call) {
        try {
            Object value = body.apply(place);
            return value == null ? null : Numbers.fit(value, call.type());
        } catch (ArithmeticException | IllegalArgumentException failure) {
            throw new EvaluationException(failure, call.location());
        }
    }

    /** {@code arguments} has those of every input row. */
    private record Place(Partition partition, int place, List<Row> arguments) implements WindowRow {
        @Override
        public int size() {
            return partition.size();
        }

        @Override
        public int peerGroup() {
            return partition.peerGroup(place);
        }

        @Override
        public int rowsBefore() {
            return partition.rowsBefore(place);
        }

        @Override
        public int rowsThrough() {
            return partition.rowsThrough(place);
        }

        @Override
        public List<@Nullable Object> argumentsAt(int other) {
            return arguments.get(partition.row(other)).values();
        }

        @Override
        public List<List<@Nullable Object>> frame() {
            return Lists.map(partition.frame(place), row -> arguments.get(row).values());
        }
    }
}
