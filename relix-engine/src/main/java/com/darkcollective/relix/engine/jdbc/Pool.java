package com.darkcollective.relix.engine.jdbc;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Keeps the connections to a server for later queries. It starts when one is first needed. */
public final class Pool implements ConnectionSource {
    private static final int MOST_CONNECTIONS = 32;
    private static final Duration IDLE_TIME = Duration.ofMinutes(1);

    /** The least that HikariCP allows. After each wait, a query that has been cancelled or refused gives up. */
    private static final Duration WAIT = Duration.ofMillis(250);

    private final String name;
    private final ConnectionSource server;
    private @Nullable HikariDataSource connections;
    private boolean closed;

    private Pool(String name, ConnectionSource server) {
        this.name = name;
        this.server = server;
    }

    /** A database file gets none: an open connection would lock out its writers, and go on reading it once it is replaced. */
    public static ConnectionSource around(String name, ConnectionSource direct) {
        return direct.vendor().logsIn() ? new Pool(name, direct) : direct;
    }

    @Override
    public Vendor vendor() {
        return server.vendor();
    }

    @Override
    public String redact(String message) {
        return server.redact(message);
    }

    @Override
    public Connection connect(Duration timeout) throws SQLException {
        return connect(timeout, () -> true);
    }

    @Override
    public Connection connect(Duration timeout, BooleanSupplier wanted) throws SQLException {
        HikariDataSource pool = started(timeout);
        long deadline = System.nanoTime() + timeout.toNanos();
        while (true) {
            try {
                return pool.getConnection();
            } catch (SQLTransientConnectionException none) {
                long left = deadline - System.nanoTime();
                if (!wanted.getAsBoolean() || left <= 0) {
                    throw new SQLException(
                            pool.getHikariPoolMXBean().getActiveConnections() < MOST_CONNECTIONS
                                    ? "connecting timed out after " + timeout.toMillis() / 1000.0 + " s"
                                    : "all its " + MOST_CONNECTIONS
                                            + " connections are in use; is each result closed?");
                }
                if (none.getCause() != null) {
                    // The pool backs off after a failure, so only the server can tell whether it is still down.
                    return server.connect(Duration.ofNanos(left));
                }
            }
        }
    }

    private synchronized HikariDataSource started(Duration timeout) throws SQLException {
        if (closed) {
            throw new SQLException("its federation has been closed");
        }
        if (connections == null) {
            HikariConfig config = new HikariConfig();
            config.setPoolName("relix-" + name);
            config.setDataSource(new Opener(server, timeout));
            config.setMaximumPoolSize(MOST_CONNECTIONS);
            config.setMinimumIdle(0);
            config.setIdleTimeout(IDLE_TIME.toMillis());
            config.setConnectionTimeout(WAIT.toMillis());
            config.setInitializationFailTimeout(-1);
            connections = new HikariDataSource(config);
        }
        return connections;
    }

    @Override
    public synchronized boolean discardIdle() {
        if (connections != null) {
            connections.getHikariPoolMXBean().softEvictConnections();
        }
        return !closed;
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (connections != null) {
            connections.close();
            connections = null;
        }
    }

    /** Through this, the pool never sees a URL or a password, and sets no timeout for the whole JVM. */
    private record Opener(ConnectionSource server, Duration timeout) implements DataSource {
        @Override
        public Connection getConnection() throws SQLException {
            try {
                return server.connect(timeout);
            } catch (SQLException e) {
                throw new SQLException(server.redact(String.valueOf(e.getMessage())), e.getSQLState()); // It is logged.
            }
        }

        @Override
        public Connection getConnection(String user, String password) throws SQLException {
            throw new SQLFeatureNotSupportedException();
        }

        @Override
        public @Nullable PrintWriter getLogWriter() {
            return null;
        }

        @Override
        public void setLogWriter(PrintWriter writer) {}

        @Override
        public int getLoginTimeout() {
            return 1;
        }

        @Override
        public void setLoginTimeout(int seconds) {}

        @Override
        public Logger getParentLogger() throws SQLFeatureNotSupportedException {
            throw new SQLFeatureNotSupportedException();
        }

        @Override
        public <T> T unwrap(Class<T> type) throws SQLException {
            throw new SQLFeatureNotSupportedException();
        }

        @Override
        public boolean isWrapperFor(Class<?> type) {
            return false;
        }
    }
}
