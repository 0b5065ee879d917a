package com.darkcollective.relix.bench.search;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Times one trial in each iteration, taking them in turn, so that the two sides alternate in one JVM. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class SearchBenchmark {
    @Param({})
    public boolean withCalcite;

    private List<Supplier<Object>> searches = List.of();
    private int current = -1;

    @Setup(Level.Trial)
    public void prepare() {
        searches = Trial.all(withCalcite).stream().map(Trial::prepare).toList();
    }

    @Setup(Level.Iteration)
    public void nextTrial() {
        current = (current + 1) % searches.size();
    }

    @Benchmark
    public Object search() {
        return searches.get(current).get();
    }
}
