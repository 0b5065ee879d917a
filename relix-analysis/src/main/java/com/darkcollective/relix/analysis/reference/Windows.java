package com.darkcollective.relix.analysis.reference;

import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.value.UndecidedException;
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
        AggregateFunction function =
                Objects.requireNonNull(outer.run().symbols().functions().aggregate(call.name()));
        Aggregator aggregator =
                function.needsWindow() && function.implementation() == null ? null : new Aggregator(call, input, outer);
        List<Row> arguments = aggregator == null ? forEachRow(call.arguments(), input, outer) : List.of();
        List<@Nullable Object> values =
                new ArrayList<>(Row.nulls(input.rows().size()).values());
        for (Partition partition : partitions(window, input, outer)) {
            for (int place = 0; place < partition.size(); place++) {
                values.set(
                        partition.row(place),
                        aggregator == null
                                ? positional(call, partition, place, arguments)
                                : aggregator.over(partition.frame(place)));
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

    /** A function of a row's place. {@code arguments} has those of every input row. */
    private static @Nullable Object positional(
            AggregateCall call, Partition partition, int place, List<Row> arguments) {
        Row own = arguments.get(partition.row(place));
        return switch (call.name().folded()) {
            case "row_number" -> place + 1L;
            case "rank" -> partition.rowsBefore(place) + 1L;
            case "dense_rank" -> partition.peerGroup(place) + 1L;
            case "percent_rank" -> (double) partition.rowsBefore(place) / Math.max(1, partition.size() - 1);
            case "cume_dist" -> (double) partition.rowsThrough(place) / partition.size();
            case "ntile" ->
                own.get(0) instanceof Long tiles ? tile(place, partition.size(), positive(tiles, call)) : null;
            case "lag" -> neighbour(partition, place, -1, arguments);
            case "lead" -> neighbour(partition, place, 1, arguments);
            case "first_value" -> nth(partition.frame(place), 1, arguments);
            case "last_value" ->
                nth(partition.frame(place), partition.frame(place).size(), arguments);
            case "nth_value" ->
                own.get(1) instanceof Long n ? nth(partition.frame(place), positive(n, call), arguments) : null;
            default ->
                throw new EvaluationException(
                        new UndecidedException(call.name() + " has no implementation"), call.location());
        };
    }

    private static long positive(long argument, AggregateCall call) {
        if (argument < 1) {
            throw new EvaluationException(call.name() + " takes a number above zero, not " + argument, call.location());
        }
        return argument;
    }

    /** Tiles differ by at most one row, and the larger ones come first. */
    private static Object tile(int place, int rows, long tiles) {
        long small = rows / tiles;
        long rowsInLarge = (rows % tiles) * (small + 1);
        return 1 + (place < rowsInLarge ? place / (small + 1) : rows % tiles + (place - rowsInLarge) / small);
    }

    private static @Nullable Object neighbour(Partition partition, int place, int direction, List<Row> arguments) {
        Row own = arguments.get(partition.row(place));
        Object distance = own.values().size() > 1 ? own.get(1) : Long.valueOf(1);
        if (distance == null) {
            return null;
        }
        long target = place + direction * Math.max(-partition.size(), Math.min(partition.size(), (Long) distance));
        if (target >= 0 && target < partition.size()) {
            return arguments.get(partition.row((int) target)).get(0);
        }
        return own.values().size() > 2 ? own.get(2) : null;
    }

    private static @Nullable Object nth(List<Integer> frame, long n, List<Row> arguments) {
        return n < 1 || n > frame.size()
                ? null
                : arguments.get(frame.get((int) n - 1)).get(0);
    }
}
