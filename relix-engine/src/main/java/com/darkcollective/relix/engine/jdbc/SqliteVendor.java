package com.darkcollective.relix.engine.jdbc;

import static com.darkcollective.relix.engine.jdbc.SqlText.quoted;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.engine.catalog.Stamp;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.engine.catalog.StoredView;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.dialect.Quirk;
import com.darkcollective.relix.sql.dialect.SqliteProfile;
import java.nio.file.Path;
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
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * SQLite, where any column can hold any value. So describing a table reads it once, to count it and to learn which
 * columns hold only what their types promise. Only those may be compared inside SQLite.
 */
final class SqliteVendor extends Vendor {
    private static final Pattern DECIMAL =
            Pattern.compile("(?:DECIMAL|NUMERIC) *\\( *(\\d\\d?) *(?:, *(\\d\\d?) *)?\\)");
    private static final String READ_ONLY_WITH_URIS = "65";
    private static final String REVERSED = "PRAGMA reverse_unordered_selects";
    private static final Pattern NANOSECONDS = Pattern.compile(":\\d\\d\\.\\d{6}0*[1-9]");

    private static final String KEYS = """
            SELECT '', name, TRUE, pk FROM pragma_table_info(?1) WHERE pk > 0
            UNION ALL
            SELECT i.name, c.name, FALSE, seqno FROM pragma_index_list(?1) i, pragma_index_info(i.name) c
            WHERE i."unique" AND NOT i.partial AND i.origin <> 'pk'
            ORDER BY 1, 4""";

    SqliteVendor() {
        super(SqliteProfile.PROFILE);
    }

    @Override
    Properties readOnly(String url, Duration timeout) throws SQLException {
        String path = url.substring("jdbc:sqlite:".length());
        if (!path.startsWith("file:")) {
            requireFile(path.replaceFirst("\\?.*", ""));
        }
        Properties properties = new Properties();
        properties.setProperty("open_mode", READ_ONLY_WITH_URIS);
        properties.setProperty("busy_timeout", String.valueOf(Math.min(timeout.toMillis(), Integer.MAX_VALUE)));
        return properties;
    }

    /** A savepoint gives one snapshot, whether or not a transaction is open. */
    @Override
    Undo begin(Connection connection, ZoneId zone) throws SQLException {
        String restore;
        try (Statement statement = connection.createStatement();
                ResultSet reversed = statement.executeQuery(REVERSED)) {
            restore = REVERSED + " = " + (reversed.next() && reversed.getBoolean(1));
        }
        run(connection, "SAVEPOINT relix");
        return runOrUndo(connection, REVERSED + " = false", () -> {
            run(connection, restore);
            run(connection, "RELEASE relix");
        });
    }

    @Override
    List<Store.Entry> list(Link link) {
        return Lists.map(
                link.lookUp(
                        "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'"),
                row -> new Store.Entry("main", Name.of(row.get(0)), true));
    }

    /** Any write may bring a new kind of value. */
    @Override
    Map<Store.Entry, Stamp> stamps(Link link, List<Store.Entry> entries) {
        String file = link.lookUpValue("SELECT file FROM pragma_database_list WHERE name = 'main'");
        return stamps(
                entries,
                link.lookUp("SELECT 'main', tbl_name, group_concat(sql) FROM sqlite_master WHERE tbl_name IN ("
                        + names(entries) + ") GROUP BY 2"),
                file.isEmpty() ? "" : Stamp.of(Path.of(file)) + Stamp.of(Path.of(file + "-wal")));
    }

