package com.darkcollective.relix.engine;

import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.engine.catalog.Premises;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.engine.local.LocalTable;
import com.darkcollective.relix.engine.plan.KeyFilter;
import com.darkcollective.relix.engine.plan.ParquetReads;
import com.darkcollective.relix.engine.plan.Schedule;
import com.darkcollective.relix.engine.run.ActiveRuns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What each source will be asked, and what the embedded DuckDB does with the answers. It can be run many times, also at once. */
public final class ExecutionPlan {
    private final Schedule schedule;
    private final Premises premises;
    private final Supplier<List<ParquetReads.Read>> parquet;
    private final ActiveRuns runs;

    ExecutionPlan(Schedule schedule, Premises premises, Supplier<List<ParquetReads.Read>> parquet, ActiveRuns runs) {
        this.premises = premises;
        this.parquet = parquet;
        this.schedule = schedule;
        this.runs = runs;
    }

    /** The statements for the databases, in the order that the estimates suggest. A run may choose another. */
    public List<PlannedFetch> fetches() {
        Database database = schedule.database();
        if (database != null) {
            return List.of(new PlannedFetch(
                    database.name().text(), schedule.sql(), null, null, schedule.estimate(), List.of(), 1, List.of()));
        }
        return schedule.steps().stream()
                .map(step -> new PlannedFetch(
                        step.fragment().origin().name().text(),
                        step.fragment().text(),
                        step.fragment().relation(),
                        step.fragment().table().name(),
                        step.estimate(),
                        Lists.map(step.filters(), KeyFilter::toString),
                        step.wave(),
                        Lists.map(step.sharesWith(), LocalTable::name)))
                .toList();
    }

    /** Each place where the query reads Parquet, except behind a security barrier that also reads other tables. */
    public List<ParquetScan> parquetScans() {
        return Lists.map(parquet.get(), read -> new ParquetScan(read, runs));
    }

    /** What the embedded DuckDB runs. Empty if one database runs the whole query. */
    public Optional<String> localSql() {
        return schedule.database() == null ? Optional.of(schedule.sql()) : Optional.empty();
    }

    /** All of that as lines of text, with the statements in the order in which they would be sent. */
    public List<String> explain() {
        List<String> lines = new ArrayList<>();
        for (ParquetScan scan : parquetScans()) {
            lines.add("");
            lines.add("From " + scan.source() + ", " + scan.table() + " in place: " + about(scan.estimatedRows()));
        }
        List<PlannedFetch> fetches = fetches();
        for (PlannedFetch fetch : fetches) {
            String wave = fetches.size() > 1 ? ", in wave " + fetch.wave() : "";
            String table = fetch.table().map(name -> ", as " + name).orElse("");
            add("From " + fetch.source() + table + wave + ": " + about(fetch.estimatedRows()), fetch.sql(), lines);
            fetch.keyFilters().forEach(filter -> lines.add("  -- key filter: " + filter));
            if (!fetch.sharedWith().isEmpty()) {
                lines.add("  -- in one statement with " + String.join(", ", fetch.sharedWith()));
            }
        }
        localSql().ifPresent(sql -> add("In embedded DuckDB", sql, lines));
        return List.copyOf(lines.subList(1, lines.size()));
    }

    private static String about(long rows) {
        return "about " + rows + (rows == 1 ? " row" : " rows");
    }

    private static void add(String heading, String sql, List<String> lines) {
        lines.add("");
        lines.add(heading);
        Arrays.stream(sql.split("\n", -1)).forEach(line -> lines.add("  " + line));
    }

    /**
     * Runs the query with no limits. The result holds its connections until it is closed, or read to its end.
     *
     * @throws SourceException if a source or DuckDB fails
     */
    public Result run() {
        return run((source, rows) -> {});
    }

    /** Runs the query, and reports how its fetches go. */
    public Result run(ProgressListener progress) {
        return query(Limits.none()).run(progress);
    }

    /** A run that has not begun, and can be cancelled alone. */
    public Query query(Limits limits) {
        return new Query(schedule, premises, runs.newRun(limits));
    }
}
