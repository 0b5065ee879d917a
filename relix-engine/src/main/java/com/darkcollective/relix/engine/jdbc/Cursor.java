package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.ast.Column;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a running query, as values of the classes of their types. */
public final class Cursor {
    static final long UNCOUNTED = -1;

    private final Database database;
    private final ResultSet result;
    private final List<Column> columns;
    private final long expected;
    private long count;

    Cursor(Database database, ResultSet result, List<Column> columns, long expected) {
        this.database = database;
        this.result = result;
        this.columns = columns;
        this.expected = expected;
    }

    /** The next row, or null after the last. */
    public @Nullable List<@Nullable Object> next() {
        if (!database.attempt(result::next)) {
            database.checkNotStopped();
            if (expected != UNCOUNTED && count != expected) {
                throw database.failure("its answer broke off after " + count + " of " + expected + " rows");
            }
            database.finishRead();
            return null;
        }
        count++;
        return database.attempt(this::row);
    }

    private List<@Nullable Object> row() throws SQLException {
        List<@Nullable Object> row = new ArrayList<>(columns.size());
        for (Column column : columns) {
            try {
                row.add(JdbcValues.read(result, row.size() + 1, column.type(), database.vendor()));
            } catch (IllegalArgumentException | DateTimeException e) {
                throw new SQLException("in column " + column + ", " + e.getMessage(), e);
            }
        }
        return row;
    }

    /** How many rows have been read. */
    public long count() {
        return count;
    }
}
