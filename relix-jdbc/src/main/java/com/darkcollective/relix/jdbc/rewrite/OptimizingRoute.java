package com.darkcollective.relix.jdbc.rewrite;

import com.darkcollective.relix.jdbc.catalog.Transaction;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The way of a query that can always run as it was written. That is right whatever has changed, and so needs no check. */
final class OptimizingRoute implements Route {
    private final Connection connection;
    private final PlanCache plans;
    private final String sql;
    private final boolean prepared;
    private @Nullable Plan last;

    OptimizingRoute(Connection connection, PlanCache plans, String sql, boolean prepared) {
        this.connection = connection;
        this.plans = plans;
        this.sql = sql;
        this.prepared = prepared;
    }

    @Override
    public <T> T execute(Execution<T> execution) throws SQLException {
        Plan plan = last == null ? plans.cached(sql, prepared) : last;
        if (plan != null && plan.rewriteFor(execution) == null) {
            if (!plan.timings().isDueForReview()) {
                // That reason may end with the transaction.
                last = plan.reason() == Reason.UNCERTAIN ? null : plan;
                return asWritten(plan, execution);
            }
            if (plan.reason() == Reason.FAILED || plan.reason() == Reason.UNREAD) {
                plans.forget(plan, sql, prepared);
            }
        }
        last = null;
        CheckedRun.Outcome<T> outcome;
        try (Transaction transaction = new Transaction(connection)) {
            outcome = transaction.isAborted()
                    ? new CheckedRun.Declined<>(Plan.declined(Map.of(), Reason.FAILED, ""), null)
                    : new CheckedRun<>(plans, transaction, sql, prepared, false, execution).run();
        }
        if (outcome instanceof CheckedRun.Ran<T> ran) {
            return ran.result();
        }
        CheckedRun.Declined<T> declined = (CheckedRun.Declined<T>) outcome;
        T result = asWritten(declined.plan(), execution);
        if (declined.cause() != null) {
            // The original works where relix's own statements did not, so they are not tried for every execution.
            plans.keep(declined.plan(), sql, prepared);
        }
        return result;
    }

    private <T> T asWritten(Plan plan, Execution<T> execution) throws SQLException {
        long start = System.nanoTime();
        try {
            return execution.asWritten(plan.whyNot());
        } catch (SQLException e) {
            if (plan.reason() == Reason.UNREAD) {
                // It may name a table that is about to be made.
                plans.forget(plan, sql, prepared);
                last = null;
            }
            throw e;
        } finally {
            plan.timings().ranAsWritten(System.nanoTime() - start);
        }
    }
}
