package com.darkcollective.relix.jdbc.wrapper;

import com.darkcollective.relix.jdbc.rewrite.Reason;
import com.darkcollective.relix.jdbc.rewrite.Rewrite;
import com.darkcollective.relix.jdbc.rewrite.Route;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A prepared or callable statement. Its values go to the real one as they are set, and are kept for a substitute. With
 * row filters the real one is only a stand-in: the text itself is not prepared until it has been admitted.
 */
final class WrappedPreparedStatement extends WrappedStatement {
    /** A prepared rewrite, and the original's description for the types that were bound. */
    private record Substitute(
            Rewrite rewrite,
            List<Object> types,
            PreparedStatement statement,
            @Nullable ResultSetMetaData description) {}

    private final Call preparation;
    private final String sql;
    private final Route route;
    private final Bindings bindings = new Bindings();
    private @Nullable PreparedStatement admitted;
    private @Nullable Substitute substitute;

    WrappedPreparedStatement(
            WrappedConnection connection,
            Class<? extends PreparedStatement> type,
            Statement real,
            Call preparation,
            StatementKind kind) {
        super(connection, type, real, kind);
        this.preparation = preparation;
        this.sql = Objects.requireNonNullElse(preparation.sql(), "");
        this.route = connection.router.route(sql, true);
    }

    @Override
    @Nullable
    Object answer(Call call) throws SQLException {
        if (call.arity() > 1 && call.name().startsWith("set") && call.declarer() != Statement.class) {
            return bind(call);
        }
        return switch (call.name()) {
            case "execute", "executeQuery" -> call.arity() == 0 ? query(sql, route, call) : withAnotherText(call);
            case "executeUpdate", "executeLargeUpdate" ->
                call.arity() == 0 ? asWritten(sql, Reason.NOT_A_QUERY, call) : withAnotherText(call);
            case "executeBatch", "executeLargeBatch" -> {
                keepVerbatim(Reason.NOT_A_QUERY);
                yield asWritten(sql, Reason.NOT_A_QUERY, call);
            }
            case "addBatch" -> call.arity() == 0 ? addBatch(call) : withAnotherText(call);
            case "clearBatch" -> clearBatch(call);
            case "clearParameters" -> {
                bindings.clear();
                yield filtersRows ? null : call.on(real);
            }
            case "getMetaData" -> filtersRows ? filteredMetaData() : call.on(real);
            case "getParameterMetaData" -> {
                connection.admit(sql);
                yield connection.wrap(original().getParameterMetaData());
            }
            case "getObject" -> connection.wrap(call.on(real));
            default -> super.answer(call);
        };
    }

    private @Nullable Object bind(Call call) throws SQLException {
        if (filtersRows) {
            requireOpen();
            bindings.put(Binding.captured(call));
            return null;
        }
        Object answer = call.on(real);
        if (call.declarer() == PreparedStatement.class) {
            bindings.put(Binding.observed(call));
        } else {
            keepVerbatim(Reason.PARAMETERS);
        }
        return answer;
    }

    /** Drivers differ on which values a batch leaves bound. */
    private @Nullable Object addBatch(Call call) throws SQLException {
        connection.admit(sql);
        keepVerbatim(Reason.NOT_A_QUERY);
        return call.on(original());
    }

    /** Some drivers forget the values too, and pools call this between uses. */
    private @Nullable Object clearBatch(Call call) throws SQLException {
        if (!filtersRows) {
            bindings.doubt();
        }
        return call.on(admitted == null ? real : admitted);
    }

    /** JDBC forbids it, but a driver may take it as the statement's new text. */
    private @Nullable Object withAnotherText(Call call) throws SQLException {
        if (filtersRows) {
            throw new SQLException(call.name() + " takes no text on a prepared statement", "42809");
        }
        keepVerbatim(Reason.UNCERTAIN);
        return call.name().equals("addBatch")
                ? call.on(real)
                : asWritten(Objects.requireNonNullElse(call.sql(), ""), Reason.UNCERTAIN, call);
    }

    /** Null before the first execution, as JDBC allows: some drivers describe a text by running it. */
    private @Nullable ResultSetMetaData filteredMetaData() throws SQLException {
        requireOpen();
        PreparedStatement ran = substitute == null ? admitted : substitute.statement();
        return ran == null ? null : connection.wrap(ran.getMetaData());
    }

    private void requireOpen() throws SQLException {
        if (real.isClosed()) {
            throw new SQLException("the statement is closed", "55000");
        }
    }

    @Override
    PreparedStatement original() throws SQLException {
        if (!filtersRows) {
            return (PreparedStatement) real;
        }
        requireOpen();
        if (admitted == null) {
            admitted = adopt((PreparedStatement) connection.open(preparation));
        }
        bindings.bindInPlace(admitted);
        return admitted;
    }

    @Override
    Bindings bindings() {
        return bindings;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // An equal rewrite that was made anew may describe other columns.
    @Nullable
    Object runRewritten(String text, Rewrite rewrite, Call call) throws SQLException {
        List<Object> types = bindings.signature();
        Substitute known = substitute;
        if (known != null && known.rewrite() == rewrite && known.types().equals(types)) {
            Object answer = run(known.statement(), rewrite, call);
            describeAs(known.description());
            return answer;
        }
        discard();

        PreparedStatement prepared = adopt(kind.prepare(connection.real, rewrite.sql()));
        try {
            Object answer = run(prepared, rewrite, call);
            ResultSetMetaData description = connection.describer.describe(text, bindings, rows(prepared, answer));
            describeAs(description);
            substitute = new Substitute(rewrite, types, prepared, description);
            return answer;
        } catch (SQLException e) {
            release(prepared);
            throw e;
        }
    }

    private @Nullable Object run(PreparedStatement prepared, Rewrite rewrite, Call call) throws SQLException {
        turnTo(prepared);
        bindings.bind(prepared, rewrite.parameters());
        return call.on(prepared);
    }

    @Override
    void discard() throws SQLException {
        if (substitute != null) {
            release(substitute.statement());
            substitute = null;
        }
    }
}
