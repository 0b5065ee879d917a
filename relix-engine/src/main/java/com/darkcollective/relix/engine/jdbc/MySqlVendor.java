package com.darkcollective.relix.engine.jdbc;

import static com.darkcollective.relix.engine.jdbc.SqlText.literal;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.engine.catalog.Stamp;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.sql.dialect.MySqlProfile;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** MySQL and MariaDB. Each database of a server is a schema, and the connection's own need not be named. */
final class MySqlVendor extends Vendor {
    private record Setting(String name, String value) {}

    private static final String TABLES = """
            SELECT table_schema, table_name, DATABASE() FROM information_schema.tables
            WHERE table_type IN ('BASE TABLE', 'SYSTEM VERSIONED', 'VIEW') AND (table_schema = DATABASE()
              OR table_schema NOT IN ('mysql', 'sys', 'information_schema', 'performance_schema'))
            ORDER BY 1, 2""";

    /** Each gives a schema, a table, and a part of its declaration. */
    private static final List<String> DECLARATIONS = List.of(
            "engine FROM information_schema.tables",
            "ordinal_position, column_name, column_type, is_nullable, character_set_name, extra, privileges FROM information_schema.columns",
            "index_name, seq_in_index, column_name, non_unique FROM information_schema.statistics");

    /** The zone is UTC, as a server may know no region by name. It hangs up on a reader that pauses for net_write_timeout. */
    private static final List<Setting> SETTINGS = List.of(
            new Setting("sql_mode", "'NO_ENGINE_SUBSTITUTION'"),
            new Setting("time_zone", "'+00:00'"),
            new Setting("lc_time_names", "'en_US'"),
            new Setting("div_precision_increment", "4"),
            new Setting("sql_auto_is_null", "0"),
            new Setting("sql_select_limit", Long.toUnsignedString(-1)),
            new Setting("net_write_timeout", "86400"));

    private static final String IN_A_TRANSACTION = "25001";
    private static final int ROWS_AT_A_TIME = 200;

    MySqlVendor() {
        super(MySqlProfile.IN_UTC);
    }

