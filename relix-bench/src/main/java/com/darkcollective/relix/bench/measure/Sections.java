package com.darkcollective.relix.bench.measure;

import com.darkcollective.relix.bench.report.Cost;
import com.darkcollective.relix.bench.report.Phases;
import com.darkcollective.relix.bench.report.Startup;
import com.darkcollective.relix.bench.workload.Corpus;
import com.darkcollective.relix.optimizer.Phase;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** The measurements that have no peer. Each figure is a median over JMH's iterations. */
public final class Sections {
    private Sections() {}

    public static Phases phases(Corpus queries, Effort effort, Path folder) throws RunnerException {
        List<IterationResult> iterations = Jmh.iterations(onCorpus("phases", queries, effort, folder));
        Map<String, Double> steps = new LinkedHashMap<>();
        steps.put("bind", perQuery(iterations, "bind"));
        for (Phase phase : Phase.values()) {
            String name = phase.name().toLowerCase(Locale.ROOT);
            steps.put(name, perQuery(iterations, name));
        }
        return new Phases(steps, perQuery(iterations, "floor"));
    }

    /** Queries a second, over all the threads. */
    public static double throughput(Corpus queries, int threads, Effort effort, Path folder) throws RunnerException {
        return score(onCorpus("optimize", queries, effort, folder).threads(threads))
                * queries.cases().size();
    }

    /** Times the launcher on the corpus's first query. The warm-up runs let it build what it needs. */
    public static Startup startup(Corpus queries, Effort effort) throws RunnerException {
        String name = queries.cases().get(0);
        double command = process(
                effort,
                Path.of(System.getProperty("relix.root", "."), "relix").toString(),
                "optimize",
                "--schema",
                queries.schemaFile().toString(),
                "--from",
                queries.dialect().name().toLowerCase(Locale.ROOT),
                queries.queryFile(name).toString());
        double bare = process(
                effort, Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-version");
        return new Startup(queries.label() + " " + name, command, bare);
    }

    private static double process(Effort effort, String... words) throws RunnerException {
        return score(new OptionsBuilder()
                .include(Pattern.quote(ProcessBenchmark.class.getName()))
                .param("command", String.join("\n", words))
                .forks(1)
                .warmupIterations(3)
                .measurementIterations(effort == Effort.SMOKE ? 1 : 11));
    }

    private static ChainedOptionsBuilder onCorpus(String method, Corpus queries, Effort effort, Path folder) {
        return Jmh.timed(CorpusBenchmark.class.getName() + "." + method, effort.corpusSchedule(), 1)
                .param("workload", queries.label())
                .param("corpus", folder.toString());
    }

    private static double score(ChainedOptionsBuilder options) throws RunnerException {
        return median(
                Jmh.iterations(options),
                iteration -> iteration.getPrimaryResult().getScore());
    }

    private static double perQuery(List<IterationResult> iterations, String step) {
        return median(iterations, iteration -> counter(iteration, step) / counter(iteration, "queries"));
    }

    private static double counter(IterationResult iteration, String name) {
        return Objects.requireNonNull(iteration.getSecondaryResults().get(name), name)
                .getScore();
    }

    /** The number of iterations is odd. */
    private static double median(List<IterationResult> iterations, ToDoubleFunction<IterationResult> measure) {
        return iterations.stream().mapToDouble(measure).sorted().toArray()[iterations.size() / 2];
    }

    /** The median nanoseconds of each trial of a benchmark that takes its trials in turn, one to an iteration. */
    public static List<Double> searches(Class<?> benchmark, Effort effort, int trials, Map<String, String> parameters)
            throws RunnerException {
        ChainedOptionsBuilder options =
                Jmh.timed(benchmark.getName(), effort.searchSchedule(), trials).syncIterations(false);
        parameters.forEach(options::param);
        List<Cost> iterations =
                Jmh.iterations(options).stream().map(Timing::cost).toList();
        return Timing.medians(iterations, trials).stream()
                .map(Cost::nanoseconds)
                .toList();
    }
}
