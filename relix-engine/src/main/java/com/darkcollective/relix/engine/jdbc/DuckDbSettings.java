package com.darkcollective.relix.engine.jdbc;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.StringJoiner;

/** The settings of DuckDB that change a value or an order. They are set for the session, so no other connection sees them. */
final class DuckDbSettings {
    /**
     * Those that are right already are left alone, since the configuration may be locked. The last column says which to
     * set back by value: RESET would give the zone and the calendar their defaults, not the database's values.
     */
    private static final String DIFFERING = """
            SELECT name, wanted, value, scope = 'LOCAL' OR name IN ('TimeZone', 'Calendar')
            FROM duckdb_settings() JOIN (VALUES
              ('TimeZone', %s), ('Calendar', 'gregorian'), ('preserve_insertion_order', 'true'),
              ('default_order', 'ASCENDING'), ('default_null_order', 'NULLS_LAST'), ('default_collation', ''),
              ('integer_division', 'false'), ('ieee_floating_point_ops', 'true'), ('old_implicit_casting', 'false'),
              ('scalar_subquery_error_on_multiple_rows', 'true'), ('disable_timestamptz_casts', 'false'),
              ('errors_as_json', 'false')) pinned (name, wanted) USING (name)
            WHERE value NOT IN (wanted, 'Etc/' || wanted)""";

    private DuckDbSettings() {}

    /** Pins them. The undoing first runs {@code cleanUp}. */
    static Vendor.Undo pin(Connection connection, ZoneId zone, String cleanUp) throws SQLException {
        StringJoiner pin = new StringJoiner("; ");
        StringJoiner restore = new StringJoiner("; ").add(cleanUp);
        try (Statement statement = connection.createStatement();
                ResultSet setting = statement.executeQuery(DIFFERING.formatted(SqlText.literal(zone.getId())))) {
            while (setting.next()) {
                String name = setting.getString(1);
                pin.add(set(name, setting.getString(2)));
                restore.add(setting.getBoolean(4) ? set(name, setting.getString(3)) : "RESET SESSION " + name);
            }
        }
        Vendor.Undo undo = () -> restore(connection, restore.toString());
        return pin.length() == 0 ? undo : Vendor.runOrUndo(connection, pin.toString(), undo);
    }

    private static String set(String name, String value) {
        return "SET SESSION " + name + " = " + SqlText.literal(value);
    }

    /**
     * DuckDB has no savepoints: a query that fails aborts the transaction, in which nothing can then be set. So that is
     * rolled back, and its owner is left another aborted one, lest half of some work be committed.
     */
    private static void restore(Connection connection, String sql) throws SQLException {
        try {
            Vendor.run(connection, sql);
        } catch (SQLException e) {
            if (!String.valueOf(e.getMessage()).contains("transaction is aborted")) {
                throw e;
            }
            Vendor.run(connection, "ROLLBACK; " + sql + "; BEGIN; SELECT error('aborted')");
        }
    }
}
