package com.darkcollective.relix.bench.execution;

import com.darkcollective.relix.bench.execution.DriverTrial.Result;
import com.darkcollective.relix.bench.execution.DriverTrial.Rows;
import com.darkcollective.relix.bench.execution.DriverTrial.Run;
import com.darkcollective.relix.bench.report.Columns;
import com.darkcollective.relix.bench.report.Units;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The table of queries through the driver. A speedup is over the original with the plain driver. */
final class DriverReport {
    private final String setup;
    private final Map<String, Result> results = new LinkedHashMap<>();

    DriverReport(String setup) {
        this.setup = setup;
    }

    void add(String query, Result result) {
        results.put(query, result);
    }

    boolean isSound() {
        return results.values().stream().noneMatch(result -> result.rows() == Rows.DIFFERENT);
    }

    @Override
    public String toString() {
        List<List<String>> rows = new ArrayList<>(
                List.of(List.of(setup, "plain", "through relix", "speedup", "rewritten text", "speedup", "")));
        results.forEach((query, result) -> rows.add(List.of(
                query,
                time(result.plain()),
                time(result.driver()),
                speedup(List.of(result), Result::driver),
                time(result.rewritten()),
                speedup(List.of(result), Result::rewritten),
                switch (result.rows()) {
                    case SAME -> "";
                    case DIFFERENT -> "THE ROWS DIFFER";
                    case NOT_COMPARED -> "rows not compared";
                })));
        List<Result> all = List.copyOf(results.values());
        rows.add(List.of(
                "geometric mean", "", "", speedup(all, Result::driver), "", speedup(all, Result::rewritten), ""));
        return Columns.align(rows, Set.of(0, 6));
    }

    private static String time(Run run) {
        return (run.isCapped() ? "over " : "") + Units.time(run.nanoseconds());
    }

    /** A query that is capped on both sides counts as even. */
    private static String speedup(List<Result> results, Function<Result, Run> way) {
        double mean = Math.exp(results.stream()
                .mapToDouble(result -> Math.log(
                        result.plain().nanoseconds() / way.apply(result).nanoseconds()))
                .average()
                .orElseThrow());
        boolean over = results.stream()
                .anyMatch(result ->
                        result.plain().isCapped() && !way.apply(result).isCapped());
        boolean under = results.stream()
                .anyMatch(result ->
                        !result.plain().isCapped() && way.apply(result).isCapped());
        return (over == under ? "" : over ? "over " : "under ") + Units.ratio(mean);
    }
}
