package com.darkcollective.relix.bench.measure;

import com.darkcollective.relix.bench.report.Scaling;
import com.darkcollective.relix.bench.report.Spread;
import com.darkcollective.relix.bench.workload.Problem;
import com.darkcollective.relix.bench.workload.Workload;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;

/** What a second thread adds when the two share an optimizer, beside what it adds to work that shares nothing. */
public final class ThreadScaling {
    private enum Work {
        ALONE,
        /** Two threads, with one optimizer, one schema and the same trees. */
        SHARED,
        /** Two threads, each with its own. */
        SEPARATE,
        /** Only allocates, and so shows what the machine and the collector allow. */
        LOOP,
        TWO_LOOPS
    }

    private record Link(int value, Object next) {}

    private ThreadScaling() {}

    /**
     * One thread warms up, which leaves a core to the compiler. Until code is fully compiled it counts its branches in
     * memory that all threads write, and a second thread would take the core that compiles it.
     */
    public static Scaling measure(Workload queries, Effort effort, Path folder) throws InterruptedException {
        Effort.Schedule schedule = effort.corpusSchedule();
        try (Fork fork = new Fork(ThreadScaling.class, queries.label(), folder.toString())) {
            fork.ask(Effort.PATIENCE, Work.LOOP, schedule.turn().multipliedBy(3).toNanos());
            fork.ask(Effort.PATIENCE, Work.ALONE, schedule.warmUp().toNanos());
            List<Map<Work, Double>> rounds = new ArrayList<>();
            List<Work> order = new ArrayList<>(List.of(Work.values()));
            while (rounds.size() < schedule.rounds()) {
                Map<Work, Double> rates = new EnumMap<>(Work.class);
                for (Work work : order) {
                    rates.put(
                            work,
                            Double.valueOf(fork.ask(
                                    Effort.PATIENCE, work, schedule.turn().toNanos())));
                }
                rounds.add(rates);
                Collections.reverse(order);
            }
            return new Scaling(
                    queries.label(),
                    ratio(rounds, Work.SHARED, Work.ALONE),
                    ratio(rounds, Work.SEPARATE, Work.ALONE),
                    ratio(rounds, Work.TWO_LOOPS, Work.LOOP),
                    ratio(rounds, Work.SHARED, Work.SEPARATE));
        } catch (Fork.Failure e) {
            throw new IllegalStateException(e);
        }
    }

    private static Spread ratio(List<Map<Work, Double>> rounds, Work work, Work base) {
        return Spread.of(rounds.stream()
                .mapToDouble(
                        rates -> Objects.requireNonNull(rates.get(work)) / Objects.requireNonNull(rates.get(base))));
    }

    public static void main(String[] arguments) throws IOException {
        Supplier<Object> first = pass(arguments[0], Path.of(arguments[1]));
        Supplier<Object> second = pass(arguments[0], Path.of(arguments[1]));
        Supplier<Object> loop = ThreadScaling::allocate;
        ExecutorService threads = Executors.newFixedThreadPool(2);
        Fork.serve(request -> rate(
                threads,
                switch (Work.valueOf(request.get(0))) {
                    case ALONE -> List.of(first);
                    case SHARED -> List.of(first, first);
                    case SEPARATE -> List.of(first, second);
                    case LOOP -> List.of(loop);
                    case TWO_LOOPS -> List.of(loop, loop);
                },
                Long.parseLong(request.get(1))));
        threads.shutdown();
    }

    /** Optimizes every query, with an optimizer, a schema and trees that are made for it. */
    private static Supplier<Object> pass(String label, Path folder) {
        List<Problem> problems = Workload.named(label, folder).orElseThrow().problems();
        QueryOptimizer optimizer = QueryOptimizer.standard().without();
        return () -> problems.stream()
                .map(problem -> optimizer.optimize(problem.query(), problem.symbols()))
                .toList();
    }

    private static Object allocate() {
        Object list = "";
        for (int i = 0; i < 10_000; i++) {
            list = new Link(i, list);
        }
        return list;
    }

    /** Calls a nanosecond, over all the threads. */
    private static double rate(ExecutorService threads, List<Supplier<Object>> work, long nanoseconds)
            throws InterruptedException, ExecutionException {
        long start = System.nanoTime();
        List<Callable<Double>> turns = work.stream()
                .<Callable<Double>>map(each -> () -> rate(each, start, nanoseconds))
                .toList();
        double total = 0;
        for (Future<Double> turn : threads.invokeAll(turns)) {
            total += turn.get();
        }
        return total;
    }

    private static double rate(Supplier<Object> work, long start, long nanoseconds) {
        Object[] latest = new Object[1];
        SideFork.sink = latest; // The results escape, but not through memory that both threads write.
        long elapsed;
        double calls = 0;
        do {
            latest[0] = work.get();
            calls++;
            elapsed = System.nanoTime() - start;
        } while (elapsed < nanoseconds);
        return calls / elapsed;
    }
}
