package com.darkcollective.relix.bench.execution;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.postgresql.PGConnection;

/** What the benchmark does differently on each engine. */
enum Engine {
    POSTGRESQL(List.of("--to", "postgresql"), "VACUUM ANALYZE") {
        @Override
        String spell(String sql) {
            return sql;
        }

        @Override
        void fill(Connection connection, String table, Stream<List<String>> rows) throws SQLException, IOException {
            String lines = rows.map(row -> row.stream()
                            .map(text -> Objects.toString(text, ""))
                            .collect(Collectors.joining("|", "", "\n")))
                    .collect(Collectors.joining());
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("COPY " + table + " FROM STDIN (DELIMITER '|', NULL '')", new StringReader(lines));
        }

        /** With no parallel workers, one process does all the work. Linux counts its time in nanoseconds. */
        @Override
        LongSupplier clock(Connection connection) throws SQLException {
            try (Statement statement = connection.createStatement()) {
                statement.execute("SET max_parallel_workers_per_gather = 0; SET jit = off");
            }
            Path times =
                    Path.of("/proc/" + connection.unwrap(PGConnection.class).getBackendPID() + "/schedstat");
            return () -> {
                try {
                    return Long.parseLong(Files.readString(times).split(" ", 2)[0]);
                } catch (IOException e) {
                    throw new UncheckedIOException("PostgreSQL must run on this machine, under Linux", e);
                }
            };
        }
    },

    SQLITE(List.of("--to", "sqlite", "--approximate"), "ANALYZE") {
        @Override
        String spell(String sql) {
            return SqliteSpelling.of(sql);
        }

        @Override
        void fill(Connection connection, String table, Stream<List<String>> rows) throws SQLException {
            List<List<String>> all = rows.toList();
            String marks = String.join(", ", Collections.nCopies(all.get(0).size(), "?"));
            connection.setAutoCommit(false);
            try (PreparedStatement insert =
                    connection.prepareStatement("INSERT INTO " + table + " VALUES (" + marks + ")")) {
                for (List<String> row : all) {
                    for (int i = 0; i < row.size(); i++) {
                        insert.setString(i + 1, row.get(i));
                    }
                    insert.addBatch();
                }
                insert.executeBatch();
            }
            connection.setAutoCommit(true);
        }

        /** SQLite works in the caller's thread. */
        @Override
        @SuppressWarnings("deprecation") // Java 17 has no threadId.
        LongSupplier clock(Connection connection) {
            long thread = Thread.currentThread().getId();
            return () -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread);
        }
    };

    @SuppressWarnings("ImmutableEnumChecker")
    final List<String> relixOptions;

    final String analyze;

    Engine(List<String> relixOptions, String analyze) {
        this.relixOptions = relixOptions;
        this.analyze = analyze;
    }

    /** PostgreSQL's SQL, as a user of this engine would write it. */
    abstract String spell(String sql);

    abstract void fill(Connection connection, String table, Stream<List<String>> rows) throws SQLException, IOException;

    /** The nanoseconds of CPU that the engine has spent, which grow while this thread uses this connection. */
    abstract LongSupplier clock(Connection connection) throws SQLException;
}
