package com.darkcollective.relix.bench.federation;

import com.darkcollective.relix.bench.measure.Effort;
import com.darkcollective.relix.bench.measure.Jmh;
import com.darkcollective.relix.bench.workload.Workload;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.testkit.source.Folders;
import com.darkcollective.relix.testkit.source.PostgresServer;
import com.darkcollective.relix.testkit.source.SpreadTpch;
import com.darkcollective.relix.testkit.source.TpchLayout;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Loads the sources, tries each case once to count its rows, and times those that finished. */
public final class FederationSection {
    public static final String LABEL = "federation";

    private static final List<String> LAYOUTS = List.of("kind", "scattered");

    private final Effort effort;
    private final Path corpus;
    private final Path queries;
    private final boolean eachQuery;

    public FederationSection(Effort effort, Path corpus, boolean eachQuery) {
        this.effort = effort;
        this.corpus = corpus;
        this.queries = corpus.resolve("tpch").resolve("queries");
        this.eachQuery = eachQuery;
    }

    /** Prints the figures or the reason that there are none, and tells whether all was well. */
    public boolean run(PrintWriter out, PrintWriter progress) throws IOException, RunnerException {
        List<String> names = Workload.named("tpch", corpus).orElseThrow().cases();
        if (names.isEmpty()) {
            out.println("Skipped " + LABEL + ": no queries in " + queries + ". Set RELIX_CORPUS.");
            return true;
        }
        if (!PostgresServer.isInstalled()) {
            out.println("Skipped " + LABEL + ": PostgreSQL is not installed.");
            return true;
        }
        boolean sound = true;
        try (PostgresServer server = PostgresServer.start()) {
            for (String layout : LAYOUTS) {
                progress.println("Measuring relix on " + LABEL + ", " + layout);
                Path folder = Files.createTempDirectory("relix-bench");
                try {
                    SpreadTpch tpch = new SpreadTpch(TpchLayout.named(layout), server.newDatabase(), folder);
                    FederationReport report = measure(layout, tpch, names, progress);
                    out.print(report.write(eachQuery));
                    sound &= report.isSound();
                } finally {
                    Folders.delete(folder);
                }
            }
        }
        return sound;
    }

    private FederationReport measure(String layout, SpreadTpch tpch, List<String> names, PrintWriter progress)
            throws RunnerException {
        Map<String, Long> sizes = tpch.load();
        Map<Case, Case.Counts> counts = new LinkedHashMap<>();
        for (String name : names) {
            for (Case each : List.of(caseOf(name, true), caseOf(name, false))) {
                try {
                    counts.put(each, count(each, tpch));
                } catch (SourceException e) {
                    progress.println(name + (each.optimized() ? "" : " without the optimizer") + " did not finish: "
                            + e.getMessage());
                }
            }
        }
        Map<Case, Double> times = counts.isEmpty() ? Map.of() : time(List.copyOf(counts.keySet()), layout, tpch);
        Function<Case, FederationReport.@Nullable Figures> figures = each -> {
            Case.Counts rows = counts.get(each);
            return rows == null
                    ? null
                    : new FederationReport.Figures(
                            rows.answered(), rows.fetched(), Objects.requireNonNull(times.get(each)));
        };
        return new FederationReport(
                tpch.layout(),
                names.stream()
                        .map(name -> new FederationReport.Query(
                                name,
                                SpreadTpch.rowsNamed(caseOf(name, true).sql(), sizes),
                                figures.apply(caseOf(name, true)),
                                figures.apply(caseOf(name, false))))
                        .toList());
    }

    private Case caseOf(String name, boolean optimized) {
        return new Case(queries.resolve(name + ".sql"), optimized);
    }

    /** Without the optimizer a query may ask for a huge product, so it is cancelled after a while. */
    private Case.Counts count(Case each, SpreadTpch tpch) {
        int seconds = effort == Effort.FULL || each.optimized() ? 30 : 3;
        try (Federation federation = Case.open(tpch)) {
            Future<?> alarm = CompletableFuture.runAsync(
                    federation::cancel, CompletableFuture.delayedExecutor(seconds, TimeUnit.SECONDS));
            try {
                return each.run(federation);
            } finally {
                alarm.cancel(false);
            }
        }
    }

    /** The median time of each case, in nanoseconds. */
    private Map<Case, Double> time(List<Case> cases, String layout, SpreadTpch tpch) throws RunnerException {
        int rounds = effort == Effort.FULL ? 5 : 1;
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(Pattern.quote(FederationBenchmark.class.getName()))
                .param("layout", layout)
                .param("server", tpch.server())
                .param("folder", tpch.folder().toString())
                .param("queries", queries.toString())
                .param("cases", Case.encode(cases))
                .forks(1)
                .jvmArgs("-Xmx1g", "--enable-native-access=ALL-UNNAMED")
                .warmupIterations(effort == Effort.FULL ? 2 * cases.size() : 0)
                .measurementIterations(rounds * cases.size());
        double[] iterations = Jmh.iterations(options).stream()
                .mapToDouble(iteration -> iteration.getPrimaryResult().getScore())
                .toArray();
        return IntStream.range(0, cases.size())
                .boxed()
                .collect(Collectors.toMap(
                        cases::get,
                        place -> IntStream.range(0, rounds)
                                .mapToDouble(round -> iterations[round * cases.size() + place])
                                .sorted()
                                .toArray()[rounds / 2]));
    }
}
