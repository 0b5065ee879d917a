package com.darkcollective.relix.bench.federation;

import com.darkcollective.relix.bench.report.Units;
import com.darkcollective.relix.testkit.source.TpchLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Rows fetched and time, with the optimizer and without. One total covers the queries that finished both ways, and another all that finished with it, if those are more. */
record FederationReport(TpchLayout layout, List<Query> queries) {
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
        lines.add("TPC-H across sources, rows fetched and time, at " + layout);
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
                .forEach(query -> lines.add(line(query, query.remark())));
        List<Query> finished = queries.stream().filter(Query::isSound).toList();
        List<Query> bothWays =
                finished.stream().filter(query -> query.plain() != null).toList();
        if (!bothWays.isEmpty()) {
            lines.add(line(total(bothWays), ""));
        }
        if (finished.size() > bothWays.size()) {
            lines.add(line(total(finished), ""));
        }
        return lines.toString();
    }

    private static Query total(List<Query> queries) {
        return new Query(
                "total of " + queries.size(),
                queries.stream().mapToLong(Query::named).sum(),
                sum(queries, Query::optimized),
                sum(queries, Query::plain));
    }

    /** Null unless every query has such figures. */
    private static @Nullable Figures sum(List<Query> queries, Function<Query, @Nullable Figures> side) {
        Figures sum = new Figures(0, 0, 0);
        for (Query query : queries) {
            Figures figures = side.apply(query);
            if (figures == null) {
                return null;
            }
            sum = sum.plus(figures);
        }
        return sum;
    }

    private static String line(Query query, String remark) {
        List<String> cells = new ArrayList<>(List.of(query.name(), count(query.named())));
        cells.addAll(cells(query.optimized(), query.named()));
        cells.addAll(cells(query.plain(), query.named()));
        cells.add(remark);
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