    @Override
    TableDescription describe(Link link, Store.Entry entry) {
        TableDescription table = new TableDescription();
        table.quirks.add(Quirk.ASCII_CASE);
        String name = entry.name().text();
        List<List<String>> columns = link.lookUp(
                "SELECT name, upper(type), \"notnull\" OR (pk = 1 AND NOT EXISTS (SELECT 1 FROM pragma_index_list(?1) WHERE origin = 'pk')) FROM pragma_table_xinfo(?1) WHERE hidden <> 1",
                name);
        List<String> survey = link.lookUp(columns.stream()
                        .map(column -> survey(quoted(column.get(0)), declared(column.get(1))))
                        .collect(Collectors.joining(", ", "SELECT ", ", count(*) FROM " + quoted(name))))
                .get(0);
        SqliteFacts facts = new SqliteFacts(link, entry);
        boolean enforced = facts.isStored(); // Nothing checks what a view or a virtual table gives.
        Set<Name> irregular = new HashSet<>();
        for (int i = 0; i < columns.size(); i++) {
            Name column = Name.of(columns.get(i).get(0));
            Type declared = declared(columns.get(i).get(1));
            Type type = declared == null ? observed(survey.get(i)) : declared;
            if (declared != null && survey.get(i).equals("1")) {
                irregular.add(column);
                type = type.kind() == TypeKind.DECIMAL ? Type.NUMBER : type;
            }
            // An unknown type name has numeric affinity, which would turn the constant in c > '5' into a number.
            boolean converts = declared == null && !columns.get(i).get(1).isEmpty();
            if (type.isOpaque() || (type.isText() && isCollated(link, name, column))) {
                irregular.add(column);
            } else if (type.kind() == TypeKind.DECIMAL || (type.isText() && converts)) {
                table.carriedOnly.add(column);
            }
            table.columns.add(new TableColumn(
                    column, type, !(enforced && columns.get(i).get(2).equals("1"))));
        }
        table.carriedOnly.addAll(irregular);
        Map<Name, Type> regular = new HashMap<>();
        table.columns.forEach(column -> regular.put(column.name(), column.type()));
        regular.keySet().removeAll(irregular);
        table.statistics = TableStatistics.of(
                OptionalLong.of(Long.parseLong(survey.get(columns.size()))),
                facts.statistics(regular).columns());
        table.addKeys(link.lookUp(KEYS, name), Name::of);
        // The part of an index that is an expression has no name. Irregular values may be equal, yet stored apart.
        table.keys.removeIf(
                key -> !enforced || key.stream().anyMatch(part -> part.text().isEmpty() || irregular.contains(part)));
        for (List<String> row : link.lookUp("SELECT sql FROM sqlite_master WHERE type = 'view' AND name = ?", name)) {
            table.view = StoredView.created(row.get(0), InputDialect.DUCKDB); // It too ignores the case of names.
        }
        facts.addIndexes(table);
        facts.addForeignKeys(table);
        return table;
    }

    /** It does not read the table, and so takes the declared types at their word. */
    @Override
    Optional<TableStatistics> measure(Link link, Store.Entry entry) {
        SqliteFacts facts = new SqliteFacts(link, entry);
        if (!facts.isStored()) {
            return Optional.empty();
        }
        Map<Name, Type> types = new HashMap<>();
        for (List<String> column : link.lookUp(
                "SELECT name, upper(type) FROM pragma_table_xinfo(?)",
                entry.name().text())) {
            types.computeIfAbsent(Name.of(column.get(0)), name -> declared(column.get(1)));
        }
        TableStatistics analyzed = facts.statistics(types);
        return Optional.of(analyzed.rows().isPresent() ? analyzed : TableStatistics.of(facts.guessRows(), Map.of()));
    }

    private static @Nullable Type declared(String name) {
        Matcher decimal = DECIMAL.matcher(name);
        if (decimal.matches()) {
            int precision = Integer.parseInt(decimal.group(1));
            int scale = decimal.group(2) == null ? 0 : Integer.parseInt(decimal.group(2));
            return precision > 0 && scale <= precision ? Type.decimal(precision, scale) : Type.NUMBER;
        }
        if (name.matches("(?!INTERVAL|POINT).*INT.*")) {
            return Type.BIGINT;
        }
        if (name.matches(".*(CHAR|CLOB|TEXT).*")) {
            return Type.STRING;
        }
        if (name.matches(".*(REAL|FLOA|DOUB).*")) {
            return Type.DOUBLE;
        }
        return switch (name.replaceFirst(" *\\(\\d\\)", "")) {
            case "DECIMAL", "NUMERIC" -> Type.NUMBER;
            case "BOOLEAN", "BOOL" -> Type.BOOLEAN;
            case "DATE" -> Type.DATE;
            case "TIME" -> Type.TIME;
            case "DATETIME", "TIMESTAMP" -> Type.TIMESTAMP;
            case "TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE" -> Type.TIMESTAMPTZ;
            default -> null;
        };
    }

