package com.darkcollective.relix.conformance.campaign;

import com.darkcollective.relix.conformance.campaign.Ruling.Outcome;
import com.darkcollective.relix.optimizer.RuleFiring;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What a campaign of SQL has seen so far. Its threads share one. */
final class Scoreboard {
    private static final int SEEDS_TO_A_KIND = 5;

    private final Map<Route, Map<Outcome, Map<String, List<Long>>>> seeds = new EnumMap<>(Route.class);
    private final Map<String, List<Long>> rejected = new HashMap<>();
    private final Tally rules = new Tally();
    private long judged;
    private long withRows;

    synchronized void reject(long seed, String why) {
        rejected.computeIfAbsent(Ruling.of(Outcome.REFUSED, why).kind(), kind -> new ArrayList<>())
                .add(seed);
    }

    synchronized void admit(boolean hasRows) {
        judged++;
        withRows += hasRows ? 1 : 0;
    }

    /** Gives how many rulings of this kind the route has now had. */
    synchronized int add(long seed, Route route, Ruling ruling) {
        List<Long> alike = seeds.computeIfAbsent(route, key -> new EnumMap<>(Outcome.class))
                .computeIfAbsent(ruling.outcome(), key -> new HashMap<>())
                .computeIfAbsent(ruling.kind(), key -> new ArrayList<>());
        alike.add(seed);
        return alike.size();
    }

    void add(List<RuleFiring> trace) {
        rules.add(trace);
    }

    synchronized long differences() {
        return seeds.values().stream()
                .mapToLong(route -> count(route.getOrDefault(Outcome.DIFFERS, Map.of())))
                .sum();
    }

    synchronized void print(PrintWriter out) {
        rules.printRules(out);
        out.printf(Locale.ROOT, "%n%,9d  texts that PostgreSQL does not run%n", count(rejected));
        printKinds(out, rejected);
        out.printf(Locale.ROOT, "%,9d  queries judged by PostgreSQL, %,d of them with rows%n", judged, withRows);
        seeds.forEach((route, outcomes) -> {
            long all = outcomes.values().stream().mapToLong(Scoreboard::count).sum();
            out.printf(Locale.ROOT, "%n%,9d  %s%n", all, route.label);
            outcomes.forEach((outcome, kinds) -> {
                out.printf(Locale.ROOT, "%,9d  %6.2f%% %s%n", count(kinds), 100.0 * count(kinds) / all, outcome.label);
                printKinds(out, kinds);
            });
        });
        out.printf(Locale.ROOT, "%n%,9d  differences%n", differences());
    }

    private static void printKinds(PrintWriter out, Map<String, List<Long>> kinds) {
        kinds.entrySet().stream()
                .filter(kind -> !kind.getKey().isEmpty())
                .sorted((a, b) -> b.getValue().size() - a.getValue().size())
                .forEach(kind -> out.printf(
                        Locale.ROOT,
                        "%,17d  %s; seeds %s%n",
                        kind.getValue().size(),
                        kind.getKey(),
                        kind.getValue().stream().limit(SEEDS_TO_A_KIND).toList()));
    }

    private static long count(Map<String, List<Long>> kinds) {
        return kinds.values().stream().mapToLong(List::size).sum();
    }
}
