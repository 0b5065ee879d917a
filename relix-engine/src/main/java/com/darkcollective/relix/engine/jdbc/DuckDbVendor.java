package com.darkcollective.relix.engine.jdbc;

import static com.darkcollective.relix.engine.jdbc.SqlText.quoted;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.engine.catalog.Stamp;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.engine.catalog.StoredView;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.dialect.DuckDbProfile;
import com.darkcollective.relix.sql.dialect.Quirk;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** DuckDB, as a source and as the embedded engine. */
public final class DuckDbVendor extends Vendor {
    private static final String RESULT = "temp.main.relix_result";
    private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+), ?(\\d+)\\)");

    /** DuckDB holds an infinite timestamp as the largest count of microseconds, or its negation. */
    private static final Instant INFINITY = Instant.EPOCH.plus(Long.MAX_VALUE, ChronoUnit.MICROS);

    private static final Instant MINUS_INFINITY = Instant.EPOCH.minus(Long.MAX_VALUE, ChronoUnit.MICROS);

    private static final String DECLARATIONS = """
            SELECT schema_name, table_name, string_agg(sql ORDER BY sql) FROM (
              SELECT database_name, schema_name, table_name, sql FROM duckdb_tables()
              UNION ALL SELECT database_name, schema_name, table_name, sql FROM duckdb_indexes()
              UNION ALL SELECT database_name, schema_name, view_name, sql FROM duckdb_views())
            WHERE database_name = current_database() AND table_name IN (%s) GROUP BY ALL""";

    private final boolean takesSnapshot;

    DuckDbVendor() {
        this(true);
    }

    private DuckDbVendor(boolean takesSnapshot) {
        super(DuckDbProfile.PROFILE);
        this.takesSnapshot = takesSnapshot;
    }

    /** The embedded engine takes no snapshot, since its connections must see the rows that each other load. */
    public static DuckDbVendor embedded() {
        return new DuckDbVendor(false);
    }

    /** The properties of every connection. No extension is fetched from the network. */
    public static Properties properties() {
        Properties properties = new Properties();
        properties.setProperty("autoinstall_known_extensions", "false");
        properties.setProperty("jdbc_stream_results", "true");
        return properties;
    }

    @Override
    Optional<KeyArrays> keyArrays() {
        return Optional.of(KeyArrays.DUCKDB);
    }

    @Override
    Properties readOnly(String url, Duration timeout) throws SQLException {
        requireFile(url.substring("jdbc:duckdb:".length()).replaceFirst(";.*", ""));
        Properties properties = properties();
        properties.setProperty("duckdb.read_only", "true");
        return properties;
    }

    @Override
    Undo begin(Connection connection, ZoneId zone) throws SQLException {
        Undo unpin = DuckDbSettings.pin(connection, zone, "DROP TABLE IF EXISTS " + RESULT);
        if (!takesSnapshot || isInTransaction(connection)) {
            return unpin;
        }
        runOrUndo(connection, "BEGIN", unpin);
        return () -> {
            try {
                run(connection, "ROLLBACK");
            } finally {
                unpin.run();
            }
        };
    }

    /** To try a BEGIN would abort an open transaction. Outside one, each statement has its own. */
    private static boolean isInTransaction(Connection connection) throws SQLException {
        long first = transactionId(connection);
        return transactionId(connection) == first;
    }

    private static long transactionId(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet id = statement.executeQuery("SELECT txid_current()")) {
            id.next();
            return id.getLong(1);
        }
    }

    @Override
    boolean takesTimeZone() {
        return true;
    }

    @Override
    String reason(String message) {
        return message.replaceFirst("^.*closed pending query result\\R+Error: ", "")
                .replaceFirst("^Invalid Input Error: java.lang.ArithmeticException: ", "");
    }

    @Override
    List<Store.Entry> list(Link link) {
        return Lists.map(
                link.lookUp(
                        "SELECT table_schema, table_name, table_schema = current_schema() FROM information_schema.tables WHERE table_catalog = current_database()"),
                row -> new Store.Entry(row.get(0), Name.of(row.get(1)), Boolean.parseBoolean(row.get(2))));
    }

    @Override
    Map<Store.Entry, Stamp> stamps(Link link, List<Store.Entry> entries) {
        return stamps(entries, link.lookUp(DECLARATIONS.formatted(names(entries))), "");
    }

    @Override
    TableDescription describe(Link link, Store.Entry entry) {
        TableDescription table = new TableDescription();
        String catalog = link.lookUpValue("SELECT current_database()");
        String schema = Objects.requireNonNull(entry.schema());
        String relation = quoted(catalog) + "." + quoted(schema) + "."
                + quoted(entry.name().text());
        if (!link.lookUp("FROM duckdb_databases() WHERE lower(database_name) = lower(?)", schema)
                .isEmpty()) {
            table.catalog = Name.quoted(catalog);
        }
        DuckDbFacts facts = new DuckDbFacts(link, entry);
        OptionalLong rows = facts.rows();
        boolean isView = rows.isEmpty();
        for (List<String> row : link.lookUp("DESCRIBE " + relation)) {
            Name column = Name.of(row.get(0));
            Type type = typeOfColumn(link, relation, row.get(0), row.get(1));
            // A view is shown with the NOT NULL of the tables beneath it, even across an outer join.
            table.columns.add(
                    new TableColumn(column, type, isView || !row.get(2).equals("NO")));
            if (row.get(1).matches("U\\w*INT\\w*|TINYINT")) {
                table.quirks.add(Quirk.NARROW_INTEGERS);
            } else if (type.isOpaque()) {
                table.localTypes.put(type, row.get(1));
            } else if (row.get(1).endsWith("_NS") || (type.isText() && isCollated(link, relation, row.get(0)))) {
                table.carriedOnly.add(column);
            }
        }
        table.addKeys(
                facts.lookUp(
                        "SELECT constraint_index, unnest(constraint_column_names), constraint_type = 'PRIMARY KEY' FROM duckdb_constraints()",
                        " AND constraint_type IN ('PRIMARY KEY', 'UNIQUE')"),
                Name::of);
        table.keys.removeIf(key -> key.stream().anyMatch(table.carriedOnly::contains));
        if (isView) {
            for (List<String> row : link.lookUp(
                    "SELECT sql FROM duckdb_views() WHERE database_name = ? AND schema_name = ? AND view_name = ?",
                    catalog,
                    schema,
                    entry.name().text())) {
                table.view = StoredView.created(row.get(0), InputDialect.DUCKDB);
            }
        } else {
            facts.addIndexes(table);
            facts.addForeignKeys(table);
            table.statistics = facts.statistics(relation, rows.getAsLong(), table.columns);
        }
        return table;
    }

    @Override
    Optional<TableStatistics> measure(Link link, Store.Entry entry) {
        return new DuckDbFacts(link, entry).rows().isEmpty()
                ? Optional.empty()
                : Optional.of(describe(link, entry).statistics);
    }

    /** The catalog does not show a collation, but a value takes on that of a column beside it. */
    private static boolean isCollated(Link link, String relation, String column) {
        return Boolean.parseBoolean(link.lookUpValue(
                "SELECT a < 'B' OR a = 'á' OR e = 'é' FROM (SELECT coalesce(c, 'a') a, coalesce(c, 'e\u0301') e FROM (SELECT (SELECT %s FROM %s LIMIT 0) c))"
                        .formatted(quoted(column), relation)));
    }

    /** The type of a column. Timestamps that use their nanoseconds are left to DuckDB, as a type of its own. */
    public static Type typeOfColumn(Link link, String relation, String column, String typeName) {
        boolean tooFine = typeName.equals("TIMESTAMP_NS")
                && !link.lookUp("SELECT 1 FROM %s WHERE %s LIMIT 1".formatted(relation, hasNanoseconds(quoted(column))))
                        .isEmpty();
        return tooFine ? Type.named(typeName) : type(typeName);
    }

    private static String hasNanoseconds(String column) {
        return column + " <> " + column + "::TIMESTAMP";
    }

    /** The type that DuckDB calls by this name. */
    public static Type type(String name) {
        Matcher decimal = DECIMAL.matcher(name);
        if (decimal.matches()) {
            return Type.decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
        }
        return switch (name) {
            case "BOOLEAN" -> Type.BOOLEAN;
            case "TINYINT", "UTINYINT", "SMALLINT" -> Type.SMALLINT;
            case "USMALLINT", "INTEGER" -> Type.INTEGER;
            case "UINTEGER", "BIGINT" -> Type.BIGINT;
            case "UBIGINT", "HUGEINT", "UHUGEINT" -> Type.decimal(38, 0);
            case "FLOAT" -> Type.REAL;
            case "DOUBLE" -> Type.DOUBLE;
            case "VARCHAR" -> Type.STRING;
            case "DATE" -> Type.DATE;
            case "TIME" -> Type.TIME;
            case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" -> Type.TIMESTAMP;
            case "TIMESTAMP WITH TIME ZONE" -> Type.TIMESTAMPTZ;
            case "INTERVAL" -> Type.INTERVAL;

            default -> Type.named(name);
        };
    }

    /**
     * The driver ends a streamed result without a word if the query fails partway. So the query is first run into a
     * temporary table, which can spill to disk, and the rows that come from that are counted.
     */
    @Override
    Cursor open(Link link, String sql, List<Column> columns) {
        StringJoiner names = new StringJoiner(", ");
        StringJoiner values = new StringJoiner(", ");
        for (int i = 0; i < columns.size(); i++) {
            names.add("c" + i);
            values.add(readable("c" + i, columns.get(i).type()));
        }
        link.attempt(link::connection); // A pool is asked on the caller's thread.
        // DuckDB plans by recursion on the calling thread, and a few hundred joins fill an ordinary stack.
        long count = DeepStack.always(() -> {
            link.execute("CREATE OR REPLACE TEMP TABLE " + RESULT + " (" + names + ") AS " + sql);
            return Long.parseLong(link.lookUpValue("SELECT count(*) FROM " + RESULT));
        });
        return new Cursor(link, link.query("SELECT " + values + " FROM " + RESULT), columns, count);
    }

    /** The driver takes a TIMESTAMPTZ through the JVM's zone, and so is an hour out when the clocks go back. */
    private static String readable(String column, Type type) {
        return switch (type.kind()) {
            case TIMESTAMP ->
                "if(%s, error('a timestamp now has nanoseconds, and none had when its table was described'), %s::TIMESTAMP)"
                        .formatted(hasNanoseconds(column), column);
            case TIMESTAMPTZ -> "timezone('UTC', " + column + "::TIMESTAMPTZ)";
            case DATE, TIME, INTERVAL -> column + "::VARCHAR";
            default -> type.isOpaque() ? column + "::VARCHAR" : column;
        };
    }

    @Override
    @Nullable
    Object temporal(ResultSet row, int position, Type type) throws SQLException {
        if (type.kind() == TypeKind.DATE) {
            String text = row.getString(position);
            return text == null
                    ? null
                    : switch (text) {
                        case "infinity" -> LocalDate.MAX;
                        case "-infinity" -> LocalDate.MIN;
                        default -> LiteralText.parse(type, text.replace("(BC)", "BC"));
                    };
        }
        if (type.kind() == TypeKind.TIME) {
            String text = row.getString(position);
            return text == null ? null : text.equals("24:00:00") ? LocalTime.MAX : LocalTime.parse(text);
        }
        LocalDateTime time = row.getObject(position, LocalDateTime.class);
        if (time == null) {
            return null;
        }
        boolean zoned = type.kind() == TypeKind.TIMESTAMPTZ;
        Instant instant = time.toInstant(ZoneOffset.UTC);
        if (!instant.isBefore(INFINITY)) {
            return zoned ? Instant.MAX : LocalDateTime.MAX;
        }
        if (!instant.isAfter(MINUS_INFINITY)) {
            return zoned ? Instant.MIN : LocalDateTime.MIN;
        }
        return zoned ? instant : time;
    }
}
