package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.engine.SourceException.Reason;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One connection to a database, and the statement that is running on it. It is connected when it is first needed and until
 * {@link #disconnect}, and is for one thread, except {@link #stop}. Every fault becomes a {@link SourceException} that
 * names the database.
 */
public final class Link {
    public interface Work<T> {
        T run() throws SQLException;
    }

    private static final Duration TIME_TO_OBEY = Duration.ofSeconds(2);
    private static final Duration TIME_TO_REPEAT = Duration.ofMillis(100);

    private final String label;
    private final ConnectionSource connections;
    private final @Nullable Duration timeout;
    private final ZoneId zone;
    private volatile @Nullable Connection connection;
    private Vendor.@Nullable Undo undo;
    private volatile boolean waiting;
    private volatile boolean hasUnreadRows;
    private volatile @Nullable Statement statement;
    private volatile @Nullable String stopped;
    private @Nullable Alarm alarm;
    private volatile boolean timedOut;

    Link(String label, ConnectionSource connections, @Nullable Duration timeout, ZoneId zone) {
        this.label = label;
        this.connections = connections;
        this.timeout = timeout;
        this.zone = zone;
    }

    /** What messages call the database. */
    String label() {
        return label;
    }

    Vendor vendor() {
        return connections.vendor();
    }

    /** Starts a query whose output has these columns. The cursor of the query before is closed. */
    public Cursor open(String sql, List<Column> columns) {
        return vendor().open(this, sql, columns);
    }

    public void execute(String sql) {
        attempt(() -> start(connection().createStatement()).execute(sql));
        finish();
    }

    /** The rows of a small query, as text. A NULL is empty. */
    public List<List<String>> lookUp(String sql, String... parameters) {
        List<List<String>> rows = new ArrayList<>();
        attempt(() -> {
            PreparedStatement prepared = start(connection().prepareStatement(sql));
            for (int i = 0; i < parameters.length; i++) {
                prepared.setString(i + 1, parameters[i]);
            }
            ResultSet result = prepared.executeQuery();
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int i = 1; i <= width; i++) {
                    row.add(Objects.requireNonNullElse(result.getString(i), ""));
                }
                rows.add(row);
            }
            return rows;
        });
        finish();
        return rows;
    }

    /** The one value that a query gives, as text. */
    public String lookUpValue(String sql) {
        return lookUp(sql).get(0).get(0);
    }

    ResultSet query(String sql) {
        return attempt(() -> {
            Statement plain = start(connection().createStatement());
            vendor().prepare(plain);
            ResultSet rows = plain.executeQuery(sql);
            hasUnreadRows = true;
            return rows;
        });
    }

    public boolean isConnected() {
        return connection != null;
    }

    public Connection connection() throws SQLException {
        Connection open = connection;
        if (open != null) {
            return open;
        }
        try {
            return connect();
        } catch (SQLException e) {
            // Pooled connections die unseen when their server restarts, and nothing has been asked of this one yet.
            if (connection == null || !connections.discardIdle()) {
                throw e;
            }
            disconnect();
            return connect();
        }
    }

    private Connection connect() throws SQLException {
        Connection open = NativeLibrary.loading(() -> connections.connect(
                Objects.requireNonNullElse(timeout, ConnectionSource.DEFAULT_TIMEOUT), () -> stopped == null));
        connection = open;
        undo = vendor().begin(open, zone);
        return open;
    }

    private <S extends Statement> S start(S next) {
        finish();
        statement = next;
        if (timeout != null) {
            alarm = Alarm.after(timeout, () -> {
                timedOut = true;
                stop("timed out after " + timeout.toMillis() / 1000.0 + " s");
            });
        }
        checkNotStopped();
        return next;
    }

    /** Closes a query that has given its last row. */
    void finishRead() {
        hasUnreadRows = false;
        finish();
    }

    /** Closes the running statement, if there is one. */
    private synchronized void finish() {
        if (alarm != null) {
            alarm.cancel();
            alarm = null;
        }
        Statement running = statement;
        Connection open = connection;
        statement = null;
        if (running != null && open != null && hasUnreadRows && vendor().sendsUnasked()) {
            quietly(() -> vendor().interrupt(open, running));
        }
        hasUnreadRows = false;
        if (running != null) {
            quietly(running);
        }
    }

    /** After a fault the connection is in no known state, so it is given up. */
    public <T> T attempt(Work<T> work) {
        checkNotStopped();
        waiting = true;
        try {
            return work.run();
        } catch (SQLException e) {
            throw failure(String.valueOf(e.getMessage()));
        } finally {
            waiting = false;
        }
    }

    void checkNotStopped() {
        if (stopped != null) {
            throw failure(stopped);
        }
    }

    /** The driver's exception is not kept as a cause, since it may hold a password. */
    SourceException failure(String problem) {
        String reason = Objects.requireNonNullElse(stopped, vendor().reason(problem));
        disconnect();
        return new SourceException(
                label + ": " + connections.redact(reason).lines().findFirst().orElse(""),
                timedOut ? Reason.TIMED_OUT : stopped != null ? Reason.CANCELLED : Reason.FAULT);
    }

    /** Fails the running statement, and every later one. */
    public void stop(String reason) {
        stopped = reason;
        insist(System.nanoTime() + (connections.lends() ? TIME_TO_OBEY.toNanos() : 0));
    }

    /**
     * A statement that is just starting may miss the signal, so it is repeated. The lock keeps it from a connection that
     * has gone back to a pool, and on to another query.
     */
    private synchronized void insist(long abandonAt) {
        Connection open = connection;
        Statement running = statement;
        if (open == null || running == null) {
            return;
        }
        quietly(() -> vendor().interrupt(open, running));
        if (System.nanoTime() - abandonAt >= 0) {
            quietly(() -> vendor().abandon(open));
        }
        Alarm.after(TIME_TO_REPEAT, () -> {
            if (waiting) {
                insist(abandonAt);
            }
        });
    }

    public void disconnect() {
        finish();
        Connection open = connection;
        Vendor.Undo pinned = undo;
        connection = null;
        undo = null;
        if (pinned != null) {
            quietly(pinned::run);
        }
        if (open != null) {
            quietly(() -> connections.release(open));
        }
    }

    private static void quietly(AutoCloseable cleanUp) {
        try {
            cleanUp.close();
        } catch (Exception alreadyBroken) {
            // Nothing was written, and what broke it has been reported.
        }
    }
}
