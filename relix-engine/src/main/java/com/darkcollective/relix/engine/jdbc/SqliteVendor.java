package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.sql.SqlDialect;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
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

    private static final String KEYS = """
            SELECT '', name FROM pragma_table_info(?1) WHERE pk > 0
            UNION ALL
            SELECT i.name, c.name FROM pragma_index_list(?1) i, pragma_index_info(i.name) c
            WHERE i."unique" AND NOT i.partial AND i.origin <> 'pk'""";

    @Override
    SqlDialect dialect() {
        return SqlDialect.SQLITE;
    }

    @Override
    Properties readOnly(String url, Duration patience) throws SQLException {
        String path = url.substring("jdbc:sqlite:".length());
        if (!path.startsWith("file:")) {
            requireFile(path.replaceFirst("\\?.*", ""));
        }
        Properties properties = new Properties();
        properties.setProperty("open_mode", READ_ONLY_WITH_URIS);
        properties.setProperty("busy_timeout", String.valueOf(Math.min(patience.toMillis(), Integer.MAX_VALUE)));
        return properties;
    }

    @Override
    void begin(Connection connection) throws SQLException {
        connection.setAutoCommit(false);
    }

    @Override
    List<Store.Entry> list(Database database) {
        return Lists.map(
                database.lookUp(
                        "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'"),
                row -> new Store.Entry("main", Name.of(row.get(0)), true));
    }

    @Override
    TableDescription describe(Database database, Store.Entry entry) {
        TableDescription table = new TableDescription();
        table.quirks.add(Quirk.ASCII_CASE);
        String name = entry.name().text();
        List<List<String>> columns = database.lookUp(
                "SELECT name, upper(type), \"notnull\" OR (pk = 1 AND NOT EXISTS (SELECT 1 FROM pragma_index_list(?1) WHERE origin = 'pk')) FROM pragma_table_xinfo(?1) WHERE hidden <> 1",
                name);
        List<String> survey = database.lookUp(columns.stream()
                        .map(column -> survey(quoted(column.get(0)), declared(column.get(1))))
                        .collect(Collectors.joining(", ", "SELECT ", ", count(*) FROM " + quoted(name))))
                .get(0);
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
            if (type.kind() == TypeKind.DECIMAL
                    || type.kind() == TypeKind.OTHER
                    || (type.isText() && (converts || isCollated(database, name, column)))) {
                table.carriedOnly.add(column);
            }
            table.columns.add(
                    new TableColumn(column, type, !columns.get(i).get(2).equals("1")));
        }
        table.carriedOnly.addAll(irregular);
        table.rows = Long.parseLong(survey.get(columns.size()));
        table.addKeys(database.lookUp(KEYS, name), Name::of);
        // The part of an index that is an expression has no name.
        table.keys.removeIf(key -> key.stream().anyMatch(part -> part.text().isEmpty() || irregular.contains(part)));
        return table;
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
            default -> Type.other(kinds.equals("blob") ? "blob" : "any");
        };
    }

    /** A UNION compares by the collation of its first column. In UTF-16, not even BINARY is code point order. */
    private static boolean isCollated(Database database, String table, Name column) {
        try {
            return !database.lookUpValue(
                            "SELECT count(*) || (SELECT encoding FROM pragma_encoding) FROM (SELECT %s FROM %s WHERE 0 UNION SELECT 'a' UNION SELECT 'A' UNION SELECT 'a ')"
                                    .formatted(quoted(column.text()), quoted(table)))
                    .equals("3UTF-8");
        } catch (SourceException unknownCollation) {
            database.checkNotStopped();
            return true;
        }
    }

    @Override
    @Nullable
    Object moment(ResultSet row, int position, Type type) throws SQLException {
        Object value = row.getObject(position);
        if (value instanceof Number) {
            throw new IllegalArgumentException(value + " could be seconds, milliseconds or days; convert it in a view");
        }
        return JdbcValues.convert(value, type);
    }

    @Override
    @Nullable
    String text(ResultSet row, int position) throws SQLException {
        Object value = row.getObject(position);
        if (value instanceof byte[] bytes) {
            return "\\x" + HexFormat.of().formatHex(bytes);
        }
        return value == null ? null : value.toString();
    }
}
