package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.ast.Column;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows of a running query, as values of the classes of their types. */
public final class Cursor {
    static final long UNCOUNTED = -1;

    private final Link link;
    private final ResultSet result;
    private final List<Column> columns;
    private final long expected;
    private long count;

    Cursor(Link link, ResultSet result, List<Column> columns, long expected) {
        this.link = link;
        this.result = result;
        this.columns = columns;
        this.expected = expected;
    }

    /** The next row, or null after the last. */
    public @Nullable List<@Nullable Object> next() {
        if (!link.attempt(result::next)) {
            link.checkNotStopped();
            if (expected != UNCOUNTED && count != expected) {
                throw link.failure("its answer broke off after " + count + " of " + expected + " rows");
            }
            link.finishRead();
            return null;
        }
        count++;
        return link.attempt(this::row);
    }

    public void forEachRemaining(Consumer<List<@Nullable Object>> action) {
        for (List<@Nullable Object> row = next(); row != null; row = next()) {
            action.accept(row);
        }
    }

    private List<@Nullable Object> row() throws SQLException {
        List<@Nullable Object> row = new ArrayList<>(columns.size());
        for (Column column : columns) {
            try {
                row.add(JdbcValues.read(result, row.size() + 1, column.type(), link.vendor()));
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
