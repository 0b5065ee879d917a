package com.darkcollective.relix.conformance.corpus;

import com.darkcollective.relix.testkit.Corpus;
import com.darkcollective.relix.testkit.source.PostgresServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The command behind {@code testing/conformance/campaign corpus}. */
@Command(
        name = "corpus",
        showDefaultValues = true,
        sortOptions = false,
        description =
                "Runs each query of PostgreSQL's regression suite as it is and as relix writes it back. Exits with 1 if any is different or failing.")
public final class CorpusCommand implements Callable<Integer> {
    @Option(
            names = "--sets",
            split = ",",
            defaultValue = "queries,scalars,containers",
            description = "The folders of corpus/postgresql.")
    private List<String> sets;

    @Option(names = "--only", defaultValue = ".*", description = "A regular expression for the ids of the queries.")
    private Pattern only;

    @Option(names = "--programs", defaultValue = "", description = "The bin folder of another PostgreSQL.")
    private Path programs;

    @Option(names = "--driver", description = "Run each through the JDBC driver, in place of writing it back.")
    private boolean driver;

    @Option(
            names = "--filtered",
            description = "With --driver, set a row filter, so that each is rewritten or refused.")
    private boolean filtered;

    @Option(names = "--show", split = ",", defaultValue = "different,failing", description = "The outcomes to list.")
    private Set<CorpusSet.Outcome> shown;

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() throws IOException, SQLException {
        PrintWriter out = spec.commandLine().getOut();
        List<String> totals = new ArrayList<>();
        boolean clean = true;
        try (PostgresServer server = PostgresServer.start(programs)) {
            for (String name : sets) {
                Map<CorpusSet.Outcome, Integer> counts = new EnumMap<>(CorpusSet.Outcome.class);
                int rewritten = 0;
                try (CorpusSet set = new CorpusSet(Corpus.require("postgresql/" + name), server);
                        DriverJudge judge = driver ? set.driverJudge(filtered) : null) {
                    for (CorpusSet.Query query : set.queries()) {
                        if (!only.matcher(query.id()).matches()) {
                            continue;
                        }
                        CorpusSet.Verdict verdict = driver ? judge.judge(query) : set.judge(query);
                        counts.merge(verdict.outcome(), 1, Integer::sum);
                        rewritten += verdict.rewritten() ? 1 : 0;
                        if (shown.contains(verdict.outcome())) {
                            out.printf(
                                    "%s %s\t%s\t%s%n",
                                    verdict.outcome(), query.id(), oneLine(query.sql()), oneLine(verdict.detail()));
                        }
                    }
                }
                clean &= !counts.containsKey(CorpusSet.Outcome.DIFFERENT)
                        && !counts.containsKey(CorpusSet.Outcome.FAILING);
                totals.add(total(name, counts, rewritten));
            }
        }
        totals.forEach(out::println);
        out.flush();
        return clean ? 0 : 1;
    }

    private String total(String set, Map<CorpusSet.Outcome, Integer> counts, int rewritten) {
        int all = counts.values().stream().mapToInt(Integer::intValue).sum();
        String outcomes = Arrays.stream(CorpusSet.Outcome.values())
                .map(outcome ->
                        counts.getOrDefault(outcome, 0) + " " + outcome.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(", "));
        return String.format(
                Locale.ROOT,
                "%s: %s; %.1f%% the same, and %s %d",
                set,
                outcomes,
                100.0 * counts.getOrDefault(CorpusSet.Outcome.SAME, 0) / Math.max(1, all),
                driver ? "the driver rewrote" : "rules changed",
                rewritten);
    }

    private static String oneLine(String text) {
        return text.replaceAll("\\s+", " ");
    }
}
