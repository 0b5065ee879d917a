package com.darkcollective.relix.jdbc.wrapper;

import com.darkcollective.relix.jdbc.rewrite.Reason;
import com.darkcollective.relix.jdbc.rewrite.Rewrite;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that is given its text with each call. */
final class WrappedPlainStatement extends WrappedStatement {
    private final Bindings none = new Bindings();
    private final List<String> batch = new ArrayList<>();
    private @Nullable Statement substitute;

    WrappedPlainStatement(WrappedConnection connection, Statement real, StatementKind kind) {
        super(connection, Statement.class, real, kind);
    }

    @Override
    @Nullable
    Object answer(Call call) throws SQLException {
        String sql = call.sql();
        return switch (call.name()) {
            case "execute", "executeQuery" -> {
                if (sql == null) {
                    yield runOriginal(call);
                }
                yield StatementKind.asksForKeys(call)
                        ? asWritten(sql, Reason.NOT_A_QUERY, call)
                        : query(sql, connection.router.route(sql, false), call);
            }
            case "executeUpdate", "executeLargeUpdate" ->
                sql == null ? runOriginal(call) : asWritten(sql, Reason.NOT_A_QUERY, call);
            case "addBatch" -> {
                if (sql == null) {
                    yield call.on(real);
                }
                connection.admit(sql);
                call.on(real);
                batch.add(sql);
                yield null;
            }
            case "clearBatch" -> {
                batch.clear();
                yield call.on(real);
            }
            case "executeBatch", "executeLargeBatch" -> executeBatch(call);
            default -> super.answer(call);
        };
    }

    private @Nullable Object executeBatch(Call call) throws SQLException {
        batch.forEach(sql -> connection.log.asWritten(sql, Reason.NOT_A_QUERY));
        batch.clear();
        return runOriginal(call);
    }

    @Override
    Statement original() {
        return real;
    }

    @Override
    Bindings bindings() {
        return none;
    }

    @Override
    @Nullable
    Object runRewritten(String sql, Rewrite rewrite, Call call) throws SQLException {
        if (substitute == null || substitute.isClosed()) {
            discard();
            substitute = adopt(kind.create(connection.real));
        }
        Statement opened = substitute;
        turnTo(opened);

        Object answer = call.with(0, rewrite.sql()).on(opened);
        describeAs(connection.describer.describe(sql, null, rows(opened, answer)));
        return answer;
    }

    @Override
    void discard() throws SQLException {
        release(substitute);
        substitute = null;
    }
}
