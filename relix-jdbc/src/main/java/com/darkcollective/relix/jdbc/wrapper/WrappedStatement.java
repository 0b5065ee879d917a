package com.darkcollective.relix.jdbc.wrapper;

import com.darkcollective.relix.jdbc.rewrite.Reason;
import com.darkcollective.relix.jdbc.rewrite.Rewrite;
import com.darkcollective.relix.jdbc.rewrite.Route;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement that the application holds. A rewrite runs on a second real statement, the substitute, which is given the
 * same settings. Questions about results go to whichever ran last.
 */
abstract class WrappedStatement extends Wrapped<Statement> {
    final WrappedConnection connection;
    final StatementKind kind;

    /** The last call of each setter, in order. */
    private final List<Call> settings = new ArrayList<>();

    /** The real statements, other than {@link #real}, that are open on its behalf. */
    private final List<Statement> others = new ArrayList<>();

    private @Nullable Reason verbatim;
    private boolean completes;
    private @Nullable WrappedResultSet result;
    private @Nullable ResultSetMetaData description;

    // Another thread may cancel or close.
    private volatile Statement current;
    private volatile @Nullable Attempt attempt;

    WrappedStatement(
            WrappedConnection connection, Class<? extends Statement> type, Statement real, StatementKind kind) {
        super(type, real, connection.filtersRows);
        this.connection = connection;
        this.kind = kind;
        this.verbatim = kind.verbatim();
        this.current = real;
    }

    /** The real statement for the application's own text, ready to run. */
    abstract Statement original() throws SQLException;

    /** Runs a rewrite of the text as the call would run that, after {@link #turnTo} its substitute. */
    abstract @Nullable Object runRewritten(String sql, Rewrite rewrite, Call call) throws SQLException;

    abstract Bindings bindings();

    @Override
    @Nullable
    Object answer(Call call) throws SQLException {
        return switch (call.name()) {
            case "getConnection" -> {
                call.on(real);
                yield connection.proxy;
            }
            case "getResultSet" -> shown(call.on(current));
            case "getGeneratedKeys" ->
                call.on(current) instanceof ResultSet keys
                        ? new WrappedResultSet(connection, keys, this, null).proxy
                        : null;
            case "getUpdateCount", "getLargeUpdateCount", "getMoreResults", "getWarnings", "clearWarnings" ->
                call.on(current);
            case "cancel" -> {
                interrupt();
                yield call.on(current);
            }
            case "closeOnCompletion" -> {
                call.on(real);
                completes = real.isCloseOnCompletion();
                yield null;
            }
            case "close" -> {
                close();
                yield null;
            }
            default -> call.name().startsWith("set") ? set(call) : call.on(real);
        };
    }

    private @Nullable Object set(Call call) throws SQLException {
        Object answer = call.on(real);
        if (call.name().equals("setCursorName")) {
            keepVerbatim(Reason.UPDATABLE);
        }
        synchronized (others) {
            settings.removeIf(earlier -> earlier.name().equals(call.name()));
            settings.add(call);
            for (Statement other : others) {
                call.on(other);
            }
        }
        return answer;
    }

    @Override
    void exposed() {
        keepVerbatim(Reason.PARAMETERS);
    }

    /** The statement now has some state that a substitute would lack. */
    final void keepVerbatim(Reason why) {
        if (verbatim == null) {
            verbatim = why;
        }
    }

    /** Carries out {@code execute} or {@code executeQuery}. */
    final @Nullable Object query(String sql, Route route, Call call) throws SQLException {
        if (verbatim != null) {
            return asWritten(sql, verbatim, call);
        }
        if (real.isClosed()) {
            return call.on(original());
        }
        if (!connection.describer.allowsRewrites()) {
            return asWritten(sql, Reason.UNCERTAIN, call);
        }
        if (!filtersRows && !bindings().canRepeat()) {
            return asWritten(sql, Reason.PARAMETERS, call);
        }
        Attempt started = new Attempt(this, sql, call);
        attempt = started;
        try {
            return shown(started.follow(route));
        } finally {
            attempt = null;
        }
    }

    /** Carries out a call that no rewrite can serve. */
    final @Nullable Object asWritten(String sql, Reason why, Call call) throws SQLException {
        connection.admit(sql);
        connection.log.asWritten(sql, why);
        return shown(runOriginal(call));
    }

    final @Nullable Object runOriginal(Call call) throws SQLException {
        Statement original = original();
        turnTo(original);
        return call.on(original);
    }

    /** An execution closes the result of the one before, which a driver does only within one statement. */
    final void turnTo(Statement next) throws SQLException {
        if (next != current) {
            if (result != null && !(completes && current == real)) {
                result.real.close();
            }
            current = next;
        }
        result = null;
        description = null;
    }

    /** The rows of a substitute that has just given this answer to {@code execute} or {@code executeQuery}. */
    static ResultSet rows(Statement substitute, @Nullable Object answer) throws SQLException {
        return answer instanceof ResultSet rows ? rows : substitute.getResultSet();
    }

    /** The metadata to show for the results of this execution, in place of their own. */
    final void describeAs(@Nullable ResultSetMetaData original) {
        description = original;
    }

    private @Nullable Object shown(@Nullable Object answer) {
        if (!(answer instanceof ResultSet rows)) {
            return answer;
        }
        if (result == null || result.real != rows) {
            result = new WrappedResultSet(connection, rows, this, description);
        }
        return result.proxy;
    }

    /** The real driver cannot see that a substitute's result was this statement's last. */
    final void completed(WrappedResultSet closed) throws SQLException {
        if (completes && (current == real ? real.isClosed() : closed == result)) {
            close();
        }
    }

    /** Takes charge of a real statement that was opened on this one's behalf. */
    final <S extends Statement> S adopt(S other) throws SQLException {
        synchronized (others) {
            others.add(other);
            for (Call setting : settings) {
                setting.on(other);
            }
        }
        return other;
    }

    /** Closes an adopted statement, with its result and its warnings. */
    final void release(@Nullable Statement other) throws SQLException {
        if (other == null) {
            return;
        }
        if (other == current) {
            current = real;
            result = null;
        }
        synchronized (others) {
            others.remove(other);
        }
        other.close();
    }

    /** Closes the substitute, if there is one. */
    abstract void discard() throws SQLException;

    private void interrupt() {
        Attempt running = attempt;
        if (running != null) {
            running.cancel();
        }
    }

    private void close() throws SQLException {
        interrupt();
        try {
            synchronized (others) {
                for (Statement other : others) {
                    other.close();
                }
                others.clear();
            }
        } finally {
            current = real;
            real.close();
        }
    }
}
