package com.darkcollective.relix.bench.report;

import com.darkcollective.relix.bench.side.Side;
import com.darkcollective.relix.bench.workload.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All the figures in one table, with a row for each case and peer. */
public final class TableReport {
    private static final List<String> HEADER = List.of(
            "workload",
            "case",
            "relix",
            "bytes",
            "growth",
            "peer",
            "time",
            "bytes",
            "time ratio",
            "spread",
            "bytes ratio",
            "remarks");
    private static final Set<Integer> TEXT_COLUMNS = Set.of(0, 1, 5, 9, 11);
    private static final Outcome ABSENT = new Outcome(List.of(), "");

    private final List<List<String>> rows = new ArrayList<>(List.of(HEADER));
    private final boolean eachQuery;

    private TableReport(boolean eachQuery) {
        this.eachQuery = eachQuery;
    }

    /** Unless {@code eachQuery} is set, a corpus shows its mean, its worst ratio, and the queries with remarks. */
    public static String write(List<Results> all, boolean eachQuery) {
        TableReport table = new TableReport(eachQuery);
        for (Results results : all) {
            if (results.peers().isEmpty()) {
                table.add(results, null);
            }
            results.peers().forEach(peer -> table.add(results, peer));
        }
        return Columns.align(table.rows, TEXT_COLUMNS);
    }

    private void add(Results results, @Nullable Side peer) {
        boolean shape = results.workload() instanceof Shape;
        if (!shape) {
            addSummary(results, peer);
        }
        Map<String, Outcome> peers = peer == null ? Map.of() : results.of(peer);
        results.of(Side.RELIX).forEach((name, ours) -> {
            Outcome theirs = peers.getOrDefault(name, ABSENT);
            if (shape
                    || eachQuery
                    || !ours.remark().isEmpty()
                    || !theirs.remark().isEmpty()) {
                String growth = shape && name.equals(Shape.HUGE)
                        ? results.growth()
                                .map(each -> Units.ratio(each.median()) + " (" + each.range() + ")")
                                .orElse("")
                        : "";
                addRow(results, shape ? "N = " + name : name, ours, growth, peer, theirs);
            }
        });
    }

    private void addSummary(Results results, @Nullable Side peer) {
        if (peer == null) {
            List<List<Cost>> costs = results.of(Side.RELIX).keySet().stream()
                    .flatMap(name -> results.relixRounds(name).stream())
                    .toList();
            if (!costs.isEmpty()) {
                addRow(results, meanOf(costs.size()), new Outcome(Cost.geometricMeans(costs), ""), "", null, ABSENT);
            }
            return;
        }
        Map<String, Comparison> cases = results.comparisons(peer);
        results.mean(peer).ifPresent(mean -> addComparison(results, meanOf(cases.size()), peer, mean));
        cases.entrySet().stream()
                .min(Comparator.comparingDouble(
                        entry -> entry.getValue().timeRatio().median()))
                .ifPresent(worst -> addComparison(results, "worst: " + worst.getKey(), peer, worst.getValue()));
    }

    private static String meanOf(int queries) {
        return "geomean of " + queries;
    }

    private void addComparison(Results results, String name, Side peer, Comparison costs) {
        addRow(results, name, new Outcome(costs.base(), ""), "", peer, new Outcome(costs.other(), ""));
    }

    private void addRow(
            Results results, String name, Outcome ours, String growth, @Nullable Side peer, Outcome theirs) {
        List<String> row = new ArrayList<>(List.of(results.workload().label(), name));
        row.addAll(cells(ours.cost()));
        row.add(growth);
        row.add(peer == null ? "" : peer.label());
        row.addAll(cells(theirs.cost()));
        if (ours.isComplete() && !theirs.rounds().isEmpty()) {
            Comparison both = new Comparison(ours.rounds(), theirs.rounds());
            Spread ratio = both.timeRatio();
            row.addAll(List.of(Units.ratio(ratio.median()), ratio.range(), Units.ratio(both.bytesRatio())));
        } else if (ours.isComplete() && theirs.atLeast() > 0) {
            row.addAll(List.of(
                    "over "
                            + Units.ratio(theirs.atLeast()
                                    / Cost.median(ours.rounds()).nanoseconds()),
                    "",
                    ""));
        } else {
            row.addAll(List.of("", "", ""));
        }
        row.add(Stream.concat(remark(Side.RELIX, ours), remark(peer, theirs)).collect(Collectors.joining("; ")));
        rows.add(row);
    }

    private static List<String> cells(@Nullable Cost cost) {
        return cost == null ? List.of("", "") : List.of(Units.time(cost.nanoseconds()), Units.bytes(cost.bytes()));
    }

    private static Stream<String> remark(@Nullable Side side, Outcome outcome) {
        return side == null || outcome.remark().isEmpty()
                ? Stream.empty()
                : Stream.of(side.label() + (outcome.cost() == null ? ": " : " stopped early: ") + outcome.remark());
    }
}
