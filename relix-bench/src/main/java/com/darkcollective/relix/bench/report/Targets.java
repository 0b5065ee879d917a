package com.darkcollective.relix.bench.report;

import com.darkcollective.relix.bench.side.Side;
import com.darkcollective.relix.bench.workload.Shape;
import com.darkcollective.relix.bench.workload.SqlText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The project's targets for speed, each beside what this run measured. What it did not measure has no row. */
public final class Targets {
    private static final Map<String, Integer> MEANS = Map.of("job", 50, "tpch", 40, "tpcds", 30);
    private static final int ANY_QUERY = 10,
            BYTES = 20,
            TEXT = 20,
            SHAPE = 100,
            EASY_SHAPE = 20,
            GROWTH = 15,
            STARTUP = 8;

    /** The shapes on which Calcite is itself near linear. */
    private static final Set<Shape> EASY = Set.of(Shape.VIEW_STACK, Shape.WIDE_PREDICATE);

    private final List<List<String>> rows =
            new ArrayList<>(List.of(List.of("work", "target", "measured", "verdict", "remarks")));

    public void add(Results results) {
        String label = results.workload().label();
        if (!results.isSound()) {
            rows.add(List.of(label + ", every case done", "", "", "missed", "relix failed or left work undone"));
        }
        if (results.workload() instanceof Shape shape) {
            results.peers()
                    .forEach(peer ->
                            addShape(results, peer, peer == Side.CALCITE && EASY.contains(shape) ? EASY_SHAPE : SHAPE));
            results.growth().ifPresent(growth -> atMost(label + ", 10,000 against 1,000", GROWTH, growth));
        } else {
            results.mean(Side.CALCITE).ifPresent(mean -> addQueries(results, mean));
        }
    }

    public void add(Startup startup) {
        atMost("./relix optimize against java -version", STARTUP, startup.ratio());
    }

    /** Empty if there is no row. */
    public String write() {
        return rows.size() == 1 ? "" : Columns.align(rows, Set.of(0, 1, 3, 4));
    }

    private void addQueries(Results results, Comparison mean) {
        String label = results.workload().label();
        if (results.workload() instanceof SqlText) {
            atLeast(label + " against calcite", TEXT, mean.timeRatio(), "");
            return;
        }
        atLeast(label + " against calcite", Objects.requireNonNull(MEANS.get(label)), mean.timeRatio(), "");
        Map<String, Comparison> queries = results.comparisons(Side.CALCITE);
        Map.Entry<String, Comparison> worst = Collections.min(
                queries.entrySet(),
                Comparator.comparingDouble(entry -> entry.getValue().timeRatio()));
        long under = queries.values().stream()
                .filter(each -> each.timeRatio() < ANY_QUERY)
                .count();
        atLeast(
                label + ", any query",
                ANY_QUERY,
                worst.getValue().timeRatio(),
                "worst: " + worst.getKey() + (under > 0 ? "; " + under + " under the target" : ""));
        atLeast(label + ", fewer bytes", BYTES, mean.bytesRatio(), "");
    }

    private void addShape(Results results, Side peer, int target) {
        Outcome theirs = results.of(peer).get(Shape.LARGE);
        Cost ours = results.relixCost(Shape.LARGE).orElse(null);
        if (theirs == null || ours == null) {
            return;
        }
        String work = results.workload().label() + " at 1,000 against " + peer.label();
        if (theirs.cost() != null) {
            atLeast(
                    work,
                    target,
                    theirs.cost().nanoseconds() / ours.nanoseconds(),
                    theirs.remark().isEmpty() ? "" : "it stopped early: " + theirs.remark());
        } else if (theirs.atLeast() > 0) {
            double bound = theirs.atLeast() / ours.nanoseconds();
            rows.add(List.of(
                    work,
                    "at least " + target + "x",
                    "over " + Units.ratio(bound),
                    bound >= target ? "met" : "not shown",
                    theirs.remark()));
        } else {
            rows.add(List.of(work, "at least " + target + "x", "", "peer failed", theirs.remark()));
        }
    }

    private void atLeast(String work, int target, double ratio, String remark) {
        rows.add(List.of(
                work, "at least " + target + "x", Units.ratio(ratio), ratio >= target ? "met" : "missed", remark));
    }

    private void atMost(String work, int target, double ratio) {
        rows.add(List.of(work, "at most " + target + "x", Units.ratio(ratio), ratio <= target ? "met" : "missed", ""));
    }
}
