package com.darkcollective.relix.bench.execution;

import com.darkcollective.relix.bench.execution.Rewriter.Rewrite;
import com.darkcollective.relix.testkit.source.Folders;
import com.darkcollective.relix.testkit.source.PostgresServer;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Times the user's query on a real engine, as it was written and as relix rewrites it. */
public final class ExecutionSection {
    public static final String LABEL = "execution";

    /** About how long each text of a query is timed. */
    private static final double BUDGET_NANOSECONDS = 0.5e9;

    @Option(
            names = "--setups",
            paramLabel = "NAME",
            split = ",",
            description = "For execution and driver: just these of ${COMPLETION-CANDIDATES}.")
    List<Setup> setups = new ArrayList<>(List.of(Setup.values()));

    @Option(
            names = "--facts",
            paramLabel = "NAME",
            split = ",",
            description =
                    "For execution: tell relix just these of source, schema, and tables (the schema less its indexes).")
    List<Facts> facts = new ArrayList<>(List.of(Facts.values()));

    @Option(
            names = "--queries",
            paramLabel = "REGEX",
            description = "For execution and driver: just the queries whose whole names match.")
    Pattern names = Pattern.compile(".*");

    @Option(
            names = "--cap",
            paramLabel = "SECONDS",
            description = "For execution: stop a query after this much CPU time (5, or 15 on tpch-keys).")
    @Nullable
    Double cap;

    @Option(
            names = "--server",
            paramLabel = "URL",
            description =
                    "For execution and driver: use this local PostgreSQL, and keep the databases bench_* there for the next run.")
    @Nullable
    String serverUrl;

    @Option(
            names = "--keep",
            paramLabel = "FOLDER",
            description = "For execution: keep SQLite's database here for the next run, and the SQL that relix wrote.")
    @Nullable
    Path kept;

    private final List<Scores> results = new ArrayList<>();
    private @Nullable PostgresServer ownServer;

    /** Prints the figures or the reason that there are none, and tells whether every rewrite ran and gave the right rows. */
    public boolean run(Path corpus, PrintWriter out, PrintWriter progress) throws IOException, SQLException {
        Path folder = kept == null ? Files.createTempDirectory("relix-bench") : Files.createDirectories(kept);
        try {
            Databases databases = new Databases(this::server, folder, corpus);
            for (Setup setup : setups) {
                if (!setup.isIn(corpus)) {
                    out.println(
                            "Skipped " + LABEL + " on " + setup + ": no queries in " + corpus + ". Set RELIX_CORPUS.");
                } else if (setup.engine == Engine.POSTGRESQL && serverUrl == null && !PostgresServer.isInstalled()) {
                    out.println("Skipped " + LABEL + " on " + setup + ": PostgreSQL is not installed.");
                } else {
                    progress.println("Measuring " + LABEL + " on " + setup);
                    List<Scores> scores = measure(setup, databases, corpus, folder);
                    out.println(
                            scores.isEmpty()
                                    ? "Nothing of " + setup + " was chosen."
                                    : ExecutionReport.queries(scores));
                    results.addAll(scores);
                }
                out.flush();
            }
        } finally {
            if (ownServer != null) {
                ownServer.close();
            }
            if (kept == null) {
                Folders.delete(folder);
            }
        }
        if (!results.isEmpty()) {
            out.println(ExecutionReport.summary(results));
        }
        return results.stream()
                .allMatch(scores -> scores.names(Finding.Fault.class).isEmpty());
    }

    /** The figures so far, for {@code --json}. */
    public List<ObjectNode> figures() {
        return results.stream().map(ExecutionReport::json).toList();
    }

    private String server() {
        if (serverUrl != null) {
            return serverUrl;
        }
        if (ownServer == null) {
            ownServer = PostgresServer.start();
        }
        return ownServer.url();
    }

    private List<Scores> measure(Setup setup, Databases databases, Path corpus, Path folder)
            throws IOException, SQLException {
        List<Query> queries = setup.queries(corpus).stream()
                .filter(query -> names.matcher(query.name()).matches())
                .toList();
        List<Scores> scores = setup.facts().stream()
                .filter(facts::contains)
                .map(each -> new Scores(setup, each, new LinkedHashMap<>()))
                .toList();
        if (queries.isEmpty() || scores.isEmpty()) {
            return List.of();
        }
        String url = databases.urlOf(setup);
        List<List<Rewrite>> rewrites = new ArrayList<>();
        for (Scores each : scores) {
            Path own = Files.createDirectories(folder.resolve(each.label()));
            rewrites.add(Rewriter.rewrite(queries, options(each, url, corpus, own), own));
        }
        try (Session session = new Session(setup.engine, url);
                Session other =
                        setup.judge() == setup ? null : new Session(setup.engine, databases.urlOf(setup.judge()))) {
            Trial trial = new Trial(
                    session,
                    Objects.requireNonNullElse(other, session),
                    1e9 * Objects.requireNonNullElse(cap, setup.defaultCap()),
                    BUDGET_NANOSECONDS);
            for (int i = 0; i < queries.size(); i++) {
                int place = i;
                List<Finding> findings = trial.run(
                        queries.get(i).original(),
                        rewrites.stream().map(all -> all.get(place)).toList());
                for (int kind = 0; kind < scores.size(); kind++) {
                    scores.get(kind).findings().put(queries.get(i).name(), findings.get(kind));
                }
            }
        }
        return scores;
    }

    private static List<String> options(Scores scores, String url, Path corpus, Path folder) throws IOException {
        Setup setup = scores.setup();
        List<String> options = new ArrayList<>(setup.relixOptions());
        if (scores.facts() == Facts.SOURCE) {
            options.addAll(List.of("--source", "db=" + url));
        } else {
            String schema = setup.tables(corpus) + (scores.facts() == Facts.SCHEMA ? setup.indexes() : "");
            options.addAll(List.of(
                    "--schema",
                    Files.writeString(folder.resolve("schema.sql"), schema).toString()));
        }
        return options;
    }
}
