package com.darkcollective.relix.jdbc.wrapper;

import java.lang.reflect.Method;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** The real rows, with the statement that the application holds and the metadata of the text that it wrote. */
final class WrappedResultSet extends Wrapped<ResultSet> {
    private final WrappedConnection connection;
    private final @Nullable ResultSetMetaData description;
    private @Nullable WrappedStatement statement;

    /** A result that the driver made for itself has no statement yet. One with no description has its own metadata. */
    WrappedResultSet(
            WrappedConnection connection,
            ResultSet real,
            @Nullable WrappedStatement statement,
            @Nullable ResultSetMetaData description) {
        super(ResultSet.class, real, connection.sealed);
        this.connection = connection;
        this.statement = statement;
        this.description = description;
    }

    /** Most calls of a long read are these, so they do without reflection. */
    @Override
    public @Nullable Object invoke(Object self, Method method, @Nullable Object @Nullable [] arguments)
            throws SQLException {
        if (arguments == null) {
            return switch (method.getName()) {
                case "next" -> real.next();
                case "wasNull" -> real.wasNull();
                default -> super.invoke(self, method, null);
            };
        }
        if (arguments.length == 1 && arguments[0] instanceof Integer column) {
            return switch (method.getName()) {
                case "getInt" -> real.getInt(column);
                case "getLong" -> real.getLong(column);
                case "getDouble" -> real.getDouble(column);
                case "getString" -> real.getString(column);
                default -> super.invoke(self, method, arguments);
            };
        }
        return super.invoke(self, method, arguments);
    }

    @Override
    @Nullable
    Object answer(Call call) throws SQLException {
        return switch (call.name()) {
            case "getStatement" -> statement();
            case "getMetaData" -> {
                ResultSetMetaData own = real.getMetaData();
                yield connection.wrap(description == null ? own : description);
            }
            case "close" -> {
                real.close();
                if (statement != null) {
                    statement.completed(this);
                }
                yield null;
            }
            case "getObject", "getArray" -> connection.wrap(call.on(real));
            default -> call.on(real);
        };
    }

    private @Nullable Statement statement() throws SQLException {
        Statement own = real.getStatement();
        if (own == null) {
            return null;
        }
        if (statement == null) {
            statement = new WrappedPlainStatement(connection, own, StatementKind.DRIVERS_OWN);
        }
        return statement.proxy;
    }
}
