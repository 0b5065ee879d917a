package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.sql.SqlDialect;
import java.io.File;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** What differs between kinds of database, apart from their SQL. Stateless. */
public abstract sealed class Vendor permits PostgreSqlVendor, DuckDbVendor, SqliteVendor {
    public static Vendor of(SqlDialect dialect) {
        return switch (dialect) {
            case POSTGRESQL -> new PostgreSqlVendor();
            case DUCKDB -> new DuckDbVendor();
            case SQLITE -> new SqliteVendor();
            default -> throw new IllegalArgumentException("a source cannot be " + dialect);
        };
    }

    /** A name as all three quote it. */
    public static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** A string constant, as all three spell it. */
    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    static String quoted(Store.Entry entry) {
        String table = quoted(entry.name().text());
        return entry.isDefault() || entry.schema() == null ? table : quoted(entry.schema()) + "." + table;
    }

    /** Some drivers would make an empty database in place of a missing one. */
    static void requireFile(String path) throws SQLException {
        if (path.isEmpty() || !new File(path).isFile()) {
            throw new SQLException("there is no database file '" + path + "'");
        }
    }

    abstract SqlDialect dialect();

    /** The driver's properties for a connection that cannot write. */
    abstract Properties readOnly(String url, Duration patience) throws SQLException;

    /** Readies a connection for one query: one snapshot, in UTC. */
    abstract void begin(Connection connection) throws SQLException;

    /** Undoes {@link #begin}, since the connection may go back to a pool. */
    void end(Connection connection) throws SQLException {
        connection.rollback();
        connection.setAutoCommit(true);
    }

    /** Readies a statement whose rows will be streamed. */
    void prepare(Statement statement) throws SQLException {}

    /** Stops whatever the connection is doing. Called from another thread. */
    void interrupt(Connection connection, Statement statement) throws SQLException {
        statement.cancel();
    }

    /** A message from the driver, starting at the line that says what went wrong. */
    String reason(String message) {
        return message;
    }

    abstract List<Store.Entry> list(Database database);

    abstract TableDescription describe(Database database, Store.Entry entry);

    Cursor open(Database database, String sql, List<Column> columns) {
        return new Cursor(database, database.query(sql), columns, Cursor.UNCOUNTED);
    }

    /** A date or a time, as the class of its type, or null. */
    abstract @Nullable Object moment(ResultSet row, int position, Type type) throws SQLException;

    /** A value of a type that relix does not know, as its text, or null. */
    @Nullable
    String text(ResultSet row, int position) throws SQLException {
        return row.getString(position);
    }
}
