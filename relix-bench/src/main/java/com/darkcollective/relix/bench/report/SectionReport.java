package com.darkcollective.relix.bench.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiConsumer;

/** Writes the figures that have no peer. */
public final class SectionReport {
    private SectionReport() {}

    public static String phases(String workload, Phases phases) {
        double total = phases.steps().values().stream()
                .mapToDouble(Double::doubleValue)
                .sum();
        List<List<String>> rows = new ArrayList<>(List.of(List.of(workload + " phase", "mean time", "share")));
        BiConsumer<String, Double> add = (step, time) ->
                rows.add(List.of(step, Units.time(time), String.format(Locale.ROOT, "%.1f%%", 100 * time / total)));
        phases.steps().forEach(add);
        add.accept("all", total);
        return Columns.align(rows, Set.of(0)) + "The floor, one visit-and-copy: " + Units.time(phases.floor())
                + ". Binding and optimizing take " + Units.ratio(total / phases.floor()) + " that.\n";
    }

    public static String threads(String workload, double one, double two) {
        return String.format(
                Locale.ROOT,
                "Queries a second on %s: %,.0f with one thread, %,.0f with two (%s).\n",
                workload,
                one,
                two,
                Units.ratio(two / one));
    }

    public static String startup(Startup startup) {
        return "./relix optimize on " + startup.query() + ": " + Units.time(startup.command()) + ", against "
                + Units.time(startup.bareJava()) + " for java -version (" + Units.ratio(startup.ratio()) + ").\n";
    }
}
