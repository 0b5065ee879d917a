package com.darkcollective.relix.jdbc.rewrite;

import com.darkcollective.relix.jdbc.catalog.Transaction;
import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.util.PSQLException;

/** The way of a query under row filters. Only text that relix has written is run, and its premises are always checked. */
record FilteringRoute(Connection connection, PlanCache plans, String sql, boolean prepared) implements Route {
    static SQLException refusal(String why) {
        return new SQLException("relix cannot prove that this statement keeps to the row filters: " + why, "42501");
    }

    @Override
    public <T> T execute(Execution<T> execution) throws SQLException {
        CheckedRun.Outcome<T> outcome;
        try (Transaction transaction = new Transaction(connection)) {
            if (transaction.isAborted()) {
                throw new SQLException("the transaction is aborted, and must be rolled back", "25P02");
            }
            outcome = new CheckedRun<>(plans, transaction, sql, prepared, true, execution).run();
        }
        if (outcome instanceof CheckedRun.Ran<T> ran) {
            return ran.result();
        }
        CheckedRun.Declined<T> declined = (CheckedRun.Declined<T>) outcome;
        SQLException cause = declined.cause();
        if (cause != null) {
            if (cause instanceof PSQLException error && error.getServerErrorMessage() != null) {
                Transaction.abort(connection, cause);
            }
            throw cause;
        }
        if (declined.plan().reason() == Reason.CHANGED) {
            throw new SQLException(
                    "the row filters cannot be checked, since the catalog has changed; try the transaction again",
                    "40001");
        }
        throw refusal(declined.plan().fault());
    }
}
