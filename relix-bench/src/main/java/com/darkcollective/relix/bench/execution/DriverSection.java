package com.darkcollective.relix.bench.execution;

import com.darkcollective.relix.bench.execution.Rewriter.Rewrite;
import com.darkcollective.relix.bench.measure.Effort;
import com.darkcollective.relix.testkit.source.Folders;
import com.darkcollective.relix.testkit.source.PostgresServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.postgresql.PGConnection;

/** What the JDBC driver costs a lookup by key, and how much it keeps of what the rewrites gain on TPC-H. */
public final class DriverSection {
    public static final String LABEL = "driver";

    private static final List<Setup> SETUPS = List.of(Setup.TPCH_KEYS, Setup.TPCH_INDEXED);
    private static final double CAP_SECONDS = 5;

    private final ExecutionSection options;
    private final Effort effort;

    /** It takes the options of the other section that runs queries. */
    public DriverSection(ExecutionSection options, Effort effort) {
        this.options = options;
        this.effort = effort;
    }

    /** Prints the figures or the reason that there are none, and tells whether the driver gave the right rows. */
    public boolean run(Path corpus, PrintWriter out, PrintWriter progress) throws IOException, SQLException {
        if (options.serverUrl == null && !PostgresServer.isInstalled()) {
            out.println("Skipped " + LABEL + ": PostgreSQL is not installed.");
            return true;
        }
        Path folder = Files.createTempDirectory("relix-bench");
        try (PostgresServer own = options.serverUrl == null ? PostgresServer.start() : null) {
            String server = own == null ? Objects.requireNonNull(options.serverUrl) : own.url();
            progress.println("Measuring " + LABEL + " on lookups");
            out.println(lookups(server));
            out.flush();
            boolean sound = true;
            Databases databases = new Databases(() -> server, folder, corpus);
            for (Setup setup : SETUPS.stream().filter(options.setups::contains).toList()) {
                if (setup.isIn(corpus)) {
                    progress.println("Measuring " + LABEL + " on " + setup);
                    sound &= queries(setup, databases.urlOf(setup), corpus, folder, out);
                } else {
                    out.println(
                            "Skipped " + LABEL + " on " + setup + ": no queries in " + corpus + ". Set RELIX_CORPUS.");
                }
                out.flush();
            }
            return sound;
        } finally {
            Folders.delete(folder);
        }
    }

    private String lookups(String url) throws IOException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        LookupRounds.class.getName(),
                        url,
                        effort == Effort.SMOKE ? "2" : "401")
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException("the lookups failed: " + output);
        }
        return output;
    }

    private boolean queries(Setup setup, String url, Path corpus, Path folder, PrintWriter out)
            throws IOException, SQLException {
        // Those of TPC-H, which has no indexes or lookups of its own.
        List<Query> queries = Setup.TPCH_KEYS.queries(corpus).stream()
                .filter(query -> options.names.matcher(query.name()).matches())
                .toList();
        if (queries.isEmpty()) {
            out.println("Nothing of " + setup + " was chosen.");
            return true;
        }
        List<Rewrite> rewrites =
                Rewriter.rewrite(queries, List.of("--to", "postgresql", "--source", "db=" + url), folder);
        int cap = (int) Math.ceil(Objects.requireNonNullElse(options.cap, CAP_SECONDS));
        try (DriverTrial trial = new DriverTrial(url, cap, effort == Effort.SMOKE ? 1 : 5)) {
            DriverReport report = new DriverReport(setup.toString());
            for (int i = 0; i < queries.size(); i++) {
                Query query = queries.get(i);
                Rewrite rewrite = rewrites.get(i);
                if (rewrite.sql() == null) {
                    throw new IllegalStateException("relix refuses " + query.name() + ": " + rewrite.error());
                }
                report.add(query.name(), trial.run(query.original(), rewrite.sql()));
            }
            out.println(report);
            return report.isSound();
        }
    }

    static String throughRelix(String url) {
        return url.replaceFirst("jdbc:", "jdbc:relix:");
    }

    /** The plain driver's own connection. Two sessions can differ in speed by more than the driver costs. */
    static Connection beneath(Connection relix) throws SQLException {
        return (Connection) relix.unwrap(PGConnection.class);
    }
}
