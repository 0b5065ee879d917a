package com.darkcollective.relix.bench.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Writes the figures that have no peer. */
public final class SectionReport {
    private SectionReport() {}

    public static String phases(List<Phases> all) {
        List<String> header = new ArrayList<>(List.of("share of the time"));
        header.addAll(all.get(0).steps().keySet());
        header.addAll(List.of("all", "floor", "over the floor"));
        List<List<String>> rows = new ArrayList<>(List.of(header));
        for (Phases phases : all) {
            double total = phases.steps().values().stream()
                    .mapToDouble(Double::doubleValue)
                    .sum();
            List<String> row = new ArrayList<>(List.of(phases.workload()));
            phases.steps().values().forEach(time -> row.add(String.format(Locale.ROOT, "%.1f%%", 100 * time / total)));
            row.addAll(List.of(Units.time(total), Units.time(phases.floor()), Units.ratio(total / phases.floor())));
            rows.add(row);
        }
        return Columns.align(rows, Set.of(0));
    }

    public static String threads(Scaling scaling) {
        return Columns.align(
                List.of(
                        List.of("two threads against one", "work done", "spread"),
                        row(scaling.workload() + ", sharing optimizer, schema and trees", scaling.shared()),
                        row(scaling.workload() + ", sharing nothing", scaling.separate()),
                        row("a loop that only allocates", scaling.loop()),
                        row("sharing against sharing nothing", scaling.relative())),
                Set.of(0, 2));
    }

    private static List<String> row(String work, Spread ratio) {
        return List.of(work, Units.ratio(ratio.median()), ratio.range());
    }

    public static String startup(Startup startup) {
        return "./relix optimize on " + startup.query() + ": " + Units.time(startup.nanoseconds()) + ", "
                + Units.ratio(startup.ratio().median()) + " java -version ("
                + startup.ratio().range() + ").\n";
    }
}
