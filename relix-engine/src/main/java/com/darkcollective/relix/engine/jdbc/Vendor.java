package com.darkcollective.relix.engine.jdbc;

import static com.darkcollective.relix.engine.jdbc.SqlText.literal;
import static com.darkcollective.relix.engine.jdbc.SqlText.quoted;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.routine.Routines;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.engine.catalog.Stamp;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.sql.DialectProfile;
import java.io.File;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** What differs between kinds of database, apart from their SQL. Stateless. */
public abstract sealed class Vendor permits PostgreSqlVendor, MySqlVendor, DuckDbVendor, SqliteVendor, StandardVendor {
    final DialectProfile profile;

    Vendor(DialectProfile profile) {
        this.profile = profile;
    }

    static String relation(Store.Entry entry) {
        String table = quoted(entry.name().text());
        return entry.isDefault() || entry.schema() == null ? table : quoted(entry.schema()) + "." + table;
    }

    /** Some drivers would make an empty database in place of a missing one. */
    static void requireFile(String path) throws SQLException {
        if (path.isEmpty() || !new File(path).isFile()) {
            throw new SQLException("there is no database file '" + path + "'");
        }
    }

    /** Whether its driver takes a user and a password. */
    boolean logsIn() {
        return false;
    }

    /** A user's URL, as the driver wants it. */
    String forDriver(String url) {
        return url;
    }

    /** The driver's properties for a connection that cannot write. */
    abstract Properties readOnly(String url, Duration timeout) throws SQLException;

    /** Puts a connection back as it was, since it may be somebody else's. */
    interface Undo {
        void run() throws SQLException;
    }

    /**
     * Readies a connection for one query, by pinning each setting that could change a value or an order. A transaction
     * that is open on it is joined, and stays open.
     */
    abstract Undo begin(Connection connection, ZoneId zone) throws SQLException;

    /** Whether {@link #begin} sets the time zone. If not, it is taken to be UTC. */
    boolean takesTimeZone() {
        return false;
    }

    /** What has been added to a database. Nothing is asked until a name is looked up. */
    Routines routines(Database database) {
        return Routines.NONE;
    }

    static void run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Runs statements that may fail halfway, and then leaves nothing of them behind. */
    static Undo runOrUndo(Connection connection, String sql, Undo undo) throws SQLException {
        try {
            run(connection, sql);
            return undo;
        } catch (SQLException e) {
            try {
                undo.run();
            } catch (SQLException broken) {
                e.addSuppressed(broken);
            }
            throw e;
        }
    }

    /** Readies a statement whose rows will be streamed. */
    void prepare(Statement statement) throws SQLException {}

    /** Stops whatever the connection is doing. Called from another thread. */
    void interrupt(Connection connection, Statement statement) throws SQLException {
        statement.cancel();
    }

    /** Whether the server sends all of a result, which the driver would read to its end unless it is interrupted. */
    boolean sendsUnasked() {
        return false;
    }

    /** Frees a thread that waits for a server which answers nothing. The connection is lost. */
    void abandon(Connection connection) throws SQLException {}

    /** A message from the driver, starting at the line that says what went wrong. */
    String reason(String message) {
        return message;
    }

    abstract List<Store.Entry> list(Link link);

    abstract TableDescription describe(Link link, Store.Entry entry);

    /** As {@link Store#stamps}. It is asked for each query, so a vendor that has a cheaper way should take it. */
    Map<Store.Entry, Stamp> stamps(Link link, List<Store.Entry> entries) {
        Map<Store.Entry, Stamp> stamps = new HashMap<>();
        for (Store.Entry entry : list(link)) {
            if (entries.contains(entry)) {
                TableDescription table = describe(link, entry);
                stamps.put(
                        entry,
                        new Stamp(
                                table.columns + " " + table.keys + " "
                                        + table.as(table.physicalName(entry), table::physicalName)
                                                .foreignKeys(),
                                ""));
            }
        }
        return stamps;
    }

    /** Stamps from rows that each hold a schema, a table's name, and the text that stands for its declaration. */
    static Map<Store.Entry, Stamp> stamps(List<Store.Entry> entries, List<List<String>> rows, String contents) {
        Map<List<String>, Stamp> named = new HashMap<>();
        rows.forEach(row -> named.put(row.subList(0, 2), new Stamp(row.get(2), contents)));
        Map<Store.Entry, Stamp> stamps = new HashMap<>();
        for (Store.Entry entry : entries) {
            stamps.put(
                    entry,
                    named.getOrDefault(
                            Arrays.asList(entry.schema(), entry.name().text()), Stamp.NONE));
        }
        return stamps;
    }

    /** The names of some tables, as a list of constants. */
    static String names(List<Store.Entry> entries) {
        return String.join(
                ", ", Lists.map(entries, entry -> literal(entry.name().text())));
    }

    /** What the catalog says of a table's rows. Empty for a view, and for a table that the user may not read. */
    Optional<TableStatistics> measure(Link link, Store.Entry entry) {
        return Optional.empty();
    }

    Cursor open(Link link, String sql, List<Column> columns) {
        return new Cursor(link, link.query(sql), columns, Cursor.UNCOUNTED);
    }

    /** A boolean, a number or a string, or null. */
    @Nullable
    Object value(ResultSet row, int position, Type type) throws SQLException {
        return row.getObject(position);
    }

    Optional<KeyArrays> keyArrays() {
        return Optional.empty();
    }

    /** A date or a time, as the class of its type, or null. */
    abstract @Nullable Object temporal(ResultSet row, int position, Type type) throws SQLException;

    /** A value of a type that relix does not know, as its text, or null. */
    @Nullable
    String text(ResultSet row, int position, Type type) throws SQLException {
        return row.getString(position);
    }

    /** As {@link Store#materializedViews}. It connects only if the engine has any. */
    List<Table> materializedViews(Database database, SymbolTable own) {
        return List.of();
    }
}
