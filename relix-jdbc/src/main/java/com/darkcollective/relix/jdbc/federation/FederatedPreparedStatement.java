package com.darkcollective.relix.jdbc.federation;

import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Date;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Calendar;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A {@link PreparedStatement}. */
final class FederatedPreparedStatement extends FederatedStatement<PreparedStatement> {
    /** The setters whose value says all there is to say. */
    private static final Pattern PLAIN_SETTER =
            Pattern.compile("set(Boolean|Byte|Short|Int|Long|Float|Double|BigDecimal|N?String|Bytes)");

    private final PreparedQuery query;
    private final Parameters parameters = new Parameters();

    FederatedPreparedStatement(FederatedConnection connection, PreparedQuery query) {
        super(PreparedStatement.class, connection);
        this.query = query;
    }

    public ResultSet executeQuery() throws SQLException {
        return run(query, parameters);
    }

    public boolean execute() throws SQLException {
        executeQuery();
        return true;
    }

    @Override
    public ResultSet executeQuery(String sql) throws SQLException {
        throw new SQLException("a prepared statement cannot be given other SQL", "42809");
    }

    public ResultSetMetaData getMetaData() {
        return new FederatedResultSetMetaData(query.columns()).facade();
    }

    public ParameterMetaData getParameterMetaData() {
        return new FederatedParameterMetaData(query.parameterTypes()).facade();
    }

    public void clearParameters() {
        parameters.clear();
    }

    @Override
    @Nullable
    Object otherwise(Method method, @Nullable Object[] arguments) throws SQLException {
        if (!PLAIN_SETTER.matcher(method.getName()).matches()) {
            return super.otherwise(method, arguments);
        }
        setObject((Integer) Objects.requireNonNull(arguments[0]), arguments[1]);
        return null;
    }

    public void setObject(int index, @Nullable Object value) throws SQLException {
        parameters.set(index, value, null);
    }

    public void setObject(int index, @Nullable Object value, int type) throws SQLException {
        setObject(index, value == null ? null : Parameters.converted(value, type));
    }

    public void setObject(int index, @Nullable Object value, int type, int scale) throws SQLException {
        Object converted = value == null ? null : Parameters.converted(value, type);
        setObject(
                index,
                converted instanceof BigDecimal decimal && (type == Types.DECIMAL || type == Types.NUMERIC)
                        ? decimal.setScale(scale, RoundingMode.HALF_UP)
                        : converted);
    }

    public void setObject(int index, @Nullable Object value, SQLType type) throws SQLException {
        setObject(index, value, type.getVendorTypeNumber());
    }

    public void setNull(int index, int type) throws SQLException {
        setObject(index, null);
    }

    public void setNull(int index, int type, String typeName) throws SQLException {
        setObject(index, null);
    }

    public void setDate(int index, @Nullable Date value) throws SQLException {
        setObject(index, value);
    }

    public void setDate(int index, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        parameters.set(index, value, calendar);
    }

    public void setTime(int index, @Nullable Time value) throws SQLException {
        setObject(index, value);
    }

    public void setTime(int index, @Nullable Time value, @Nullable Calendar calendar) throws SQLException {
        parameters.set(index, value, calendar);
    }

    public void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
        setObject(index, value);
    }

    public void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar) throws SQLException {
        parameters.set(index, value, calendar);
    }
}
