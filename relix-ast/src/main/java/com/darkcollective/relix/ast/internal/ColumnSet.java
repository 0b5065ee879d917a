package com.darkcollective.relix.ast.internal;

import com.darkcollective.relix.ast.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A set of resolved columns that only grows. It is one array, where a {@code HashSet} has an object for each member. */
public final class ColumnSet {
    private @Nullable Column[] slots;
    private int size;

    public ColumnSet(int expected) {
        slots = new Column[Integer.highestOneBit(Math.max(4, expected)) * 4];
    }

    public void addAll(List<Column> columns) {
        if (2 * (size + columns.size()) > slots.length) {
            @Nullable Column[] old = slots;
            slots = new Column[Integer.highestOneBit(size + columns.size()) * 4];
            for (Column column : old) {
                if (column != null) {
                    slots[slotOf(column)] = column;
                }
            }
        }
        for (int i = 0; i < columns.size(); i++) {
            int slot = slotOf(columns.get(i));
            size += slots[slot] == null ? 1 : 0;
            slots[slot] = columns.get(i);
        }
    }

    public boolean contains(Column column) {
        return slots[slotOf(column)] != null;
    }

    /** Where a column is, or would go. */
    private int slotOf(Column column) {
        int mask = slots.length - 1;
        int slot = (column.id() * 0x9E3779B1) >>> Integer.numberOfLeadingZeros(mask);
        while (slots[slot] != null && slots[slot] != column) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
