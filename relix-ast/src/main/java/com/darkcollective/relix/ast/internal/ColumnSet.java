package com.darkcollective.relix.ast.internal;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** A set of resolved columns that only grows. It is one array, where a {@code HashSet} has an object for each member. */
public final class ColumnSet extends AbstractSet<Column> {
    private @Nullable Column[] slots;
    private int size;

    public ColumnSet(int expected) {
        slots = new Column[Integer.highestOneBit(Math.max(2, expected)) * 4];
    }

    /** The columns that stand bare among some expressions. */
    public static ColumnSet among(List<? extends Operand> expressions) {
        ColumnSet columns = new ColumnSet(expressions.size());
        for (int i = 0; i < expressions.size(); i++) {
            if (expressions.get(i) instanceof AttributeOperand plain) {
                columns.add(plain.column());
            }
        }
        return columns;
    }

    @Override
    public boolean add(Column column) {
        makeRoom(1);
        return put(column);
    }

    public void addEach(List<Column> columns) {
        makeRoom(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            put(columns.get(i));
        }
    }

    @Override
    public boolean contains(@Nullable Object member) {
        return member instanceof Column column && slots[slotOf(column)] != null;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Iterator<Column> iterator() {
        return new Iterator<>() {
            private int slot;
            private int seen;

            @Override
            public boolean hasNext() {
                return seen < size;
            }

            @Override
            public Column next() {
                while (slot < slots.length) {
                    Column column = slots[slot++];
                    if (column != null) {
                        seen++;
                        return column;
                    }
                }
                throw new NoSuchElementException();
            }
        };
    }

    private boolean put(Column column) {
        int slot = slotOf(column);
        if (slots[slot] != null) {
            return false;
        }
        slots[slot] = column;
        size++;
        return true;
    }

    private void makeRoom(int more) {
        if (2 * (size + more) > slots.length) {
            @Nullable Column[] old = slots;
            slots = new Column[Integer.highestOneBit(size + more) * 4];
            for (Column column : old) {
                if (column != null) {
                    slots[slotOf(column)] = column;
                }
            }
        }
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
