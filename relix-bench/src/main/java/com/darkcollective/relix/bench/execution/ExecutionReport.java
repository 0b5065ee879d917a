package com.darkcollective.relix.bench.execution;

import com.darkcollective.relix.bench.execution.Finding.Timed;
import com.darkcollective.relix.bench.report.Columns;
import com.darkcollective.relix.bench.report.Units;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the speedups: the original's CPU time over the rewrite's. What rests on a capped run is written as a bound. */
final class ExecutionReport {
    private ExecutionReport() {}

    /** A row for each query of one setup, and a pair of columns for each kind of facts. */
    static String queries(List<Scores> all) {
        List<String> header = new ArrayList<>(List.of(all.get(0).setup().toString(), "original"));
        all.forEach(scores -> header.addAll(List.of(scores.facts().toString(), "speedup")));
        header.add("remarks");
        List<List<String>> rows = new ArrayList<>(List.of(header));
        for (String name : all.get(0).findings().keySet()) {
            List<String> row = new ArrayList<>(List.of(name, ""));
            Set<String> remarks = new LinkedHashSet<>();
            for (Scores scores : all) {
                Finding finding = Objects.requireNonNull(scores.findings().get(name));
                if (finding instanceof Timed timed) {
                    row.set(1, time(timed.original()));
                    row.addAll(List.of(time(timed.rewritten()), speedup(timed)));
                } else {
                    row.addAll(List.of("", ""));
                }
                remarks.addAll(remarks(finding));
            }
            row.add(String.join("; ", remarks));
            rows.add(row);
        }
        return Columns.align(rows, Set.of(0, header.size() - 1));
    }

    private static List<String> remarks(Finding finding) {
        if (finding instanceof Finding.LeftOut leftOut) {
            return List.of("left out, as the original fails: " + leftOut.error());
        }
        if (finding instanceof Finding.Fault fault) {
            return List.of(fault.problem());
        }
        Timed timed = (Timed) finding;
        List<String> remarks = new ArrayList<>(timed.isSlower() ? List.of("slower") : List.of());
        if (!timed.compared()) {
            remarks.add("rows not compared");
        }
        return remarks;
    }

    /** The mean and the worst of each, beside the project's targets. */
    static String summary(List<Scores> all) {
        List<List<String>> rows = new ArrayList<>(
                List.of(List.of("execution", "queries", "mean speedup", "target", "worst", "verdict", "remarks")));
        for (Scores scores : all) {
            OptionalDouble least = scores.setup().leastMean(scores.facts());
            rows.add(List.of(
                    scores.label(),
                    String.valueOf(scores.names(Timed.class).size()),
                    mean(scores),
                    (least.isPresent() ? "at least " + least.getAsDouble() + "x, " : "") + "none slower",
                    scores.worst()
                            .map(worst -> speedup(worst.getValue()) + " (" + worst.getKey() + ")")
                            .orElse(""),
                    verdict(scores),
                    Stream.of(
                                    named("wrong or refused", scores.names(Finding.Fault.class)),
                                    named("slower", scores.names(Timed::isSlower)),
                                    named("both capped", scores.names(Timed::isUndecided)),
                                    named("left out", scores.names(Finding.LeftOut.class)))
                            .flatMap(Optional::stream)
                            .collect(Collectors.joining("; "))));
        }
        return Columns.align(rows, Set.of(0, 3, 4, 5, 6))
                + "A query is slower if it takes over 1.5 times the original's CPU, plus 2 ms.\n";
    }

    private static Optional<String> named(String what, List<String> names) {
        return names.isEmpty() ? Optional.empty() : Optional.of(what + ": " + String.join(" ", names));
    }

    static String verdict(Scores scores) {
        if (!scores.names(Finding.Fault.class).isEmpty()
                || !scores.names(Timed::isSlower).isEmpty()
                || scores.mean().orElse(0)
                        < scores.setup().leastMean(scores.facts()).orElse(0)) {
            return "missed";
        }
        if (scores.mean().isEmpty()) {
            return "not shown";
        }
        return scores.names(Timed::isUndecided).isEmpty() ? "met" : "met where known";
    }

    /** A capped rewrite may be any amount slower, so a mean that counts one promises nothing. */
    private static String mean(Scores scores) {
        boolean understated = !scores.names(each -> each.original().capped()).isEmpty();
        boolean overstated = !scores.names(each -> each.rewritten().capped()).isEmpty();
        String bound = understated && overstated ? "as capped, " : understated ? "over " : overstated ? "under " : "";
        return bound + Units.ratio(scores.mean().orElse(Double.NaN));
    }

    private static String speedup(Timed timed) {
        if (timed.isUndecided()) {
            return "unknown";
        }
        return (timed.original().capped() ? "over " : timed.rewritten().capped() ? "under " : "")
                + Units.ratio(timed.speedup());
    }

    private static String time(CpuTime time) {
        return (time.capped() ? "over " : "") + Units.time(time.nanoseconds());
    }

    static ObjectNode json(Scores scores) {
        ObjectNode json =
                JsonNodeFactory.instance.objectNode().put("workload", ExecutionSection.LABEL + "-" + scores.label());
        scores.mean().ifPresent(mean -> json.put("speedup", mean));
        scores.worst().ifPresent(worst -> json.put("worst", worst.getValue().speedup()));
        json.put("verdict", verdict(scores));
        scores.names(Timed::isSlower).forEach(json.putArray("slower")::add);
        scores.findings().forEach((name, finding) -> {
            ObjectNode query = json.withArrayProperty("queries").addObject().put("query", name);
            if (finding instanceof Timed timed) {
                query.put("speedup", timed.speedup())
                        .put("originalMs", timed.original().nanoseconds() / 1e6)
                        .put("originalCapped", timed.original().capped())
                        .put("rewrittenMs", timed.rewritten().nanoseconds() / 1e6)
                        .put("rewrittenCapped", timed.rewritten().capped());
            } else {
                query.put("problem", remarks(finding).get(0));
            }
        });
        return json;
    }
}
