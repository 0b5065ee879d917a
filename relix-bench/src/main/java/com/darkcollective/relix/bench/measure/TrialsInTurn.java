package com.darkcollective.relix.bench.measure;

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

/** A JMH benchmark that times one trial in each iteration, taking them in turn in one JVM. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public abstract class TrialsInTurn {
    private List<Supplier<Object>> trials = List.of();
    private int current = -1;

    protected abstract List<Supplier<Object>> trials();

    @Setup(Level.Trial)
    public void prepare() {
        trials = trials();
    }

    @Setup(Level.Iteration)
    public void nextTrial() {
        current = (current + 1) % trials.size();
    }

    @Benchmark
    public Object run() {
        return trials.get(current).get();
    }
}
