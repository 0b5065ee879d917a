package com.darkcollective.relix.jdbc.rewrite;

import java.sql.Connection;
import java.sql.SQLException;

/** Decides for the statements of one connection. */
public final class Rewriter {
    private final RewriteOptions options;

    private Rewriter(RewriteOptions options) {
        this.options = options;
    }

    /**
     * Sends nothing to the database.
     *
     * @param connection the real driver's
     * @param url the real driver's
     */
    public static Rewriter of(Connection connection, String url, RewriteOptions options) throws SQLException {
        return new Rewriter(options);
    }

    /** Whether row filters are set, so that nothing may reach the real connection but by way of this. */
    public boolean filtersRows() {
        return !options.rowFilters().isEmpty();
    }

    /**
     * The route for {@code execute} and {@code executeQuery} with a read-only result. Sends nothing to the database.
     *
     * @param prepared whether {@code ?} is a parameter
     */
    public Route route(String sql, boolean prepared) {
        return new Route() {
            @Override
            public <T> T execute(Execution<T> execution) throws SQLException {
                admit(sql);
                return execution.asWritten(Reason.NO_GAIN);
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
        if (filtersRows()) {
            throw new SQLException("relix cannot prove that this statement keeps to the row filters", "42501");
        }
    }
}
