package com.darkcollective.relix.bench.measure;

import java.util.List;
import java.util.regex.Pattern;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** What every run of JMH has in common. */
public final class Jmh {
    private Jmh() {}

    /** Runs one benchmark in silence, and gives its measured iterations in order. */
    public static List<IterationResult> iterations(ChainedOptionsBuilder options) throws RunnerException {
        Runner runner = new Runner(
                options.shouldFailOnError(true).verbosity(VerboseMode.SILENT).build());
        return runner.runSingle().getBenchmarkResults().stream()
                .flatMap(fork -> fork.getIterationResults().stream())
                .toList();
    }

    /** One fork with the flags of every timed JVM, in which each round of the schedule has so many iterations. */
    static ChainedOptionsBuilder timed(String benchmark, Effort.Schedule schedule, int iterationsInARound) {
        TimeValue iteration = TimeValue.milliseconds(schedule.iterationMillis());
        return new OptionsBuilder()
                .include(Pattern.quote(benchmark))
                .forks(1)
                .jvmArgs(Assignment.JVM_FLAGS.toArray(String[]::new))
                .jvmArgsAppend("-XX:+AlwaysPreTouch")
                .warmupIterations(schedule.warmUpRounds() * iterationsInARound)
                .warmupTime(iteration)
                .measurementIterations(schedule.rounds() * iterationsInARound)
                .measurementTime(iteration);
    }
}
