package com.darkcollective.relix.jdbc.wrapper;

import java.sql.Array;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The real connection, but that its statements are wrapped. */
final class WrappedConnection extends Wrapped<Connection> {
    final Router router;
    final ResultDescriber describer;
    final ExecutionLog log;

    WrappedConnection(Connection real, Router router, ResultDescriber describer, ExecutionLog log) {
        super(Connection.class, real, router.filtersRows());
        this.router = router;
        this.describer = describer;
        this.log = log;
    }

    @Override
    @Nullable
    Object answer(Call call) throws SQLException {
        return switch (call.name()) {
            case "createStatement" -> {
                StatementKind kind = permitted(StatementKind.ofPlain(call));
                yield new WrappedPlainStatement(this, (Statement) open(call), kind).proxy;
            }
            case "prepareStatement" -> prepare(call);
            case "prepareCall" -> {
                if (filtersRows) {
                    throw refusal("callable statements");
                }
                yield new WrappedPreparedStatement(
                                this, CallableStatement.class, (Statement) open(call), call, StatementKind.CALL)
                        .proxy;
            }
            case "setTransactionIsolation" -> {
                call.on(real);
                router.isolationWasSet((Integer) Objects.requireNonNull(call.argument(0)));
                yield null;
            }
            default -> wrap(call.on(real));
        };
    }

    /** Some drivers run part of a text as they prepare it. So with row filters, a plain statement stands in. */
    private Statement prepare(Call call) throws SQLException {
        StatementKind kind = permitted(StatementKind.ofPrepared(call));
        Statement statement = filtersRows ? kind.create(real) : (Statement) open(call);
        return new WrappedPreparedStatement(this, PreparedStatement.class, statement, call, kind).proxy;
    }

    /** A driver writes its own SQL to update and refresh the rows of a result. */
    private StatementKind permitted(StatementKind kind) throws SQLException {
        if (filtersRows && kind.updatable()) {
            throw refusal("updatable results");
        }
        return kind;
    }

    Object open(Call call) throws SQLException {
        return Objects.requireNonNull(call.on(real));
    }

    /** Throws unless the text may go to the database as it is. */
    void admit(String sql) throws SQLException {
        try {
            router.admit(sql);
        } catch (SQLException e) {
            log.failed(sql, e);
            throw e;
        }
    }

    /** Wraps whatever leads back to the real connection. Without row filters, values keep their own classes. */
    @Nullable
    Object wrap(@Nullable Object value) {
        if (value instanceof DatabaseMetaData metadata) {
            return new WrappedPart<>(this, DatabaseMetaData.class, metadata).proxy;
        }
        if (value instanceof ResultSet result) {
            return new WrappedResultSet(this, result, null, null).proxy;
        }
        return filtersRows && value instanceof Array array ? new WrappedPart<>(this, Array.class, array).proxy : value;
    }

    @Nullable
    ResultSetMetaData wrap(@Nullable ResultSetMetaData metadata) {
        return filtersRows && metadata != null
                ? new WrappedPart<>(this, ResultSetMetaData.class, metadata).proxy
                : metadata;
    }

    ParameterMetaData wrap(ParameterMetaData metadata) {
        return filtersRows ? new WrappedPart<>(this, ParameterMetaData.class, metadata).proxy : metadata;
    }
}
