package com.darkcollective.relix.jdbc.federation;

import com.darkcollective.relix.ast.Column;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a result set reads. */
interface Rows {
    List<Column> columns();

    /** The next row, or null after the last. */
    @Nullable
    List<@Nullable Object> next() throws SQLException;

    default void close() {}

    static Rows of(List<Column> columns, List<List<@Nullable Object>> rows) {
        Iterator<List<@Nullable Object>> rest = rows.iterator();
        return new Rows() {
            @Override
            public List<Column> columns() {
                return columns;
            }

            @Override
            public @Nullable List<@Nullable Object> next() {
                return rest.hasNext() ? rest.next() : null;
            }
        };
    }
}
