package com.darkcollective.relix.bench.measure;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.BoundPlan;
import com.darkcollective.relix.bench.report.Phases;
import com.darkcollective.relix.bench.report.Spread;
import com.darkcollective.relix.bench.side.relix.Floor;
import com.darkcollective.relix.bench.workload.Problem;
import com.darkcollective.relix.bench.workload.Workload;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.Phase;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.optimizer.internal.OptimizationContext;
import com.darkcollective.relix.optimizer.internal.OptimizationPipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Where the default pipeline's time goes, by a clock read after each step. */
public final class PhaseTimes {
    /** The places of the steps that follow those of the phases. */
    private static final int BIND = Phase.values().length, FLOOR = BIND + 1;

    private final OptimizationPipeline pipeline = new OptimizationPipeline(List.of());
    private final Set<OptimizationCode> everyRule = EnumSet.allOf(OptimizationCode.class);
    private final double[] steps = new double[FLOOR + 1];
    private long last;

    private PhaseTimes() {}

    /** Each figure is a median over the rounds. */
    public static List<Phases> measure(List<? extends Workload> corpora, Effort effort, Path folder)
            throws InterruptedException {
        Effort.Schedule schedule = effort.corpusSchedule();
        try (Fork fork = new Fork(PhaseTimes.class, folder.toString())) {
            long end = System.nanoTime() + schedule.warmUp().toNanos();
            while (end - System.nanoTime() > 0) {
                for (Workload queries : corpora) {
                    fork.figures(Effort.PATIENCE, queries.label(), 0);
                }
            }
            List<Phases> all = new ArrayList<>();
            for (Workload queries : corpora) {
                List<double[]> rounds = new ArrayList<>();
                while (rounds.size() < schedule.rounds()) {
                    rounds.add(fork.figures(
                            Effort.PATIENCE, queries.label(), schedule.turn().toNanos()));
                }
                Map<String, Double> steps = new LinkedHashMap<>(Map.of("bind", median(rounds, BIND)));
                for (Phase phase : Phase.values()) {
                    steps.put(phase.name().toLowerCase(Locale.ROOT), median(rounds, place(phase)));
                }
                all.add(new Phases(queries.label(), steps, median(rounds, FLOOR)));
            }
            return all;
        } catch (Fork.Failure e) {
            throw new IllegalStateException(e);
        }
    }

    private static double median(List<double[]> rounds, int step) {
        return Spread.of(rounds.stream().mapToDouble(round -> round[step])).median();
    }

    @SuppressWarnings("EnumOrdinal") // Both JVMs have the same classes.
    private static int place(Phase phase) {
        return phase.ordinal();
    }

    public static void main(String[] arguments) throws IOException {
        PhaseTimes times = new PhaseTimes();
        Map<String, List<Problem>> corpora = new HashMap<>();
        Fork.serve(request -> times.turn(
                corpora.computeIfAbsent(
                        request.get(0),
                        label -> Workload.named(label, Path.of(arguments[0]))
                                .orElseThrow()
                                .problems()),
                Long.parseLong(request.get(1))));
    }

    /** The mean nanoseconds of each step for a query. */
    private double[] turn(List<Problem> problems, long nanoseconds) {
        Arrays.fill(steps, 0);
        long end = System.nanoTime() + nanoseconds;
        int passes = 0;
        do {
            problems.forEach(this::optimize);
            passes++;
        } while (end - last > 0);
        double queries = (double) passes * problems.size();
        return Arrays.stream(steps).map(total -> total / queries).toArray();
    }

    /** Does what {@link QueryOptimizer} does, and then copies the bound plan. */
    private void optimize(Problem problem) {
        last = System.nanoTime();
        BoundPlan bound = Binder.bind(problem.query(), problem.symbols());
        ended(BIND);
        OptimizationContext context = new OptimizationContext(everyRule, problem.symbols(), bound.annotations());
        SideFork.sink = pipeline.run(bound, context, phase -> ended(place(phase)));
        SideFork.sink = Floor.copy(bound.plan());
        ended(FLOOR);
    }

    private void ended(int step) {
        long before = last;
        last = System.nanoTime();
        steps[step] += (double) (last - before);
    }
}
