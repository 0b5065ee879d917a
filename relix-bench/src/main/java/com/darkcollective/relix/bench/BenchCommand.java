package com.darkcollective.relix.bench;

import com.darkcollective.relix.bench.federation.FederationSection;
import com.darkcollective.relix.bench.measure.Effort;
import com.darkcollective.relix.bench.measure.Measurer;
import com.darkcollective.relix.bench.report.JsonReport;
import com.darkcollective.relix.bench.report.Outcome;
import com.darkcollective.relix.bench.report.Results;
import com.darkcollective.relix.bench.report.TableReport;
import com.darkcollective.relix.bench.side.Side;
import com.darkcollective.relix.bench.workload.Corpus;
import com.darkcollective.relix.bench.workload.Workload;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** What {@code relix-bench/run} starts. The table goes to standard output, and progress to standard error. */
@Command(
        name = "relix-bench/run",
        sortOptions = false,
        description =
                "Times relix and its peers on real queries and on large plans, and runs TPC-H across four sources.",
        footer = {
            "",
            "The queries are read from $RELIX_CORPUS, or else from ../shared/corpus.",
            "Exit status: 0 done, 1 relix failed a case or left work undone, 2 bad usage."
        })
public final class BenchCommand implements Callable<Integer> {
    @Option(
            names = "--quick",
            description = "Take a few minutes, and skip any size at which a peer needs over a second.")
    boolean quick;

    @Option(
            names = "--json",
            paramLabel = "FILE",
            description = "Also write the ratios and the growth figures to FILE.")
    @Nullable
    Path json;

    @Option(names = "--only", paramLabel = "WORKLOAD", split = ",", description = "Run just these workloads.")
    List<String> only = new ArrayList<>();

    @Option(names = "--no-peers", description = "Time relix alone.")
    boolean noPeers;

    @Option(names = "--each-query", description = "Give every query a row.")
    boolean eachQuery;

    @Option(names = "--smoke", description = "Only show that the harness works. The figures mean nothing.")
    boolean smoke;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this text.")
    boolean help;

    private final Path corpus;
    private final CommandLine commandLine;

    BenchCommand(Path corpus) {
        this.corpus = corpus;
        this.commandLine = new CommandLine(this);
    }

    public static void main(String[] arguments) {
        System.exit(new BenchCommand(Corpus.defaultFolder()).commandLine().execute(arguments));
    }

    CommandLine commandLine() {
        return commandLine;
    }

    @Override
    public Integer call() throws IOException, InterruptedException, RunnerException {
        List<Workload> workloads = chosenWorkloads();
        writeJson(List.of()); // A path that cannot be written is better found now than after the run.
        List<Results> all = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        for (Workload workload : workloads) {
            if (workload.cases().isEmpty()) {
                notes.add("Skipped " + workload.label() + ": no schema and queries in "
                        + corpus.resolve(workload.label()) + ". Set RELIX_CORPUS.");
            } else {
                all.add(measure(workload));
            }
        }
        if (smoke) {
            notes.add("This was a smoke run: the figures mean nothing.");
        }
        PrintWriter out = commandLine.getOut();
        if (!all.isEmpty()) {
            out.print(TableReport.write(all, eachQuery));
        }
        out.flush();
        writeJson(all);
        boolean sound = all.stream().allMatch(Results::isSound);
        if (only.isEmpty() || only.contains(FederationSection.LABEL)) {
            sound &= new FederationSection(effort(), corpus, eachQuery).run(out, commandLine.getErr());
        }
        notes.forEach(out::println);
        out.flush();
        return sound ? 0 : 1;
    }

    private List<Workload> chosenWorkloads() {
        List<Workload> all = Workload.all(corpus);
        List<String> labels = Stream.concat(all.stream().map(Workload::label), Stream.of(FederationSection.LABEL))
                .toList();
        for (String label : only) {
            if (!labels.contains(label)) {
                throw new ParameterException(
                        commandLine,
                        "Unknown workload '" + label + "'. Choose from " + String.join(", ", labels) + ".");
            }
        }
        return all.stream()
                .filter(each -> only.isEmpty() || only.contains(each.label()))
                .toList();
    }

    private Results measure(Workload workload) throws IOException, InterruptedException {
        Measurer measurer = new Measurer(effort(), corpus);
        Map<Side, Map<String, Outcome>> sides = new EnumMap<>(Side.class);
        for (Side side : noPeers ? List.of(Side.RELIX) : List.of(Side.values())) {
            commandLine.getErr().println("Measuring " + side.label() + " on " + workload.label());
            sides.put(side, measurer.measure(side, workload));
        }
        return new Results(workload, sides);
    }

    private Effort effort() {
        if (smoke) {
            return Effort.SMOKE;
        }
        return quick ? Effort.QUICK : Effort.FULL;
    }

    private void writeJson(List<Results> all) {
        if (json == null) {
            return;
        }
        try {
            Files.writeString(json, JsonReport.write(all));
        } catch (IOException e) {
            throw new ParameterException(commandLine, "Cannot write " + json + ".", e);
        }
    }
}
