package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.sql.text.Fragment;
import java.util.List;

/** Builds the aggregates that SQLite lacks from those that it has. */
final class SqliteAggregates {
    private SqliteAggregates() {}

    static Fragment write(Sqlite sqlite, WrittenAggregate aggregate) {
        AggregateCall call = aggregate.call();
        if (call.isDistinct() && (aggregate.over() != null || call.arguments().size() > 1)) {
            throw sqlite.unsupported(
                    "this " + call.name() + "(DISTINCT …)",
                    "it takes DISTINCT only in a plain aggregate of one argument",
                    call);
        }
        List<Fragment> arguments = aggregate.arguments();
        return switch (call.name().folded()) {
            case "bool_and" -> aggregate.as("MIN", arguments);
            case "bool_or" -> aggregate.as("MAX", arguments);
            case "sum" ->
                Sqlite.toScale(aggregate.as(sqlite.functionName(call.name().text()), arguments), call.type());
            case "var_pop", "var_samp", "stddev_pop", "stddev_samp" -> spread(sqlite, aggregate);
            default -> aggregate.as(sqlite.functionName(call.name().text()), arguments);
        };
    }

    private static Fragment spread(Sqlite sqlite, WrittenAggregate aggregate) {
        String function = aggregate.call().name().folded();
        if (aggregate.call().isDistinct() || aggregate.call().isVolatile()) {
            throw sqlite.unsupported(
                    "this " + aggregate.call().name(),
                    "it has no such aggregate, and sums cannot stand in here",
                    aggregate.call());
        }
        List<Fragment> value = aggregate.arguments();
        List<Fragment> sums = List.of(
                aggregate.as("SUM", List.of(Fragment.call("POWER", value.get(0), Fragment.atom("2")))),
                aggregate.as("TOTAL", value),
                aggregate.as("COUNT", value));
        String variance = "MAX({0} - POWER({1}, 2) / {2}, 0.0) / " + (function.endsWith("pop") ? "{2}" : "({2} - 1)");
        return sqlite.fill(
                (function.startsWith("stddev") ? "SQRT(" : "(") + variance + ")", sums, function, aggregate.call());
    }
}
