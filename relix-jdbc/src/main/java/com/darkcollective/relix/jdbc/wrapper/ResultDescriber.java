package com.darkcollective.relix.jdbc.wrapper;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds a rewrite to the real driver's description of the original text, which is the authority for the columns of the
 * result. To describe the original also raises the errors that it would meet before it ran. That is done after the
 * rewrite's run, which has waited for the tables' locks under the statement's timeout.
 *
 * @param filtersRows whether the original must not be shown to the database, so that the rewrite describes itself
 * @param describesByRunning whether the driver has no other way to describe a text
 */
record ResultDescriber(Connection connection, boolean filtersRows, boolean describesByRunning) {
    boolean allowsRewrites() {
        return filtersRows || !describesByRunning;
    }

    /** The metadata to show for a rewrite's rows, or null for their own. A plain statement has no bindings. */
    @Nullable
    ResultSetMetaData describe(String sql, @Nullable Bindings bindings, ResultSet rows) throws SQLException {
        if (filtersRows) {
            return null;
        }
        // In a plain statement a question mark is an operator, doubled or not.
        try (PreparedStatement original =
                connection.prepareStatement(bindings == null ? sql.replaceAll("\\?\\??", "??") : sql)) {
            if (bindings != null) {
                bindings.bindInPlace(original);
            }
            ResultSetMetaData description = original.getMetaData();
            if (description == null || !heading(description).equals(heading(rows.getMetaData()))) {
                throw new SQLFeatureNotSupportedException("the rewrite has other columns than the original", "0A000");
            }
            if (original.getWarnings() != null) {
                throw new SQLFeatureNotSupportedException("the original's text raises a warning", "0A000");
            }
            return description;
        }
    }

    /** What decides how values are found and read. */
    private static List<Object> heading(ResultSetMetaData columns) throws SQLException {
        List<Object> heading = new ArrayList<>();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            heading.add(columns.getColumnLabel(i));
            heading.add(columns.getColumnType(i));
        }
        return heading;
    }
}
