package com.darkcollective.relix.bench.measure;

import com.darkcollective.relix.bench.report.Spread;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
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

    /** The median nanoseconds of each trial. */
    public static List<Double> trials(
            Class<? extends TrialsInTurn> benchmark, Effort effort, int trials, Map<String, String> parameters)
            throws RunnerException {
        boolean full = effort == Effort.FULL, smoke = effort == Effort.SMOKE;
        TimeValue turn = TimeValue.milliseconds(smoke ? 1 : full ? 300 : 50);
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(Pattern.quote(benchmark.getName()))
                .forks(1)
                .jvmArgs(Fork.FLAGS.toArray(String[]::new))
                .syncIterations(false)
                .warmupIterations(smoke ? 0 : 8 * trials)
                .warmupTime(turn)
                .measurementIterations((smoke ? 1 : full ? 7 : 3) * trials)
                .measurementTime(turn);
        parameters.forEach(options::param);
        return medians(
                iterations(options).stream()
                        .map(iteration -> iteration.getPrimaryResult().getScore())
                        .toList(),
                trials);
    }

    /** Iteration {@code i} timed trial {@code i % trials}. */
    static List<Double> medians(List<Double> iterations, int trials) {
        return IntStream.range(0, trials)
                .mapToObj(first -> Spread.of(IntStream.iterate(first, i -> i < iterations.size(), i -> i + trials)
                                .mapToDouble(iterations::get))
                        .median())
                .toList();
    }
}
