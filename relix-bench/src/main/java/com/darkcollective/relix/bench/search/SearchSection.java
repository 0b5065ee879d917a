package com.darkcollective.relix.bench.search;

import com.darkcollective.relix.bench.measure.Effort;
import com.darkcollective.relix.bench.measure.Jmh;
import com.darkcollective.relix.bench.report.Columns;
import com.darkcollective.relix.bench.report.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;

/** The time of the search for an order of joins: beside Calcite's on small graphs, and alone on large ones. */
public final class SearchSection {
    public static final String LABEL = "search";

    private SearchSection() {}

    public static String run(Effort effort, boolean withCalcite) throws RunnerException {
        List<Trial> trials = Trial.all(withCalcite);
        List<Double> medians = Jmh.trials(
                SearchBenchmark.class, effort, trials.size(), Map.of("withCalcite", String.valueOf(withCalcite)));
        List<List<String>> rows = new ArrayList<>(List.of(List.of(LABEL, "relix", "Calcite's DPhyp", "ratio")));
        List<Double> ratios = new ArrayList<>();
        for (Graph graph :
                Stream.concat(Trial.SMALL.stream(), Trial.LARGE.stream()).toList()) {
            double own = medians.get(trials.indexOf(new Trial(graph, false)));
            int peer = trials.indexOf(new Trial(graph, true));
            double peers = peer < 0 ? Double.NaN : medians.get(peer);
            rows.add(List.of(graph.label(), Units.time(own), Units.time(peers), Units.ratio(peers / own)));
            if (peer >= 0) {
                ratios.add(peers / own);
            }
        }
        ratios.stream()
                .mapToDouble(Math::log)
                .average()
                .ifPresent(mean -> rows.add(List.of("geometric mean", "", "", Units.ratio(Math.exp(mean)))));
        return Columns.align(rows, Set.of(0));
    }
}
