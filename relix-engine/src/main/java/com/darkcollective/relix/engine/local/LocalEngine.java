package com.darkcollective.relix.engine.local;

import com.darkcollective.relix.engine.Limits;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.engine.jdbc.ConnectionSource;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.engine.jdbc.DuckDbVendor;
import com.darkcollective.relix.engine.jdbc.Link;
import com.darkcollective.relix.engine.jdbc.Vendor;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.regex.Pattern;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** The embedded DuckDB. Each connection starts one of its own, which sees no other's tables. It spills to a temporary folder of its own. */
public final class LocalEngine implements ConnectionSource {
    private static final String LABEL = "embedded DuckDB";
    private static final Pattern OUT_OF_MEMORY =
            Pattern.compile("Out of Memory Error|(could not|failed to) (allocate|pin) ");

    private final Vendor vendor = DuckDbVendor.embedded();
    private final Database database;
    private @Nullable Path folder;

    private final Limits limits;

    public LocalEngine(ZoneId zone, Limits limits) {
        this.limits = limits;
        this.database = new Database("duckdb", LABEL, this, null, zone);
    }

    public Database database() {
        return database;
    }

    @Override
    public Vendor vendor() {
        return vendor;
    }

    @Override
    public Connection connect(Duration timeout) throws SQLException {
        Properties properties = DuckDbVendor.properties();
        properties.setProperty("temp_directory", folder().toString());
        limits.memoryBytes().ifPresent(bytes -> properties.setProperty("memory_limit", bytes + "B"));
        // In DuckDB 1.5 the first pass fails on the rows that it numbers for a correlated limit. The second drops an
        // outer join whose duplicates a limit, a window or an unnest would see.
        properties.setProperty("disabled_optimizers", "top_n_window_elimination,join_elimination");
        Connection connection = DriverManager.getConnection("jdbc:duckdb:", properties);
        if (limits.spillBytes().isPresent()) {
            // As a property it is shown among the settings, and not enforced.
            try (Statement statement = connection.createStatement()) {
                statement.execute(
                        "SET max_temp_directory_size = '" + limits.spillBytes().getAsLong() + "B'");
            } catch (SQLException e) {
                connection.close();
                throw e;
            }
        }
        return connection;
    }

    /** A way for other threads to reach the tables of this connection. */
    public Database beside(Link duckDb) {
        DuckDBConnection first = duckDb.attempt(() -> duckDb.connection().unwrap(DuckDBConnection.class));
        ConnectionSource duplicates = new ConnectionSource() {
            @Override
            public Vendor vendor() {
                return vendor;
            }

            @Override
            public Connection connect(Duration timeout) throws SQLException {
                return first.duplicate();
            }
        };
        return new Database("duckdb", LABEL, duplicates, null, database.zone());
    }

    /** A failure in the terms of the limit that caused it, if one did. */
    public SourceException explained(SourceException failure) {
        String problem = failure.problem();
        boolean spill = problem.contains("failed to offload data block");
        OptionalLong limit = spill ? limits.spillBytes() : limits.memoryBytes();
        if (!problem.startsWith(LABEL)
                || limit.isEmpty()
                || !(spill || OUT_OF_MEMORY.matcher(problem).find())) {
            return failure;
        }
        return new SourceException(
                LABEL + ": the query passed its limit of " + limit.getAsLong() + " bytes of "
                        + (spill ? "spill space" : "memory"),
                SourceException.Reason.OVER_LIMIT);
    }

    private synchronized Path folder() throws SQLException {
        try {
            if (folder == null) {
                folder = Files.createTempDirectory(
                        "relix-spill-" + ProcessHandle.current().pid() + "-");
            }
            return folder;
        } catch (IOException e) {
            throw new SQLException("cannot make a temporary folder: " + e.getMessage(), e);
        }
    }

    public synchronized void removeFiles() {
        Path spill = folder;
        folder = null;
        if (spill != null) {
            for (File file : Objects.requireNonNullElse(spill.toFile().listFiles(), new File[0])) {
                file.delete();
            }
            spill.toFile().delete();
        }
    }
}
