package com.darkcollective.relix.cli.output;

import com.darkcollective.relix.engine.ExecutionPlan;
import com.darkcollective.relix.engine.Fetch;
import com.darkcollective.relix.engine.ParquetScan;
import com.darkcollective.relix.engine.PlannedFetch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** What is asked of each source, and what it gave. */
public final class FetchReport {
    private FetchReport() {}

    /** The statements, in the order in which they would be sent. */
    public static List<String> planned(ExecutionPlan plan) {
        List<String> lines = new ArrayList<>();
        for (ParquetScan scan : plan.parquetScans()) {
            lines.add("");
            lines.add("From " + scan.source() + ", " + scan.table() + " in place: about " + rows(scan.estimatedRows()));
        }
        List<PlannedFetch> fetches = plan.fetches();
        for (PlannedFetch fetch : fetches) {
            String wave = fetches.size() > 1 ? ", in wave " + fetch.wave() : "";
            String table = fetch.table().map(name -> ", as " + name).orElse("");
            add("From " + fetch.source() + table + wave + ": about " + rows(fetch.estimatedRows()), fetch.sql(), lines);
            fetch.keyFilters().forEach(filter -> lines.add("  -- key filter: " + filter));
            if (!fetch.sharedWith().isEmpty()) {
                lines.add("  -- in one statement with " + String.join(", ", fetch.sharedWith()));
            }
        }
        plan.localSql().ifPresent(sql -> add("In embedded DuckDB", sql, lines));
        return lines;
    }

    /** A line for each fetch and each Parquet scan, with its rows beside their estimate. */
    public static List<String> counts(Traffic traffic) {
        List<List<String>> lines = new ArrayList<>();
        for (Fetch fetch : traffic.fetches()) {
            lines.add(List.of(
                    fetch.source(),
                    rows(fetch.rows()),
                    fetch.time().toMillis() + " ms",
                    "estimated " + fetch.estimatedRows(),
                    String.join(", ", fetch.tables())));
        }
        for (Traffic.Counted counted : Objects.requireNonNullElse(traffic.parquet(), List.<Traffic.Counted>of())) {
            ParquetScan scan = counted.scan();
            lines.add(List.of(
                    scan.source(),
                    rows(counted.rows()),
                    "in place",
                    "estimated " + scan.estimatedRows(),
                    scan.table()));
        }
        return lines.isEmpty() ? List.of("nothing was fetched") : Aligned.lines(lines);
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
