package com.darkcollective.relix.bench.execution;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;

/** A connection that counts the engine's CPU time, planning included. Only the thread that opened it may use it. */
final class Session implements AutoCloseable {
    /** A run that was stopped has no rows. */
    record Answer(List<List<Object>> rows, CpuTime time) {}

    private final Connection connection;
    private final LongSupplier clock;
    private final ScheduledExecutorService watchdog = Executors.newSingleThreadScheduledExecutor();

    Session(Engine engine, String url) throws SQLException {
        this.connection = DriverManager.getConnection(url);
        this.clock = engine.clock(connection);
    }

    /** The cap is on CPU time, so a busy machine does not change what finishes. */
    Answer answer(String sql, double capNanoseconds) throws SQLException {
        AtomicBoolean capped = new AtomicBoolean();
        try (Statement statement = connection.createStatement()) {
            long start = clock.getAsLong();
            Future<?> watch = watchdog.scheduleWithFixedDelay(
                    () -> {
                        if (clock.getAsLong() - start > capNanoseconds) {
                            capped.set(true);
                            cancel(statement);
                        }
                    },
                    50,
                    50,
                    TimeUnit.MILLISECONDS);
            try (ResultSet rows = statement.executeQuery(sql)) {
                return new Answer(read(rows), new CpuTime(clock.getAsLong() - start, false));
            } catch (SQLException e) {
                if (!capped.get()) {
                    throw e;
                }
                return new Answer(List.of(), new CpuTime(capNanoseconds, true));
            } finally {
                watch.cancel(false);
            }
        }
    }

    private static void cancel(Statement statement) {
        try {
            statement.cancel();
        } catch (SQLException e) {
            throw new IllegalStateException("cannot stop a query", e);
        }
    }

    static List<List<Object>> read(ResultSet result) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        int width = result.getMetaData().getColumnCount();
        while (result.next()) {
            List<Object> row = new ArrayList<>();
            for (int column = 1; column <= width; column++) {
                row.add(result.getObject(column));
            }
            rows.add(row);
        }
        return rows;
    }

    /** The mean nanoseconds of several executions in a row. */
    double time(String sql, int executions) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            long start = clock.getAsLong();
            for (int i = 0; i < executions; i++) {
                try (ResultSet rows = statement.executeQuery(sql)) {
                    while (rows.next()) {
                        // SQLite computes a row when it is asked for it.
                    }
                }
            }
            return (double) (clock.getAsLong() - start) / executions;
        }
    }

    @Override
    public void close() throws SQLException {
        watchdog.shutdownNow();
        connection.close();
    }
}