    /** Whether any value is not in the form that its type has in written SQL; with no type, the kinds of value. */
    private static String survey(String column, @Nullable Type type) {
        if (type == null) {
            return "group_concat(DISTINCT nullif(typeof(" + column + "), 'null'))";
        }
        String regular = switch (type.kind()) {
            case BIGINT -> "typeof(@) = 'integer'";
            case DOUBLE -> "typeof(@) IN ('real', 'integer')";
            case STRING -> "typeof(@) = 'text'";
            case BOOLEAN -> "@ IN (0, 1)";
            case DATE -> "@ IS date(@)";
            case TIME -> "@ IS time(@)";
            case TIMESTAMP -> "@ IS datetime(@)";
            case DECIMAL ->
                type.precision() == 0
                        ? "typeof(@) <> 'text'"
                        : "@ = round(@, " + type.scale() + ") AND abs(@) < 1e" + type.integerDigits();
            default -> "FALSE";
        };
        return ("max(@ IS NOT NULL AND NOT (" + regular + "))").replace("@", column);
    }

    private static Type observed(String kinds) {
        return switch (kinds) {
            case "integer" -> Type.BIGINT;
            case "real" -> Type.DOUBLE;
            case "integer,real", "real,integer" -> Type.NUMBER;
            case "text" -> Type.STRING;
            case "" -> Type.NULL;
            default -> Type.named(kinds.equals("blob") ? "bytea" : "any");
        };
    }

    /** A UNION compares by the collation of its first column. In UTF-16, not even BINARY is code point order. */
    private static boolean isCollated(Link link, String table, Name column) {
        try {
            return !link.lookUpValue(
                            "SELECT count(*) || (SELECT encoding FROM pragma_encoding) FROM (SELECT %s FROM %s WHERE 0 UNION SELECT 'a' UNION SELECT 'A' UNION SELECT 'a ')"
                                    .formatted(quoted(column.text()), quoted(table)))
                    .equals("3UTF-8");
        } catch (SourceException unknownCollation) {
            link.checkNotStopped();
            return true;
        }
    }

    @Override
    @Nullable
    Object temporal(ResultSet row, int position, Type type) throws SQLException {
        Object value = row.getObject(position);
        if (value instanceof Number) {
            throw new IllegalArgumentException(value + " could be seconds, milliseconds or days; convert it in a view");
        }
        if (!(value instanceof String text)) {
            return JdbcValues.convert(value, type);
        }
        if (NANOSECONDS.matcher(text).find()) {
            throw new IllegalArgumentException(
                    LiteralText.excerpt(text) + " is finer than a microsecond; round it, or make it text, in a view");
        }
        Object parsed = LiteralText.parse(type, text);
        return type.kind() == TypeKind.TIMESTAMPTZ ? parsed : inUtc(parsed, text);
    }

    /** SQLite's functions take a time with an offset to UTC, where a cast would drop the offset. */
    private static Object inUtc(Object parsed, String text) {
        if (parsed instanceof LocalTime) {
            return utc(text.matches("\\s*\\d+:.*") ? "2000-01-01 " + text : text)
                    .toLocalTime();
        }
        if (parsed instanceof LocalDate date && !utc(text).equals(date.atStartOfDay())) {
            throw new IllegalArgumentException(
                    LiteralText.excerpt(text) + " has a time of day, which a DATE would lose; convert it in a view");
        }
        return parsed instanceof LocalDate ? parsed : utc(text);
    }

    private static LocalDateTime utc(String text) {
        return LocalDateTime.ofInstant((Instant) LiteralText.parse(Type.TIMESTAMPTZ, text), ZoneOffset.UTC);
    }

    @Override
    @Nullable
    String text(ResultSet row, int position, Type type) throws SQLException {
        Object value = row.getObject(position);
        if (value instanceof byte[] bytes) {
            return JdbcValues.bytea(bytes);
        }
        return value == null ? null : value.toString();
    }
}
