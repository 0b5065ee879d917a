package com.darkcollective.relix.jdbc.wrapper;

import com.darkcollective.relix.jdbc.rewrite.Execution;
import com.darkcollective.relix.jdbc.rewrite.Reason;
import com.darkcollective.relix.jdbc.rewrite.Rewrite;
import com.darkcollective.relix.jdbc.rewrite.Route;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One execution of a query, which its route may try in one way and then in another. The last way is recorded. */
final class Attempt implements Execution<Object> {
    private static final String QUERY_CANCELED = "57014";

    private final WrappedStatement statement;
    private final String sql;
    private final Call call;

    private @Nullable Reason reason;
    private @Nullable Rewrite rewrite;

    /** Once the application has cancelled, or its time is up, nothing more is started. */
    private volatile @Nullable SQLException stop;

    Attempt(WrappedStatement statement, String sql, Call call) {
        this.statement = statement;
        this.sql = sql;
        this.call = call;
    }

    Object follow(Route route) throws SQLException {
        ExecutionLog log = statement.connection.log;
        try {
            return route.execute(this);
        } catch (SQLException e) {
            if (reason == null && rewrite == null) {
                log.failed(sql, e);
            }
            throw e;
        } finally {
            if (reason != null) {
                log.asWritten(sql, reason);
            } else if (rewrite != null) {
                log.rewritten(sql, rewrite);
            }
        }
    }

    void cancel() {
        stop = new SQLException("the statement was cancelled", QUERY_CANCELED);
    }

    private void proceed() throws SQLException {
        SQLException stopped = stop;
        if (stopped != null) {
            throw stopped;
        }
    }

    @Override
    public Object asWritten(Reason why) throws SQLException {
        proceed();
        reason = why;
        return Objects.requireNonNull(statement.runOriginal(call));
    }

    @Override
    public Object rewritten(Rewrite chosen) throws SQLException {
        proceed();
        rewrite = chosen;
        try {
            return Objects.requireNonNull(statement.runRewritten(sql, chosen, call));
        } catch (SQLException e) {
            if (stop != null || e instanceof SQLTimeoutException || QUERY_CANCELED.equals(e.getSQLState())) {
                stop = e;
            }
            throw e;
        }
    }

    @Override
    public void discard() throws SQLException {
        statement.discard();
    }

    @Override
    public int parameterCount() {
        return statement.bindings().count();
    }

    @Override
    public int parameterType(int index) {
        return statement.bindings().type(index);
    }
}
