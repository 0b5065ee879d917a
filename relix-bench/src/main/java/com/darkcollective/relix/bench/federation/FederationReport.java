package com.darkcollective.relix.bench.federation;

import com.darkcollective.relix.bench.report.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Rows fetched and time, with the optimizer and without. A total covers only the queries that finished both ways. */
record FederationReport(List<Query> queries) {
    private static final String LAYOUT = "%-12s  %10s  %9s  %6s  %8s  %11s  %6s  %8s  %s";

    record Figures(long answered, long fetched, double nanoseconds) {
        Figures plus(Figures other) {
            return new Figures(answered + other.answered, fetched + other.fetched, nanoseconds + other.nanoseconds);
        }
    }

    /** {@code named} counts the rows of the database tables that the query names. A run that failed has no figures. */
    record Query(
            String name,
            long named,
            @Nullable Figures optimized,
            @Nullable Figures plain) {
        boolean isSound() {
            return optimized != null && (plain == null || plain.answered() == optimized.answered());
        }

        String remark() {
            if (optimized == null || plain == null) {
                return "did not finish" + (optimized == null ? "" : " without the optimizer");
            }
            return isSound() ? "" : "the answers differ in size";
        }
    }

    boolean isSound() {
        return queries.stream().allMatch(Query::isSound);
    }

    String write(boolean eachQuery) {
        StringJoiner lines = new StringJoiner("\n", "\n", "\n");
        lines.add("TPC-H at scale 0.01 in PostgreSQL, DuckDB, SQLite and Parquet: rows fetched, and time");
        lines.add(line(List.of(
                FederationSection.LABEL,
                "table rows",
                "optimized",
                "share",
                "time",
                "unoptimized",
                "share",
                "time",
                "")));
        queries.stream()
                .filter(query -> eachQuery || !query.remark().isEmpty())
                .forEach(query -> lines.add(line(query)));
        total().ifPresent(total -> lines.add(line(total)));
        return lines.toString();
    }

    private Optional<Query> total() {
        List<Query> whole =
                queries.stream().filter(query -> query.remark().isEmpty()).toList();
        return whole.isEmpty()
                ? Optional.empty()
                : Optional.of(new Query(
                        "total of " + whole.size(),
                        whole.stream().mapToLong(Query::named).sum(),
                        whole.stream()
                                .map(query -> Objects.requireNonNull(query.optimized()))
                                .reduce(Figures::plus)
                                .orElseThrow(),
                        whole.stream()
                                .map(query -> Objects.requireNonNull(query.plain()))
                                .reduce(Figures::plus)
                                .orElseThrow()));
    }

    private static String line(Query query) {
        List<String> cells = new ArrayList<>(List.of(query.name(), count(query.named())));
        cells.addAll(cells(query.optimized(), query.named()));
        cells.addAll(cells(query.plain(), query.named()));
        cells.add(query.remark());
        return line(cells);
    }

    private static String line(List<String> cells) {
        return LAYOUT.formatted(cells.toArray()).stripTrailing();
    }

    private static List<String> cells(@Nullable Figures figures, long named) {
        return figures == null
                ? List.of("", "", "")
                : List.of(
                        count(figures.fetched()),
                        String.format(Locale.ROOT, "%.1f%%", 100.0 * figures.fetched() / named),
                        Units.time(figures.nanoseconds()));
    }

    private static String count(long rows) {
        return String.format(Locale.ROOT, "%,d", rows);
    }
}
