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
    private static final Map<String, Integer> MEANS = Map.of("job", 70, "tpch", 50, "tpcds", 35, "job-text", 50);
    private static final int ANY_QUERY = 10,
            BYTES = 20,
            SHAPE = 100,
            EASY_SHAPE = 20,
            GROWTH = 15,
            STARTUP = 8,
            CORE_BYTES = 1_500_000;
    private static final double THREADS = 0.9;

    /** The shapes on which Calcite is itself near linear. */
    private static final Set<Shape> EASY = Set.of(Shape.VIEW_STACK, Shape.WIDE_PREDICATE);

    private final List<List<String>> rows =
            new ArrayList<>(List.of(List.of("work", "target", "measured", "spread", "verdict", "remarks")));

    public void add(Results results) {
        String label = results.workload().label();
        if (!results.isSound()) {
            rows.add(List.of(label + ", every case done", "", "", "", "missed", "relix failed or left work undone"));
        }
        if (results.workload() instanceof Shape shape) {
            results.peers()
                    .forEach(peer ->
                            addShape(results, peer, peer == Side.CALCITE && EASY.contains(shape) ? EASY_SHAPE : SHAPE));
            results.growth().ifPresent(growth -> atMost(label + ", 10,000 against 1,000", GROWTH, growth));
        } else if (MEANS.containsKey(label)) {
            results.mean(Side.CALCITE).ifPresent(mean -> addQueries(results, mean));
        }
    }

    public void add(Startup startup) {
        atMost("./relix optimize against java -version", STARTUP, startup.ratio());
        rows.add(List.of(
                "the three core jars",
                "under " + Units.bytes(CORE_BYTES),
                Units.bytes((double) startup.coreBytes()),
                "",
                verdict(startup.coreBytes() < CORE_BYTES),
                ""));
    }

    public void add(Scaling scaling) {
        atLeast("two threads, sharing against sharing nothing", THREADS, scaling.relative(), "");
    }

    /** Empty if there is no row. */
    public String write() {
        return rows.size() == 1 ? "" : Columns.align(rows, Set.of(0, 1, 3, 4, 5));
    }

    private void addQueries(Results results, Comparison mean) {
        String label = results.workload().label();
        atLeast(label + " against calcite", Objects.requireNonNull(MEANS.get(label)), mean.timeRatio(), "");
        if (results.workload() instanceof SqlText) {
            return;
        }
        Map<String, Comparison> queries = results.comparisons(Side.CALCITE);
        Map.Entry<String, Comparison> worst = Collections.min(
                queries.entrySet(),
                Comparator.comparingDouble(entry -> entry.getValue().timeRatio().median()));
        long under = queries.values().stream()
                .filter(each -> each.timeRatio().median() < ANY_QUERY)
                .count();
        atLeast(
                label + ", any query",
                ANY_QUERY,
                worst.getValue().timeRatio(),
                "worst: " + worst.getKey() + (under > 0 ? "; " + under + " under the target" : ""));
        rows.add(List.of(
                label + ", fewer bytes",
                "at least " + BYTES + "x",
                Units.ratio(mean.bytesRatio()),
                "",
                verdict(mean.bytesRatio() >= BYTES),
                ""));
    }

    private void addShape(Results results, Side peer, int target) {
        Outcome theirs = results.of(peer).get(Shape.LARGE);
        List<Cost> ours = results.relixRounds(Shape.LARGE).orElse(null);
        if (theirs == null || ours == null) {
            return;
        }
        String work = results.workload().label() + " at 1,000 against " + peer.label();
        if (!theirs.rounds().isEmpty()) {
            atLeast(
                    work,
                    target,
                    new Comparison(ours, theirs.rounds()).timeRatio(),
                    theirs.remark().isEmpty() ? "" : "it stopped early: " + theirs.remark());
        } else if (theirs.atLeast() > 0) {
            double bound = theirs.atLeast() / Cost.median(ours).nanoseconds();
            rows.add(List.of(
                    work,
                    "at least " + target + "x",
                    "over " + Units.ratio(bound),
                    "",
                    bound >= target ? "met" : "not shown",
                    theirs.remark()));
        } else {
            rows.add(List.of(work, "at least " + target + "x", "", "", "peer failed", theirs.remark()));
        }
    }

    private void atLeast(String work, Number target, Spread ratio, String remark) {
        addRow(work, "at least " + target + "x", ratio, ratio.median() >= target.doubleValue(), remark);
    }

    private void atMost(String work, int target, Spread ratio) {
        addRow(work, "at most " + target + "x", ratio, ratio.median() <= target, "");
    }

    private void addRow(String work, String target, Spread ratio, boolean met, String remark) {
        rows.add(List.of(work, target, Units.ratio(ratio.median()), ratio.range(), verdict(met), remark));
    }

    private static String verdict(boolean met) {
        return met ? "met" : "missed";
    }
}
