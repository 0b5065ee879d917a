package com.darkcollective.relix.jdbc.federation;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A {@link ResultSet} that only goes forward, and holds one row. */
final class FederatedResultSet extends JdbcObject<ResultSet> {
    /** The getters that differ only in the class that they give, with what each gives for NULL. */
    private record Getter(Class<?> gives, @Nullable Object forNull) {}

    private static final Map<String, Getter> GETTERS = Map.ofEntries(
            Map.entry("getBoolean", new Getter(Boolean.class, false)),
            Map.entry("getByte", new Getter(Byte.class, (byte) 0)),
            Map.entry("getShort", new Getter(Short.class, (short) 0)),
            Map.entry("getInt", new Getter(Integer.class, 0)),
            Map.entry("getLong", new Getter(Long.class, 0L)),
            Map.entry("getFloat", new Getter(Float.class, 0f)),
            Map.entry("getDouble", new Getter(Double.class, 0d)),
            Map.entry("getBigDecimal", new Getter(BigDecimal.class, null)),
            Map.entry("getString", new Getter(String.class, null)),
            Map.entry("getNString", new Getter(String.class, null)),
            Map.entry("getBytes", new Getter(byte[].class, null)),
            Map.entry("getDate", new Getter(Date.class, null)),
            Map.entry("getTime", new Getter(Time.class, null)),
            Map.entry("getTimestamp", new Getter(Timestamp.class, null)),
            Map.entry("getObject", new Getter(Object.class, null)));

    private final Rows rows;
    private final @Nullable FederatedStatement<?> statement;
    private final ZoneId zone;
    private final long maxRows;
    private final Map<String, Integer> indexes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private @Nullable List<@Nullable Object> row;
    private long count;
    private boolean ended;
    private boolean wasNull;
    private int fetchSize;
    private volatile boolean closed;

    /** With a {@code maxRows} of 0, it gives all the rows. */
    FederatedResultSet(Rows rows, @Nullable FederatedStatement<?> statement, ZoneId zone, long maxRows) {
        super(ResultSet.class);
        this.rows = rows;
        this.statement = statement;
        this.zone = zone;
        this.maxRows = maxRows;
        for (int index = rows.columns().size(); index > 0; index--) {
            indexes.put(rows.columns().get(index - 1).name().text(), index);
        }
    }

    static void requireForward(int direction) throws SQLException {
        if (direction == ResultSet.FETCH_REVERSE) {
            throw Faults.unsupported("fetching in reverse");
        }
    }

    public boolean next() throws SQLException {
        row = null;
        if (!ended && (maxRows == 0 || count < maxRows)) {
            row = rows.next();
        }
        if (row == null) {
            ended = true;
            rows.close();
            return false;
        }
        count++;
        return true;
    }

    public int findColumn(String label) throws SQLException {
        Integer index = indexes.get(label);
        if (index == null) {
            throw new SQLException("the result has no column " + LiteralText.excerpt(label), "42703");
        }
        return index;
    }

    /** A getter takes an index or a label, and then perhaps a class, a calendar or a map of types. */
    @Override
    @Nullable
    Object otherwise(Method method, @Nullable Object[] arguments) throws SQLException {
        Getter getter = GETTERS.get(method.getName());
        Object extra = arguments.length > 1 ? arguments[1] : null;
        if (getter == null || extra instanceof Integer || (extra instanceof Map<?, ?> types && !types.isEmpty())) {
            return super.otherwise(method, arguments);
        }
        Object value = value(
                arguments[0] instanceof Integer index ? index : findColumn(String.valueOf(arguments[0])),
                extra instanceof Class<?> wanted ? wanted : getter.gives(),
                extra instanceof Calendar calendar ? calendar : null);
        return value == null ? getter.forNull() : value;
    }

    private @Nullable Object value(int index, Class<?> wanted, @Nullable Calendar calendar) throws SQLException {
        if (row == null) {
            throw new SQLException("the result set is not on a row", "24000");
        }
        Type type = Faults.at(rows.columns(), index, "column").type();
        Object value = row.get(index - 1);
        wasNull = value == null;
        if (value == null) {
            return null;
        }
        return wanted == Object.class
                ? Values.natural(value, type, zone)
                : Values.as(wanted, value, type, zone, calendar);
    }

    public @Nullable Reader getCharacterStream(int index) throws SQLException {
        return value(index, String.class, null) instanceof String text ? new StringReader(text) : null;
    }

    public @Nullable Reader getCharacterStream(String label) throws SQLException {
        return getCharacterStream(findColumn(label));
    }

    public @Nullable InputStream getBinaryStream(int index) throws SQLException {
        return value(index, byte[].class, null) instanceof byte[] bytes ? new ByteArrayInputStream(bytes) : null;
    }

    public @Nullable InputStream getBinaryStream(String label) throws SQLException {
        return getBinaryStream(findColumn(label));
    }

    public boolean wasNull() {
        return wasNull;
    }

    public ResultSetMetaData getMetaData() {
        return new FederatedResultSetMetaData(rows.columns()).facade();
    }

    public @Nullable Statement getStatement() {
        return statement == null ? null : statement.facade();
    }

    public int getRow() {
        return row == null ? 0 : Math.toIntExact(count);
    }

    public boolean isFirst() {
        return row != null && count == 1;
    }

    public boolean isAfterLast() {
        return ended && count > 0;
    }

    public boolean rowUpdated() {
        return false;
    }

    public boolean rowInserted() {
        return false;
    }

    public boolean rowDeleted() {
        return false;
    }

    public int getType() {
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    public int getConcurrency() {
        return ResultSet.CONCUR_READ_ONLY;
    }

    public int getHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    public int getFetchDirection() {
        return ResultSet.FETCH_FORWARD;
    }

    public void setFetchDirection(int direction) throws SQLException {
        requireForward(direction);
    }

    public int getFetchSize() {
        return fetchSize;
    }

    public void setFetchSize(int size) throws SQLException {
        Faults.requireNotNegative(size, "a fetch size");
        fetchSize = size;
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    public void close() {
        if (!closed) {
            closed = true;
            rows.close();
            if (statement != null) {
                statement.noteClosed(this);
            }
        }
    }
}
