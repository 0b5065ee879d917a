package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.engine.catalog.StoredView;
import com.darkcollective.relix.sql.DialectProfile;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The database of a user's profile, of which nothing is known but what JDBC tells. */
final class StandardVendor extends Vendor {
    private static final String TABLES = "(BASE |PARTITIONED )?TABLE";
    private static final String VIEWS = "(MATERIALIZED )?VIEW";

    StandardVendor(DialectProfile profile) {
        super(profile);
    }

    @Override
    Properties readOnly(String url, Duration timeout) {
        return new Properties();
    }

    /** One transaction gives the fetches of a query whatever consistency the connection's isolation level has. */
    @Override
    Undo begin(Connection connection, ZoneId zone) throws SQLException {
        if (!connection.getAutoCommit() || !connection.getMetaData().supportsTransactions()) {
            return () -> {};
        }
        connection.setAutoCommit(false);
        return () -> {
            try {
                connection.rollback();
            } finally {
                connection.setAutoCommit(true);
            }
        };
    }

    @Override
    List<Store.Entry> list(Link link) {
        return link.attempt(() -> {
            Connection connection = link.connection();
            String current = connection.getSchema();
            List<Store.Entry> entries = new ArrayList<>();
            try (ResultSet rows = connection.getMetaData().getTables(connection.getCatalog(), null, "%", null)) {
                while (rows.next()) {
                    String schema = rows.getString("TABLE_SCHEM");
                    if (String.valueOf(rows.getString("TABLE_TYPE")).matches(TABLES + "|" + VIEWS)) {
                        entries.add(new Store.Entry(
                                schema,
                                stored(connection.getMetaData(), rows.getString("TABLE_NAME")),
                                schema == null || schema.equals(current)));
                    }
                }
            }
            return entries;
        });
    }

    /** The case of a name matters where the database would not have given it that case itself. */
    private static Name stored(DatabaseMetaData catalog, String name) throws SQLException {
        boolean exact = catalog.storesLowerCaseIdentifiers()
                ? !name.equals(name.toLowerCase(Locale.ROOT))
                : catalog.storesUpperCaseIdentifiers() && !name.equals(name.toUpperCase(Locale.ROOT));
        return exact ? Name.quoted(name) : Name.of(name);
    }

    /** JDBC does not tell whether a key or a NOT NULL is enforced, or holds of a view's rows, so neither is relied on. */
    @Override
    TableDescription describe(Link link, Store.Entry entry) {
        return link.attempt(() -> {
            Connection connection = link.connection();
            DatabaseMetaData catalog = connection.getMetaData();
            TableDescription table = new TableDescription();
            table.view = isBaseTable(connection, entry) ? null : StoredView.UNSEEN;
            try (ResultSet rows = catalog.getColumns(connection.getCatalog(), entry.schema(), pattern(entry), "%")) {
                while (rows.next()) {
                    if (isAbout(rows, entry)) {
                        Name column = stored(catalog, rows.getString("COLUMN_NAME"));
                        Type type = type(rows);
                        table.columns.add(new TableColumn(column, type, true));
                        if (profile.typeName(type) == null) {
                            table.carriedOnly.add(column);
                        }
                    }
                }
            }
            return table;
        });
    }

    /** The catalog takes a name as a pattern, which may match other tables too. */
    private static String pattern(Store.Entry entry) {
        return entry.name().text().replace('\\', '_');
    }

    private static boolean isAbout(ResultSet row, Store.Entry entry) throws SQLException {
        return Objects.equals(row.getString("TABLE_SCHEM"), entry.schema())
                && entry.name().text().equals(row.getString("TABLE_NAME"));
    }

    /** Some drivers list a materialized view twice, once as a table. */
    private static boolean isBaseTable(Connection connection, Store.Entry entry) throws SQLException {
        List<String> kinds = new ArrayList<>();
        try (ResultSet rows =
                connection.getMetaData().getTables(connection.getCatalog(), entry.schema(), pattern(entry), null)) {
            while (rows.next()) {
                if (isAbout(rows, entry)) {
                    kinds.add(String.valueOf(rows.getString("TABLE_TYPE")));
                }
            }
        }
        return Lists.any(kinds, kind -> kind.matches(TABLES)) && !Lists.any(kinds, kind -> kind.matches(VIEWS));
    }

    private static Type type(ResultSet column) throws SQLException {
        int code = column.getInt("DATA_TYPE");
        String name = column.getString("TYPE_NAME").toLowerCase(Locale.ROOT);
        int size = column.getInt("COLUMN_SIZE");
        int scale = column.getInt("DECIMAL_DIGITS");
        return switch (code) {
            case Types.BOOLEAN -> Type.BOOLEAN;
            case Types.BIT -> name.startsWith("bool") ? Type.BOOLEAN : Type.named(name);
            case Types.TINYINT, Types.SMALLINT -> Type.SMALLINT;
            case Types.INTEGER -> Type.INTEGER;
            case Types.BIGINT -> Type.BIGINT;
            case Types.REAL -> Type.REAL;
            case Types.FLOAT, Types.DOUBLE -> Type.DOUBLE;
            case Types.DECIMAL, Types.NUMERIC ->
                size > 0 && size <= 38 && scale >= 0 && scale <= size ? Type.decimal(size, scale) : Type.NUMBER;
            case Types.CHAR, Types.NCHAR -> size > 0 ? Type.padded(size) : Type.named(name);
            case Types.VARCHAR, Types.NVARCHAR, Types.LONGVARCHAR, Types.LONGNVARCHAR -> Type.STRING;
            case Types.DATE -> Type.DATE;
            case Types.TIME -> name.endsWith("tz") ? Type.named(name) : Type.TIME;
            case Types.TIMESTAMP -> name.endsWith("tz") ? Type.TIMESTAMPTZ : Type.TIMESTAMP;
            case Types.TIMESTAMP_WITH_TIMEZONE -> Type.TIMESTAMPTZ;
            default -> Type.named(name);
        };
    }

    @Override
    @Nullable
    Object temporal(ResultSet row, int position, Type type) throws SQLException {
        if (row.getObject(position) == null) {
            return null;
        }
        return switch (type.kind()) {
            case DATE -> row.getObject(position, LocalDate.class);
            case TIME -> row.getObject(position, LocalTime.class);
            case TIMESTAMP -> row.getObject(position, LocalDateTime.class);
            default -> row.getObject(position, OffsetDateTime.class).toInstant();
        };
    }
}
