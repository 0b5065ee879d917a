package com.darkcollective.relix.jdbc.wrapper;

import com.darkcollective.relix.jdbc.rewrite.Rewrite;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Holds a rewrite to the real driver's description of the original text, which is the authority for the columns of the
 * result. To describe the original also raises the errors that it would meet before it ran.
 */
final class Describer {
    private enum Way {
        /** With row filters the original is not shown to the database, and the rewrite describes itself. */
        NOT_NEEDED,
        /** The driver describes a text by running it. */
        IMPOSSIBLE,
        /** After the run, which has waited for the tables' locks under the statement's timeout. */
        STAND_IN,
        /** Before the run, whose metadata depends on its values, and whose stream no other call may interrupt. */
        COMPARE
    }

    /** What is left to do once the rewrite has run. */
    interface Check {
        /** The metadata to show for the result, or null for its own. */
        @Nullable
        ResultSetMetaData after(Statement substitute) throws SQLException;
    }

    /** The rewrites that gave other columns. They are not run again. */
    private static final Set<Rewrite> MISFITS =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    private final Connection connection;
    private final Way way;

    Describer(Connection connection, UrlOptions options, boolean filtersRows) throws SQLException {
        this.connection = connection;
        this.way = filtersRows ? Way.NOT_NEEDED : way(connection, options);
    }

    private static Way way(Connection connection, UrlOptions options) throws SQLException {
        if (options.isFor("postgresql")) {
            return options.driverHas("preferQueryMode", "simple") ? Way.IMPOSSIBLE : Way.STAND_IN;
        }
        boolean emulated = options.isFor("mysql")
                && connection.getMetaData().getDriverName().startsWith("MySQL")
                && !options.driverHas("useServerPrepStmts", "true");
        return emulated ? Way.IMPOSSIBLE : Way.COMPARE;
    }

    boolean canDescribe() {
        return way != Way.IMPOSSIBLE;
    }

    /** A plain statement has no bindings. */
    Check before(String sql, Rewrite rewrite, @Nullable Bindings bindings) throws SQLException {
        if (way == Way.NOT_NEEDED) {
            return substitute -> null;
        }
        if (MISFITS.contains(rewrite)) {
            throw misfit();
        }
        if (way == Way.STAND_IN) {
            return substitute -> standIn(sql, rewrite, bindings, substitute);
        }
        try (PreparedStatement original = connection.prepareStatement(sql);
                PreparedStatement rewritten = connection.prepareStatement(rewrite.sql())) {
            require(details(original.getMetaData()).equals(details(rewritten.getMetaData())), rewrite);
        }
        return substitute -> null;
    }

    private ResultSetMetaData standIn(String sql, Rewrite rewrite, @Nullable Bindings bindings, Statement substitute)
            throws SQLException {
        // In a plain statement a question mark is an operator.
        try (PreparedStatement original =
                connection.prepareStatement(bindings == null ? sql.replace("?", "??") : sql)) {
            if (bindings != null) {
                bindings.bindInPlace(original);
            }
            ResultSetMetaData description = original.getMetaData();
            require(
                    heading(description)
                            .equals(heading(substitute.getResultSet().getMetaData())),
                    rewrite);
            return description;
        }
    }

    /** What decides how values are found and read. */
    private static List<Object> heading(@Nullable ResultSetMetaData columns) throws SQLException {
        List<Object> heading = new ArrayList<>();
        for (int i = 1; columns != null && i <= columns.getColumnCount(); i++) {
            heading.add(Arrays.asList(columns.getColumnLabel(i), columns.getColumnType(i)));
        }
        return heading;
    }

    private static List<Object> details(@Nullable ResultSetMetaData columns) throws SQLException {
        List<Object> details = heading(columns);
        for (int i = 1; columns != null && i <= columns.getColumnCount(); i++) {
            details.add(Arrays.asList(
                    columns.getColumnName(i),
                    columns.getColumnTypeName(i),
                    columns.getPrecision(i),
                    columns.getScale(i),
                    columns.getTableName(i),
                    columns.isNullable(i)));
        }
        return details;
    }

    private static void require(boolean fits, Rewrite rewrite) throws SQLException {
        if (!fits) {
            MISFITS.add(rewrite);
            throw misfit();
        }
    }

    private static SQLException misfit() {
        return new SQLFeatureNotSupportedException("the driver describes the rewrite's columns differently", "0A000");
    }
}
