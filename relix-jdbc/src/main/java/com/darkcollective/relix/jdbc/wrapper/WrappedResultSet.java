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
        super(ResultSet.class, real, connection.filtersRows);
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
            return byIndex(self, method, column);
        }
        if (arguments.length == 1 && arguments[0] instanceof String label) {
            return byLabel(self, method, label);
        }
        return super.invoke(self, method, arguments);
    }

    private @Nullable Object byIndex(Object self, Method method, int column) throws SQLException {
        return switch (method.getName()) {
            case "getString" -> real.getString(column);
            case "getInt" -> real.getInt(column);
            case "getLong" -> real.getLong(column);
            case "getDouble" -> real.getDouble(column);
            case "getBoolean" -> real.getBoolean(column);
            case "getBigDecimal" -> real.getBigDecimal(column);
            case "getTimestamp" -> real.getTimestamp(column);
            case "getDate" -> real.getDate(column);
            case "getObject" -> value(real.getObject(column));
            default -> super.invoke(self, method, new Object[] {column});
        };
    }

    private @Nullable Object byLabel(Object self, Method method, String label) throws SQLException {
        return switch (method.getName()) {
            case "getString" -> real.getString(label);
            case "getInt" -> real.getInt(label);
            case "getLong" -> real.getLong(label);
            case "getDouble" -> real.getDouble(label);
            case "getBoolean" -> real.getBoolean(label);
            case "getBigDecimal" -> real.getBigDecimal(label);
            case "getTimestamp" -> real.getTimestamp(label);
            case "getDate" -> real.getDate(label);
            case "getObject" -> value(real.getObject(label));
            default -> super.invoke(self, method, new Object[] {label});
        };
    }

    /** A test for a class costs less than one for an interface. */
    private @Nullable Object value(@Nullable Object value) {
        return value instanceof String || value instanceof Number ? value : connection.wrap(value);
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
            case "getObject", "getArray" -> value(call.on(real));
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
