package com.darkcollective.relix.jdbc.rewrite;

import com.darkcollective.relix.jdbc.catalog.Transaction;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import org.jspecify.annotations.Nullable;

/** Decides for the statements of one connection. */
public final class Rewriter {
    private record AsWritten(Reason reason) implements Route {
        @Override
        public <T> T execute(Execution<T> execution) throws SQLException {
            return execution.asWritten(reason);
        }
    }

    private static final String QUERY_CANCELED = "57014";

    private final Connection connection;
    private final boolean filtersRows;

    /** Null for an engine other than PostgreSQL. */
    private final @Nullable PlanCache plans;

    /** relix does not read the SQL of SQLite and MySQL, and DuckDB's own planner unnests every subquery. */
    private final Route elsewhere;

    private Rewriter(Connection connection, String url, RewriteOptions options) {
        this.connection = connection;
        this.filtersRows = !options.rowFilters().isEmpty();
        this.plans = url.startsWith("jdbc:postgresql:") ? new PlanCache(connection, url, options) : null;
        this.elsewhere = new AsWritten(url.startsWith("jdbc:duckdb:") ? Reason.NO_GAIN : Reason.UNREAD);
    }

    /**
     * Sends nothing to the database.
     *
     * @param connection the real driver's
     * @param url the real driver's
     * @throws SQLException if there are row filters that cannot be kept on this engine, or values with no filter
     */
    public static Rewriter of(Connection connection, String url, RewriteOptions options) throws SQLException {
        Rewriter rewriter = new Rewriter(connection, url, options);
        if (rewriter.filtersRows && rewriter.plans == null) {
            throw new SQLFeatureNotSupportedException(
                    "this URL can have row filters only for PostgreSQL; for another database use jdbc:relix:federation",
                    "0A000");
        }
        if (!rewriter.filtersRows && !options.filterValues().isEmpty()) {
            throw new SQLException("a value is given for a row filter, but there is no row filter", "08001");
        }
        return rewriter;
    }

    /** Whether row filters are set, so that nothing may reach the real connection but by way of this. */
    public boolean filtersRows() {
        return filtersRows;
    }

    /**
     * The route for {@code execute} and {@code executeQuery} with a read-only result. Sends nothing to the database.
     *
     * @param prepared whether {@code ?} is a parameter
     */
    public Route route(String sql, boolean prepared) {
        if (!StatementTexts.startsAsAQuery(sql)) {
            return filtersRows ? admitting(sql) : new AsWritten(Reason.NOT_A_QUERY);
        }
        if (plans == null) {
            return elsewhere;
        }
        return abortedByCancellation(
                filtersRows
                        ? new FilteringRoute(connection, plans, sql, prepared)
                        : new OptimizingRoute(connection, plans, sql, prepared));
    }

    /** One that comes during a look-up never reaches the server. */
    private Route abortedByCancellation(Route route) {
        return new Route() {
            @Override
            public <T> T execute(Execution<T> execution) throws SQLException {
                try {
                    return route.execute(execution);
                } catch (SQLException e) {
                    if (QUERY_CANCELED.equals(e.getSQLState())) {
                        Transaction.abort(connection, e);
                    }
                    throw e;
                }
            }
        };
    }

    /** Only a hint, so that queries are rewritten again as soon as they can be. */
    public void isolationWasSet(int level) {
        if (plans != null) {
            plans.expectSnapshot(level >= Connection.TRANSACTION_REPEATABLE_READ);
        }
    }

    private Route admitting(String sql) {
        return new Route() {
            @Override
            public <T> T execute(Execution<T> execution) throws SQLException {
                admit(sql);
                return execution.asWritten(Reason.NOT_A_QUERY);
            }
        };
    }

    /**
     * To be called before a text goes to the database by any other way: as an update, in a batch, as a call, for
     * generated keys or for an updatable result.
     *
     * @throws SQLException with SQLState 42501, if row filters refuse it
     */
    public void admit(String sql) throws SQLException {
        if (filtersRows && !StatementTexts.touchesNoRows(sql)) {
            throw FilteringRoute.refusal("only queries with read-only results, SHOW and transaction control can run");
        }
    }
}
