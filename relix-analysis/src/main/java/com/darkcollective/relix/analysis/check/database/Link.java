package com.darkcollective.relix.analysis.check.database;

import com.darkcollective.relix.analysis.value.Values;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A trusted foreign key, from a table to the one at a position in the database. */
record Link(List<Slot> columns, int parent, List<Slot> referenced) {
    /** Whether a row needs no parent, or has one among these. */
    boolean holds(List<@Nullable Object> row, List<List<@Nullable Object>> parents) {
        return Lists.any(columns, column -> row.get(column.position()) == null)
                || Lists.any(parents, other -> joins(row, other));
    }

    boolean joins(List<@Nullable Object> row, List<@Nullable Object> other) {
        return IntStream.range(0, columns.size()).allMatch(i -> agrees(i, row, other));
    }

    /** Each way, since a conversion may round. */
    private boolean agrees(int i, List<@Nullable Object> row, List<@Nullable Object> other) {
        return equal(row, columns.get(i), other, referenced.get(i))
                && equal(other, referenced.get(i), row, columns.get(i));
    }

    private static boolean equal(List<@Nullable Object> row, Slot slot, List<@Nullable Object> other, Slot its) {
        Object own = row.get(slot.position());
        Object converted = converted(other, its, slot.type());
        return own != null
                && converted != null
                && Values.key(own, slot.type()).equals(Values.key(converted, slot.type()));
    }

    private static @Nullable Object converted(List<@Nullable Object> row, Slot slot, Type type) {
        Object value = row.get(slot.position());
        if (value == null
                || slot.type().equals(type)
                || (value instanceof String && type.isOpaque() && slot.type().isOpaque())) {
            return value;
        }
        try {
            return type.isOpaque() || slot.type().isOpaque() // A domain holds the text of a value.
                    ? LiteralText.parse(type, LiteralText.format(slot.type(), value))
                    : Samples.convert(value, type).orElse(null);
        } catch (IllegalArgumentException | ArithmeticException doesNotFit) {
            return null;
        }
    }

    /** Makes a row refer to a parent, or with null, to none. */
    void point(List<@Nullable Object> row, @Nullable List<@Nullable Object> other) {
        for (int i = 0; i < columns.size(); i++) {
            Slot column = columns.get(i);
            if (other != null) {
                row.set(column.position(), converted(other, referenced.get(i), column.type()));
            } else if (Objects.requireNonNull(column.table())
                    .columns()
                    .get(column.position())
                    .nullable()) {
                row.set(column.position(), null);
            }
        }
    }
}
