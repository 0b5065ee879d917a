package com.darkcollective.relix.jdbc.rewrite;

import com.darkcollective.relix.jdbc.catalog.CatalogChanged;
import com.darkcollective.relix.jdbc.catalog.LookUpFailure;
import com.darkcollective.relix.jdbc.catalog.Transaction;
import java.sql.SQLException;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a query that may be rewritten. The plan's premises are checked before its text runs, and again before
 * the application sees a row. If the second check fails, the result is thrown away.
 */
final class CheckedRun<T> {
    /** How it ended: with the rewrite's result, or with a plan that has nothing to run. */
    sealed interface Outcome<T> {}

    record Ran<T>(T result) implements Outcome<T> {}

    /** {@code cause} is the error of a look-up or of the rewrite. */
    record Declined<T>(Plan plan, @Nullable SQLException cause) implements Outcome<T> {}

    /** One for a session that has changed, one for its tables, and two to spare. */
    private static final int ATTEMPTS = 4;

    /** Errors that say nothing of the text: a lost connection, a conflict, a lock that was not had, a cancellation. */
    private static final Pattern CIRCUMSTANTIAL = Pattern.compile("(08|40|57)...|55P03");

    /** The original could only say that the connection is closed, and not why. */
    private static final Pattern DISCONNECTED = Pattern.compile("08...|57P..");

    private final PlanCache plans;
    private final Transaction transaction;
    private final String sql;
    private final boolean prepared;
    private final boolean mustRewrite;
    private final Execution<T> execution;

    CheckedRun(
            PlanCache plans,
            Transaction transaction,
            String sql,
            boolean prepared,
            boolean mustRewrite,
            Execution<T> execution) {
        this.plans = plans;
        this.transaction = transaction;
        this.sql = sql;
        this.prepared = prepared;
        this.mustRewrite = mustRewrite;
        this.execution = execution;
    }

    Outcome<T> run() throws SQLException {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Outcome<T> outcome = attempt();
            if (outcome != null) {
                return outcome;
            }
        }
        return new Declined<>(Plan.declined(Map.of(), Reason.CHANGED, Reason.CHANGED.text()), null);
    }

    /** Null if the catalog has changed. */
    private @Nullable Outcome<T> attempt() throws SQLException {
        long start = System.nanoTime();
        Plan plan;
        Rewrite rewrite;
        try {
            plan = plans.plan(transaction, sql, prepared);
            rewrite = plan.rewriteFor(execution);
            if (rewrite != null || mustRewrite || plan.timings().isDueForReview()) {
                if (!plans.confirm(transaction, plan, sql, prepared)) {
                    return null;
                }
                plan.timings().reviewed();
            }
        } catch (CatalogChanged changed) {
            return null;
        } catch (LookUpFailure e) {
            return failed(e.fault());
        } catch (SQLException e) {
            return failed(e);
        } catch (RuntimeException e) {
            return failed(new SQLException("relix could not plan the statement: " + e.getMessage(), "XX000", e));
        }
        return rewrite == null ? new Declined<>(plan, null) : run(plan, rewrite, start);
    }

    private @Nullable Outcome<T> run(Plan plan, Rewrite rewrite, long start) throws SQLException {
        if (!plan.parameters().areAllBound(execution)) {
            throw new SQLException("not every parameter has a value", "22023");
        }
        transaction.mark();
        long sent = System.nanoTime();
        T result;
        try {
            result = execution.rewritten(rewrite);
        } catch (SQLException e) {
            return afterError(plan, e);
        } catch (RuntimeException e) {
            discard();
            throw e;
        }
        long running = System.nanoTime() - sent;
        try {
            if (!plans.confirm(transaction, plan, sql, prepared)) {
                discard();
                return null;
            }
        } catch (SQLException e) {
            discard();
            return failed(e);
        }
        transaction.keep();
        plan.timings().ranRewritten(running, System.nanoTime() - start - running);
        return new Ran<>(result);
    }

    /** The original is left to raise an error of its own. That of a stale text could tell of rows that are now hidden. */
    private @Nullable Outcome<T> afterError(Plan plan, SQLException error) throws SQLException {
        if (CIRCUMSTANTIAL.matcher(String.valueOf(error.getSQLState())).matches()) {
            execution.discard();
            transaction.abandon();
            throw error;
        }
        discard();
        return plans.confirm(transaction, plan, sql, prepared) ? failed(error) : null;
    }

    private void discard() throws SQLException {
        try {
            execution.discard();
        } finally {
            transaction.undo();
        }
    }

    private Outcome<T> failed(SQLException cause) throws SQLException {
        if (DISCONNECTED.matcher(String.valueOf(cause.getSQLState())).matches()) {
            throw cause;
        }
        return new Declined<>(Plan.declined(Map.of(), Reason.FAILED, ""), cause);
    }
}
