package com.darkcollective.relix.bench;

import com.darkcollective.relix.bench.execution.DriverSection;
import com.darkcollective.relix.bench.execution.ExecutionSection;
import com.darkcollective.relix.bench.federation.FederationSection;
import com.darkcollective.relix.bench.measure.Effort;
import com.darkcollective.relix.bench.measure.Launches;
import com.darkcollective.relix.bench.measure.Measurer;
import com.darkcollective.relix.bench.measure.PhaseTimes;
import com.darkcollective.relix.bench.measure.ThreadScaling;
import com.darkcollective.relix.bench.report.Chart;
import com.darkcollective.relix.bench.report.JsonReport;
import com.darkcollective.relix.bench.report.Results;
import com.darkcollective.relix.bench.report.Scaling;
import com.darkcollective.relix.bench.report.SectionReport;
import com.darkcollective.relix.bench.report.Startup;
import com.darkcollective.relix.bench.report.TableReport;
import com.darkcollective.relix.bench.report.Targets;
import com.darkcollective.relix.bench.search.SearchSection;
import com.darkcollective.relix.bench.side.Side;
import com.darkcollective.relix.bench.views.ViewsSection;
import com.darkcollective.relix.bench.workload.Corpus;
import com.darkcollective.relix.bench.workload.SqlText;
import com.darkcollective.relix.bench.workload.Workload;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** What {@code relix-bench/run} starts. The table goes to standard output, and progress to standard error. */
@Command(
        name = "relix-bench/run",
        sortOptions = false,
        description =
                "Times relix and its peers on real queries and on large plans, runs TPC-H across four sources, and times queries on real engines before and after relix.",
        footer = {
            "",
            "The queries are read from $RELIX_CORPUS, or else from ../shared/corpus.",
            "Exit status: 0 done, 1 relix failed a case or left work undone, 2 bad usage."
        })
public final class BenchCommand implements Callable<Integer> {
    @Option(
            names = "--quick",
            description =
                    "Take about five minutes: leave out federation, execution, driver, Catalyst, and any size at which Calcite needs over a second.")
    boolean quick;

    @Option(names = "--catalyst", description = "Measure Catalyst even in a quick run.")
    boolean catalyst;

    @Option(names = "--chart", paramLabel = "FILE", description = "Also draw the figures in FILE, as SVG.")
    @Nullable
    Path chart;

    @Option(
            names = "--json",
            paramLabel = "FILE",
            description = "Also write the ratios and the growth figures to FILE.")
    @Nullable
    Path json;

    @Option(
            names = "--only",
            paramLabel = "WORKLOAD",
            split = ",",
            description =
                    "Run just these workloads, or the sections text, phases, threads, startup, search, views, federation, execution and driver.")
    List<String> only = new ArrayList<>();

    @Option(names = "--no-peers", description = "Time relix alone.")
    boolean noPeers;

    @Option(names = "--each-query", description = "Give every query a row.")
    boolean eachQuery;

    @Option(names = "--smoke", description = "Only show that the harness works. The figures mean nothing.")
    boolean smoke;

    @Mixin
    ExecutionSection execution = new ExecutionSection();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this text.")
    boolean help;

    private static final String TEXT = "text", PHASES = "phases", THREADS = "threads", STARTUP = "startup";

    private final List<Results> results = new ArrayList<>();
    private final List<ObjectNode> sectionFigures = new ArrayList<>();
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
    public Integer call() throws IOException, InterruptedException, RunnerException, SQLException {
        checkChoices();
        writeFiles(); // A path that cannot be written is better found now than after the run.
        List<Workload> workloads = present(Workload.all(corpus).stream()
                .filter(each -> wants(each.label()))
                .toList());
        for (Workload workload : workloads) {
            compare(workload);
        }
        Targets targets = new Targets();
        runSections(targets);
        if (wants(SearchSection.LABEL)) {
            commandLine.getErr().println("Measuring the search for an order of joins");
            print(SearchSection.run(effort(), !noPeers));
        }
        if (wants(ViewsSection.LABEL)) {
            commandLine.getErr().println("Measuring the choice among materialized views");
            print(ViewsSection.run(effort()));
        }
        results.forEach(targets::add);
        print(targets.write());
        boolean sound = results.stream().allMatch(Results::isSound);
        if (wantsSlow(FederationSection.LABEL)) {
            sound &= new FederationSection(effort(), corpus, eachQuery).run(commandLine.getOut(), commandLine.getErr());
        }
        if (wantsSlow(ExecutionSection.LABEL)) {
            sound &= execution.run(corpus, commandLine.getOut(), commandLine.getErr());
            sectionFigures.addAll(execution.figures());
            writeFiles();
        }
        if (wantsSlow(DriverSection.LABEL)) {
            sound &= new DriverSection(execution, effort()).run(corpus, commandLine.getOut(), commandLine.getErr());
        }
        print(smoke ? "This was a smoke run: the figures mean nothing.\n" : "");
        return sound ? 0 : 1;
    }

