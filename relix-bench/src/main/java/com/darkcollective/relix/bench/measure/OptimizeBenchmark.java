package com.darkcollective.relix.bench.measure;

import com.darkcollective.relix.bench.task.Task;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Times one case in each iteration, taking the cases in turn. One JVM thus serves a whole workload, and its compiler
 * sees the mix of queries that a server's would, not a single one to specialize on.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class OptimizeBenchmark {
    @Param({})
    public String assignment = "";

    @Param({})
    public String corpus = "";

    private final Watchdog watchdog = new Watchdog();
    private final List<Task<?>> tasks = new ArrayList<>();
    private int current = -1;

    /** JMH calls this on the measuring thread. */
    @Setup(Level.Trial)
    public void prepare(Blackhole results) {
        Assignment work = Assignment.decode(assignment, Path.of(corpus));
        for (String name : work.cases()) {
            expectProgress();
            tasks.add(work.prepare(name));
        }
        Effort.Schedule schedule = work.effort().schedule(work.side(), work.workload());
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(schedule.passMillis());
        for (int pass = 0; pass < schedule.passes() || System.nanoTime() - end < 0; pass++) {
            expectProgress();
            tasks.forEach(task -> results.consume(task.optimize()));
        }
    }

    @Setup(Level.Iteration)
    public void nextCase() {
        expectProgress();
        current = (current + 1) % tasks.size();
    }

    @Benchmark
    public Object optimize() {
        return tasks.get(current).optimize();
    }

    /** Each case has finished in time once already, so this only guards against a hang. */
    private void expectProgress() {
        watchdog.allow(Effort.PATIENCE.multipliedBy(3));
    }
}
