package com.darkcollective.relix.bench.views;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Optimizes one query of a star schema in each iteration, taking the trials in turn. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class ViewsBenchmark {
    private List<Supplier<Object>> trials = List.of();
    private int current = -1;

    @Setup(Level.Trial)
    public void prepare() {
        trials = ViewsSection.trials();
    }

    @Setup(Level.Iteration)
    public void nextTrial() {
        current = (current + 1) % trials.size();
    }

    @Benchmark
    public Object optimize() {
        return trials.get(current).get();
    }
}