    private void checkChoices() {
        List<String> labels = Stream.concat(
                        Workload.all(corpus).stream().map(Workload::label),
                        Stream.of(
                                TEXT,
                                PHASES,
                                THREADS,
                                STARTUP,
                                SearchSection.LABEL,
                                ViewsSection.LABEL,
                                FederationSection.LABEL,
                                ExecutionSection.LABEL,
                                DriverSection.LABEL))
                .toList();
        for (String label : only) {
            if (!labels.contains(label)) {
                throw new ParameterException(
                        commandLine,
                        "Unknown workload '" + label + "'. Choose from " + String.join(", ", labels) + ".");
            }
        }
        if (catalyst && noPeers) {
            throw new ParameterException(commandLine, "Give --catalyst or --no-peers, not both.");
        }
    }

    private boolean wants(String label) {
        return only.isEmpty() || only.contains(label);
    }

    private boolean wantsSlow(String label) {
        return only.contains(label) || (only.isEmpty() && effort() == Effort.FULL);
    }

    /** Names the workloads whose files are missing, and returns the rest. */
    private <W extends Workload> List<W> present(List<W> workloads) {
        List<W> found = new ArrayList<>();
        for (W workload : workloads) {
            if (workload.cases().isEmpty()) {
                print("Skipped " + workload.label() + ": no schema and queries in " + corpus.resolve(workload.label())
                        + ". Set RELIX_CORPUS.\n");
            } else {
                found.add(workload);
            }
        }
        return found;
    }

    private void runSections(Targets targets) throws IOException, InterruptedException {
        List<Corpus> all = Workload.all(corpus).stream()
                .filter(Corpus.class::isInstance)
                .map(Corpus.class::cast)
                .toList();
        List<Corpus> job = all.subList(0, 1);
        List<Corpus> affordable = effort() == Effort.FULL || (quick && only.contains(TEXT)) ? all : job;
        for (Corpus each : corpora(TEXT, affordable)) {
            compare(new SqlText(each));
        }
        List<Corpus> phased = corpora(PHASES, all);
        if (!phased.isEmpty()) {
            commandLine.getErr().println("Measuring the phases");
            print(SectionReport.phases(PhaseTimes.measure(phased, effort(), corpus)));
        }
        for (Corpus each : corpora(THREADS, job)) {
            progress("two threads", each);
            Scaling scaling = ThreadScaling.measure(each, effort(), corpus);
            print(SectionReport.threads(scaling));
            targets.add(scaling);
            sectionFigures.add(JsonReport.figure(scaling));
            writeFiles();
        }
        for (Corpus each : corpora(STARTUP, job)) {
            progress("the command", each);
            Startup startup = Launches.measure(each, effort());
            print(SectionReport.startup(startup));
            targets.add(startup);
        }
    }

    private List<Corpus> corpora(String section, List<Corpus> candidates) {
        return wants(section) ? present(candidates) : List.of();
    }

    private void compare(Workload workload) throws InterruptedException {
        progress("planning", workload);
        List<Results> measured =
                new Measurer(effort(), corpus, commandLine.getErr()).measure(workload, peers(workload));
        results.addAll(measured);
        print(TableReport.write(measured, eachQuery));
        writeFiles();
    }

    private List<Side> peers(Workload workload) {
        if (noPeers) {
            return List.of();
        }
        return (catalyst || effort() == Effort.FULL) && !(workload instanceof SqlText)
                ? List.of(Side.CALCITE, Side.CATALYST)
                : List.of(Side.CALCITE);
    }

    private void progress(String what, Workload workload) {
        commandLine.getErr().println("Measuring " + what + " on " + workload.label());
    }

    private void print(String section) {
        commandLine.getOut().print(section.isEmpty() ? "" : section + "\n");
        commandLine.getOut().flush();
    }

    private Effort effort() {
        if (smoke) {
            return Effort.SMOKE;
        }
        return quick ? Effort.QUICK : Effort.FULL;
    }

    private void writeFiles() {
        write(json, JsonReport.write(results, sectionFigures));
        write(chart, Chart.draw(results));
    }

    private void write(@Nullable Path file, String text) {
        if (file == null) {
            return;
        }
        try {
            Files.writeString(file, text);
        } catch (IOException e) {
            throw new ParameterException(commandLine, "Cannot write " + file + ".", e);
        }
    }
}
