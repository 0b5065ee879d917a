package com.darkcollective.relix.analysis.columns;

import com.darkcollective.relix.ast.Column;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A map from the resolved columns of one plan, held in an array by their ids. */
public final class ColumnMap<V> {
    private static final Object[] NONE = {};

    private final int expectedColumns;
    private @Nullable Object[] values = NONE;

    public ColumnMap(int expectedColumns) {
        this.expectedColumns = expectedColumns;
    }

    @SuppressWarnings("unchecked") // Only put stores anything.
    public @Nullable V get(Column column) {
        return column.id() < values.length ? (V) values[column.id()] : null;
    }

    /** Stores a value; null removes it. */
    public void put(Column column, @Nullable V value) {
        if (column.id() >= values.length) {
            values = Arrays.copyOf(
                    values, column.id() < expectedColumns ? expectedColumns : Math.max(64, 3 * column.id() / 2));
        }
        values[column.id()] = value;
    }
}
