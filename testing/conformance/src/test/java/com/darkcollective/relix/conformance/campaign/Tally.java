package com.darkcollective.relix.conformance.campaign;

import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.RuleFiring;
import java.io.PrintWriter;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What a campaign has seen so far. Its threads share one. */
final class Tally {
    enum Count {
        PLANS("random plans"),
        QUERIES("random SQL queries"),
        REFUSED("of those, refused by name"),
        SUBSETS("optimized with a random subset of the rules"),
        REWRITTEN("changed by the optimizer, and compared on the reference evaluator"),
        WITH_ROWS("of those, with rows on some database"),
        BY_CHANCE("of those, with several possible answers, whose odds were compared"),
        ON_DUCKDB("compared on DuckDB"),
        ON_POSTGRESQL("compared on PostgreSQL"),
        NOT_ON_ENGINE("not compared on an engine: the query fails, is not portable, or is refused by the writer"),

        DIFFERENCES("differences");

        final String label;

        Count(String label) {
            this.label = label;
        }
    }

    private final Map<Count, Long> counts = new EnumMap<>(Count.class);
    private final Map<String, Long> firings = new HashMap<>();
    private final Map<String, Long> plansByRule = new HashMap<>();

    synchronized void add(Count count) {
        counts.merge(count, 1L, Long::sum);
    }

    synchronized long of(Count count) {
        return counts.getOrDefault(count, 0L);
    }

    synchronized void add(List<RuleFiring> trace) {
        Set<String> seen = new HashSet<>();
        for (RuleFiring firing : trace) {
            firings.merge(firing.code(), 1L, Long::sum);
            if (seen.add(firing.code())) {
                plansByRule.merge(firing.code(), 1L, Long::sum);
            }
        }
    }

    synchronized void printRules(PrintWriter out) {
        out.printf(Locale.ROOT, "%n%-12s %11s %11s%n", "rule", "firings", "in plans");
        for (OptimizationCode code : OptimizationCode.values()) {
            out.printf(
                    Locale.ROOT,
                    "%-12s %,11d %,11d%n",
                    code,
                    firings.getOrDefault(code.id(), 0L),
                    plansByRule.getOrDefault(code.id(), 0L));
        }
    }

    synchronized void print(PrintWriter out) {
        printRules(out);
        out.println();
        for (Count count : Count.values()) {
            out.printf(Locale.ROOT, "%,11d  %s%n", of(count), count.label);
        }
    }
}
