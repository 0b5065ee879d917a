package com.darkcollective.relix.cli.output;

import com.darkcollective.relix.engine.ExecutionPlan;
import com.darkcollective.relix.engine.Fetch;
import com.darkcollective.relix.engine.PlannedFetch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** What is asked of each source, and what it gave. */
public final class FetchReport {
    private FetchReport() {}

    /** The statements, in the order in which they would be sent. */
    public static List<String> planned(ExecutionPlan plan) {
        List<String> lines = new ArrayList<>();
        for (PlannedFetch fetch : plan.fetches()) {
            String table = fetch.table().map(name -> ", as " + name).orElse("");
            add("From " + fetch.source() + table + ": about " + rows(fetch.estimatedRows()), fetch.sql(), lines);
            fetch.keyFilters().forEach(filter -> lines.add("  -- key filter: " + filter));
        }
        plan.localSql().ifPresent(sql -> add("In embedded DuckDB", sql, lines));
        return lines;
    }

    /** The rows and time of each source, over all its fetches. */
    public static List<String> totals(List<Fetch> fetches) {
        if (fetches.isEmpty()) {
            return List.of("nothing was fetched");
        }
        List<List<String>> lines = new ArrayList<>();
        fetches.stream()
                .collect(Collectors.groupingBy(Fetch::source, LinkedHashMap::new, Collectors.toList()))
                .forEach((source, its) -> lines.add(List.of(
                        source,
                        rows(its.stream().mapToLong(Fetch::rows).sum()),
                        its.stream()
                                        .map(Fetch::time)
                                        .reduce(Duration.ZERO, Duration::plus)
                                        .toMillis() + " ms")));
        return Aligned.lines(lines);
    }

    static String rows(long count) {
        return count == 1 ? "1 row" : count + " rows";
    }

    private static void add(String heading, String sql, List<String> lines) {
        lines.add("");
        lines.add(heading);
        Arrays.stream(sql.split("\n", -1)).forEach(line -> lines.add("  " + line));
    }
}
