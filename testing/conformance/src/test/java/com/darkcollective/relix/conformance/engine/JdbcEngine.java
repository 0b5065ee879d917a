package com.darkcollective.relix.conformance.engine;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.sql.SqlDialect;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An engine behind a JDBC driver. It writes its own DDL and literals, so that loading does not depend on the code under test. */
public final class JdbcEngine implements Engine, AutoCloseable {
    private static final int ROWS_TO_A_STATEMENT = 400;
    private static final List<String> COLLATIONS = List.of("utf8mb4_general_ci", "utf8mb4_unicode_ci", "utf8mb4_bin");

    private final SqlDialect dialect;
    private final Connection connection;
    private final List<String> tables = new ArrayList<>();
    private int textColumns;

    public JdbcEngine(SqlDialect dialect, String url, String... setUp) {
        this.dialect = dialect;
        try {
            this.connection = DriverManager.getConnection(url);
        } catch (SQLException e) {
            throw new Failure("connecting", e);
        }
        Arrays.stream(setUp).forEach(this::execute);
    }

    @Override
    public SqlDialect dialect() {
        return dialect;
    }

    public Connection connection() {
        return connection;
    }

    @Override
    public void load(SymbolTable symbols) {
        tables.forEach(table -> execute("DROP TABLE " + table));
        tables.clear();
        textColumns = 0;
        for (Declaration declaration : symbols.declarations()) {
            if (declaration instanceof Table table) {
                create(table);
            }
        }
    }

    /** Whether loading would round no value. Outside PostgreSQL, a column of unbounded decimals has three places. */
    public boolean holds(SymbolTable symbols) {
        return dialect == SqlDialect.POSTGRESQL
                || symbols.declarations().stream()
                        .flatMap(declaration ->
                                declaration instanceof Table table ? table.rows().stream() : Stream.empty())
                        .flatMap(List::stream)
                        .noneMatch(value -> value instanceof BigDecimal decimal
                                && decimal.stripTrailingZeros().scale() > 3);
    }

    private void create(Table table) {
        String name = quoted(table.name().name());
        execute("CREATE TABLE " + name
                + table.columns().stream()
                        .map(column -> quoted(column.name()) + " " + type(column.type()))
                        .collect(Collectors.joining(", ", " (", ")")));
        tables.add(name);
        fill(table, name);
    }

    /** Adds a table whose catalog entry says all that the declaration does: types by name, NOT NULL and keys. */
    public void createInFull(Table table) {
        List<String> names =
                table.columns().stream().map(column -> quoted(column.name())).toList();
        List<String> elements = new ArrayList<>();
        for (TableColumn column : table.columns()) {
            elements.add(
                    quoted(column.name()) + " " + typeName(column.type()) + (column.nullable() ? "" : " NOT NULL"));
        }
        table.uniqueKeys()
                .forEach(key ->
                        elements.add(key.stream().map(names::get).collect(Collectors.joining(", ", "UNIQUE (", ")"))));
        String name = quoted(table.name().name());
        execute("CREATE TABLE " + name + " (" + String.join(", ", elements) + ")");
        tables.add(name);
        fill(table, name);
    }

    private void fill(Table table, String name) {
        if (table.rows().size() > ROWS_TO_A_STATEMENT && dialect != SqlDialect.SQLITE && dialect != SqlDialect.MYSQL) {
            try (BulkLoad load = new BulkLoad(this, name)) {
                table.rows()
                        .forEach(row -> load.add(IntStream.range(0, row.size())
                                .mapToObj(i -> row.get(i) == null
                                        ? null
                                        : LiteralText.format(
                                                table.columns().get(i).type(), row.get(i)))
                                .toList()));
            }
            return;
        }
        for (int from = 0; from < table.rows().size(); from += ROWS_TO_A_STATEMENT) {
            execute("INSERT INTO " + name + " VALUES "
                    + table.rows().subList(from, Math.min(table.rows().size(), from + ROWS_TO_A_STATEMENT)).stream()
                            .map(row -> row(table, row))
                            .collect(Collectors.joining(", ")));
        }
    }

    private String quoted(Name name) {
        if (dialect == SqlDialect.MYSQL) {
            return '`' + name.text().replace("`", "``") + '`';
        }
        boolean folds = dialect == SqlDialect.POSTGRESQL
                && !name.isQuoted()
                && name.text().matches("\\w+");
        return '"' + (folds ? name.folded() : name.text()).replace("\"", "\"\"") + '"';
    }

    private String type(Type type) {
        if (dialect == SqlDialect.SQLITE) {
            return (type.isInteger() || type.equals(Type.BOOLEAN)) ? "INTEGER" : type.isNumeric() ? "REAL" : "TEXT";
        }
        return typeName(type);
    }

    /** Each column of text has another collation than the last, and none compares as a plan does. */
    private String mySqlTypeName(Type type) {
        return switch (type.kind()) {
            case STRING, CHAR ->
                (type.precision() == 0 ? "VARCHAR(200)" : type.toString()) + " COLLATE "
                        + COLLATIONS.get(textColumns++ % COLLATIONS.size());
            case DECIMAL -> type.precision() > 0 ? type.toString() : "DECIMAL(30,10)";
            case REAL -> "FLOAT";
            case TIME -> "TIME(6)";
            case TIMESTAMP, TIMESTAMPTZ -> "DATETIME(6)";
            default -> type.toString();
        };
    }

    private String typeName(Type type) {
        if (dialect == SqlDialect.MYSQL) {
            return mySqlTypeName(type);
        }
        return switch (type.kind()) {
            case STRING -> "VARCHAR";
            case DOUBLE -> "DOUBLE PRECISION";
            case DECIMAL ->
                type.precision() > 0 ? type.toString() : dialect == SqlDialect.POSTGRESQL ? "NUMERIC" : "DECIMAL(18,3)";
            default -> type.toString();
        };
    }

    private String row(Table table, List<Object> row) {
        return IntStream.range(0, row.size())
                .mapToObj(i -> literal(table.columns().get(i).type(), row.get(i)))
                .collect(Collectors.joining(", ", "(", ")"));
    }

    private String literal(Type type, Object value) {
        if (value == null || value instanceof Boolean || value instanceof Long || value instanceof BigDecimal) {
            return value instanceof BigDecimal decimal ? decimal.toPlainString() : String.valueOf(value);
        }
        String text = LiteralText.format(type, value);
        return "'"
                + (dialect == SqlDialect.MYSQL && value instanceof Instant ? text.replace("+00", "") : text)
                        .replace("'", "''")
                + "'";
    }

    public void execute(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new Failure(sql, e);
        }
    }

    @Override
    public List<List<Object>> query(String sql) {
        try (Statement statement = connection.createStatement()) {
            return rows(statement.executeQuery(sql));
        } catch (SQLException e) {
            throw new Failure(sql, e);
        }
    }

    @Override
    public List<List<Object>> query(String sql, List<Object> values) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.size(); i++) {
                statement.setObject(i + 1, values.get(i));
            }
            return rows(statement.executeQuery());
        } catch (SQLException e) {
            throw new Failure(sql, e);
        }
    }

    private static List<List<Object>> rows(ResultSet result) throws SQLException {
        try (result) {
            List<List<Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getObject(i));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new Failure("closing", e);
        }
    }
}
