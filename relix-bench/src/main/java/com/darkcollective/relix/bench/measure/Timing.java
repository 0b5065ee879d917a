package com.darkcollective.relix.bench.measure;

import com.darkcollective.relix.bench.report.Cost;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;

/** Runs {@link OptimizeBenchmark} in one fork, and sorts its iterations by case. */
final class Timing {
    /** Bytes for each call, counted over all threads. */
    private static final String ALLOCATION = "gc.alloc.rate.norm";

    private Timing() {}

    /** The median cost of each of the assignment's cases, in order. */
    static List<Cost> run(Assignment assignment) throws RunnerException {
        List<Cost> iterations =
                Jmh.iterations(options(assignment)).stream().map(Timing::cost).toList();
        return medians(iterations, assignment.cases().size());
    }

    /** Iteration {@code i} timed case {@code i % cases}. */
    static List<Cost> medians(List<Cost> iterations, int cases) {
        return IntStream.range(0, cases)
                .mapToObj(first -> Cost.median(IntStream.iterate(first, i -> i < iterations.size(), i -> i + cases)
                        .mapToObj(iterations::get)
                        .toList()))
                .toList();
    }

    static Cost cost(IterationResult iteration) {
        Result<?> bytes = iteration.getSecondaryResults().get(ALLOCATION);
        return new Cost(iteration.getPrimaryResult().getScore(), bytes == null ? Double.NaN : bytes.getScore());
    }

    private static ChainedOptionsBuilder options(Assignment assignment) {
        Effort.Schedule schedule = assignment.effort().schedule(assignment.side(), assignment.workload());
        return Jmh.timed(
                        OptimizeBenchmark.class.getName(),
                        schedule,
                        assignment.cases().size())
                .param("assignment", assignment.encode())
                .param("corpus", assignment.corpus().toString())
                .syncIterations(false)
                .addProfiler(GCProfiler.class);
    }
}