    static String backquoted(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    @Override
    boolean logsIn() {
        return true;
    }

    /** MariaDB's driver speaks to both servers, and answers only to its own scheme. */
    @Override
    String forDriver(String url) {
        return url.replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
    }

    @Override
    Properties readOnly(String url, Duration timeout) {
        Properties properties = new Properties();
        properties.setProperty("connectTimeout", String.valueOf(Math.min(timeout.toMillis(), Integer.MAX_VALUE)));
        properties.setProperty("allowLocalInfile", "false");
        properties.setProperty("connectionAttributes", "program_name:relix");
        return properties;
    }

    /** Settings outlast a transaction, so they are put back. A connection on which that fails is of no use to its owner. */
    @Override
    Undo begin(Connection connection, ZoneId zone) throws SQLException {
        String restore = assignments(current(connection));
        boolean joins = !isolateNext(connection);
        Undo undo = () -> {
            try {
                if (!joins) {
                    run(connection, "ROLLBACK AND NO CHAIN NO RELEASE");
                }
                run(connection, restore);
            } catch (SQLException e) {
                abandon(connection);
                throw e;
            }
        };
        if (!joins) {
            runOrUndo(connection, "START TRANSACTION READ ONLY, WITH CONSISTENT SNAPSHOT", undo);
        }
        return runOrUndo(connection, assignments(SETTINGS), undo);
    }

    /** False if a transaction is open, which MySQL tells in no other way. */
    private static boolean isolateNext(Connection connection) throws SQLException {
        try {
            run(connection, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
            return true;
        } catch (SQLException e) {
            if (IN_A_TRANSACTION.equals(e.getSQLState())) {
                return false;
            }
            throw e;
        }
    }

    private static List<Setting> current(Connection connection) throws SQLException {
        String names = String.join(", ", Lists.map(SETTINGS, setting -> "@@SESSION." + setting.name()));
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT " + names + " LIMIT 1")) {
            row.next();
            Setting[] found = new Setting[SETTINGS.size()];
            for (int i = 0; i < found.length; i++) {
                String value = row.getString(i + 1);
                found[i] = new Setting(SETTINGS.get(i).name(), value.matches("\\d+") ? value : literal(value));
            }
            return List.of(found);
        }
    }

    private static String assignments(List<Setting> settings) {
        StringJoiner statement = new StringJoiner(", ", "SET SESSION ", "");
        settings.forEach(setting -> statement.add(setting.name() + " = " + setting.value()));
        return statement.toString();
    }

    /** Either driver holds the whole result unless it is told not to, and Connector/J is told by a size of its own. */
    @Override
    void prepare(Statement statement) throws SQLException {
        statement.setEscapeProcessing(false);
        statement.setFetchSize(hasMariaDbDriver(statement.getConnection()) ? ROWS_AT_A_TIME : Integer.MIN_VALUE);
    }

    private static boolean hasMariaDbDriver(Connection connection) throws SQLException {
        return connection.getMetaData().getDriverName().startsWith("MariaDB");
    }

    /** {@code Statement.cancel} of MariaDB's driver does nothing between two batches of rows. */
    @Override
    void interrupt(Connection connection, Statement statement) throws SQLException {
        if (hasMariaDbDriver(connection)) {
            connection.unwrap(org.mariadb.jdbc.Connection.class).cancelCurrentQuery();
        } else {
            statement.cancel();
        }
    }

    @Override
    boolean sendsUnasked() {
        return true;
    }

    @Override
    void abandon(Connection connection) throws SQLException {
        connection.abort(Runnable::run);
    }

    /** The server cannot fail on request, so written SQL overflows on purpose, and the error quotes the reason. */
    @Override
    String reason(String message) {
        return message.replaceFirst("^\\(conn=\\d+\\) ", "")
                .replaceFirst(
                        "(?s)^BIGINT value is out of range in '\\(?" + Long.MAX_VALUE
                                + " \\+ \\w*length\\(\\w*\\\\?'([^'\\\\]*).*",
                        "$1");
    }

    @Override
    List<Store.Entry> list(Link link) {
        return Lists.map(link.lookUp(TABLES), row -> entry(row.get(0), row.get(1), row.get(2)));
    }

    /** The catalog's own comparison of two names may ignore their case. */
    static Store.Entry entry(String schema, String table, String currentSchema) {
        return new Store.Entry(schema, Name.of(table), schema.equals(currentSchema));
    }

    @Override
    TableDescription describe(Link link, Store.Entry entry) {
        return new MySqlFacts(link, entry).describe();
    }

    /** A view rests on others, so its stamp holds all that it reaches. */
    @Override
    Map<Store.Entry, Stamp> stamps(Link link, List<Store.Entry> entries) {
        String[] names = entries.stream().map(entry -> entry.name().text()).toArray(String[]::new);
        String named = " WHERE table_name IN (?" + ", ?".repeat(names.length - 1) + ")";
        Map<List<String>, Set<String>> parts = new HashMap<>();
        Set<List<String>> views = new HashSet<>();
        for (String declaration : DECLARATIONS) {
            for (List<String> row : link.lookUp("SELECT table_schema, table_name, " + declaration + named, names)) {
                parts.computeIfAbsent(row.subList(0, 2), table -> new TreeSet<>())
                        .add(row.toString());
                if (row.size() == 3 && row.get(2).isEmpty()) {
                    views.add(row.subList(0, 2));
                }
            }
        }
        Map<Store.Entry, Stamp> stamps = new HashMap<>();
        for (Store.Entry entry : entries) {
            List<String> name =
                    List.of(Objects.requireNonNull(entry.schema()), entry.name().text());
            if (parts.containsKey(name)) {
                String reach =
                        views.contains(name) ? MySqlViews.describe(link, entry).toString() : "";
                stamps.put(entry, new Stamp(parts.get(name) + reach, ""));
            }
        }
        return stamps;
    }

    @Override
    Optional<TableStatistics> measure(Link link, Store.Entry entry) {
        return new MySqlFacts(link, entry).measure();
    }

    /** The server has no booleans, and the class that a driver picks for a number depends on how it was declared. */
    @Override
    @Nullable
    Object value(ResultSet row, int position, Type type) throws SQLException {
        Object value = switch (type.kind()) {
            case BOOLEAN -> truth(row.getLong(position));
            case SMALLINT, INTEGER, BIGINT -> row.getLong(position);
            case DECIMAL -> decimal(row, position);
            case REAL, DOUBLE -> row.getDouble(position);
            default -> row.getString(position);
        };
        return row.wasNull() ? null : value;
    }

    /** A driver takes the highest of 64 bits for a sign. */
    private static @Nullable BigDecimal decimal(ResultSet row, int position) throws SQLException {
        BigDecimal number = row.getBigDecimal(position);
        return number != null
                        && number.signum() < 0
                        && row.getMetaData().getColumnTypeName(position).equals("BIT")
                ? new BigDecimal(Long.toUnsignedString(number.longValue()))
                : number;
    }

    private static boolean truth(long number) {
        if (number != 0 && number != 1) {
            throw new IllegalArgumentException(
                    number + " is not a BOOLEAN; to read TINYINT(1) as a number, put tinyInt1isBit=false in the URL");
        }
        return number == 1;
    }

    @Override
    @Nullable
    Object temporal(ResultSet row, int position, Type type) throws SQLException {
        return switch (type.kind()) {
            case DATE -> dated(row, position, LocalDate.class);
            case TIMESTAMP -> dated(row, position, LocalDateTime.class);
            case TIMESTAMPTZ -> {
                LocalDateTime time = dated(row, position, LocalDateTime.class);
                yield time == null ? null : time.toInstant(ZoneOffset.UTC);
            }
            default -> { // A TIME may be negative or days long, and a driver would wrap it around the clock.
                String text = row.getString(position);
                yield text == null ? null : LiteralText.parse(type, text);
            }
        };
    }

    /** A driver gives null for a zero date, which the server does not take for NULL. */
    private static <T> @Nullable T dated(ResultSet row, int position, Class<T> kind) throws SQLException {
        try {
            T value = row.getObject(position, kind);
            if (value != null || row.getString(position) == null) {
                return value;
            }
        } catch (SQLDataException | DateTimeException zeroMonthOrDay) {
            // It is reported as a zero date is.
        }
        throw new IllegalArgumentException(
                "a date is zero or not in the calendar; filter it out, or make it NULL in a view");
    }

    @Override
    @Nullable
    String text(ResultSet row, int position, Type type) throws SQLException {
        if (!type.equals(MySqlTypes.BYTES)) {
            return row.getString(position);
        }
        byte[] bytes = row.getBytes(position);
        return bytes == null ? null : JdbcValues.bytea(bytes);
    }
}
