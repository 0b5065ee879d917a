package com.darkcollective.relix.bench.measure;

import com.darkcollective.relix.bench.report.Outcome;
import com.darkcollective.relix.bench.report.Results;
import com.darkcollective.relix.bench.side.Side;
import com.darkcollective.relix.bench.workload.DefaultPipeline;
import com.darkcollective.relix.bench.workload.Shape;
import com.darkcollective.relix.bench.workload.Workload;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Times the sides by turns on each case, so that a change in the machine's speed meets them all. */
public record Measurer(Effort effort, Path corpus, PrintWriter progress) {
    /** Short, so that a compiler profiles many queries before it compiles, and drops none of its queue for lack of calls. */
    private static final Duration WARMING_TURN = Duration.ofNanos(400_000);

    /** The workload's results, and then those of its default pipeline, if that is not what it times already. */
    public List<Results> measure(Workload workload, List<Side> peers) throws InterruptedException {
        List<Workload> variants =
                workload.isLikeForLike() ? List.of(workload, new DefaultPipeline(workload)) : List.of(workload);
        Map<Side, Contender> contenders = new EnumMap<>(Side.class);
        try {
            contenders.put(Side.RELIX, new Contender(Side.RELIX, variants, effort, corpus));
            peers.forEach(peer -> contenders.put(peer, new Contender(peer, List.of(workload), effort, corpus)));
            alternate(new ArrayList<>(contenders.values()), workload);
        } finally {
            contenders.values().forEach(Contender::close);
        }
        List<Results> results = new ArrayList<>();
        for (Workload variant : variants) {
            Map<Side, Map<String, Outcome>> sides = new EnumMap<>(Side.class);
            contenders.forEach(
                    (side, contender) -> sides.put(side, contender.outcomes(side.isPeer() ? workload : variant)));
            if (variant.isLikeForLike()) {
                sides.remove(Side.CATALYST); // It runs all its rules, so it is compared with all of ours.
            }
            results.add(new Results(variant, sides));
        }
        return results;
    }

    private void alternate(List<Contender> contenders, Workload workload) throws InterruptedException {
        Effort.Schedule schedule = effort.schedule(workload);
        for (Contender contender : contenders) {
            contender.check();
        }
        List<String> cases = workload.cases();
        if (workload instanceof Shape) {
            // By turns, a peer's long calls would leave relix none of the time.
            for (Contender contender : contenders) {
                warmUp(List.of(contender), cases, schedule);
            }
        } else {
            warmUp(contenders, cases, schedule);
        }
        time(contenders, cases, schedule);
    }

    private static void warmUp(List<Contender> contenders, List<String> cases, Effort.Schedule schedule)
            throws InterruptedException {
        long end = System.nanoTime() + schedule.warmUp().toNanos();
        for (int pass = 0; pass < schedule.passes() || end - System.nanoTime() > 0; pass++) {
            if (contenders.stream().noneMatch(Contender::hasCasesLeft)) {
                return;
            }
            round(contenders, cases, WARMING_TURN);
        }
        contenders.forEach(Contender::forgetRounds);
    }

    private void time(List<Contender> contenders, List<String> cases, Effort.Schedule schedule)
            throws InterruptedException {
        double[] compiling = new double[contenders.size()];
        for (int i = 0; i < compiling.length; i++) {
            compiling[i] = contenders.get(i).compilingMillis();
        }
        long start = System.nanoTime();
        List<Contender> order = new ArrayList<>(contenders);
        for (int round = 0; round < schedule.rounds(); round++) {
            round(order, cases, schedule.turn());
            Collections.reverse(order);
        }
        double millis = (double) (System.nanoTime() - start) / 1e6;
        for (int i = 0; i < compiling.length; i++) {
            Contender contender = contenders.get(i);
            progress.printf(
                    Locale.ROOT,
                    "  %s's JVM was compiling for %.0f%% of the rounds%n",
                    contender.side().label(),
                    100 * (contender.compilingMillis() - compiling[i]) / millis);
        }
    }

    private static void round(List<Contender> contenders, List<String> cases, Duration turn)
            throws InterruptedException {
        for (String name : cases) {
            for (Contender contender : contenders) {
                contender.takeTurn(name, turn);
            }
        }
    }
}
