package com.darkcollective.relix.jdbc.wrapper;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;

/** All that an application saw, errors included. */
final class Transcript {
    interface Step {
        void run() throws Exception;
    }

    final List<String> lines = new ArrayList<>();

    void does(Step step) {
        sees(() -> {
            step.run();
            return "done";
        });
    }

    void sees(Callable<?> step) {
        try {
            Object seen = step.call();
            if (seen instanceof ResultSet rows) {
                read(rows);
            } else {
                lines.add(Arrays.deepToString(new Object[] {seen}));
            }
        } catch (SQLException e) {
            lines.add(e.getClass().getName() + " " + e.getSQLState() + " " + e.getErrorCode() + " " + e.getMessage());
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    private void read(ResultSet rows) throws SQLException {
        while (rows.next()) {
            ResultSetMetaData columns = rows.getMetaData();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                lines.add(Arrays.deepToString(new Object[] {
                    rows.getObject(i) instanceof java.sql.Blob blob ? blob.length() : rows.getObject(i),
                    rows.wasNull(),
                    columns.getColumnLabel(i),
                    columns.getColumnName(i),
                    columns.getColumnType(i),
                    columns.getColumnTypeName(i),
                    columns.getColumnClassName(i),
                    columns.getPrecision(i),
                    columns.getScale(i),
                    columns.getTableName(i),
                    columns.isNullable(i)
                }));
            }
        }
        lines.add("end");
    }
}
