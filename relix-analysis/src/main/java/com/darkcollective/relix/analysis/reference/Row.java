package com.darkcollective.relix.analysis.reference;

import com.darkcollective.relix.analysis.value.Values;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of a row, and its place in the order that a τ gave it. Tied rows have one rank, and so do unsorted ones. */
record Row(List<@Nullable Object> values, int rank) {
    static Row of(List<@Nullable Object> values) {
        return new Row(values, 0);
    }

    static Row nulls(int width) {
        return of(Collections.<@Nullable Object>nCopies(width, null));
    }

    @Nullable
    Object get(int position) {
        return values.get(position);
    }

    Row concat(Row other) {
        List<@Nullable Object> both = new ArrayList<>(values);
        both.addAll(other.values);
        return of(both);
    }

    /** The values at some positions, with NULL for the position -1. */
    Row pick(List<Integer> positions) {
        List<@Nullable Object> picked = new ArrayList<>();
        for (int position : positions) {
            picked.add(position < 0 ? null : get(position));
        }
        return of(picked);
    }

    /** What this row has in common with its duplicates. NULL equals NULL. */
    Row key(List<Type> types) {
        List<@Nullable Object> key = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            Object value = get(i);
            key.add(value == null ? null : Values.key(value, types.get(i)));
        }
        return of(key);
    }

    /** The order of rows that hold the values of these sort keys. */
    static Comparator<Row> order(List<SortKey> keys) {
        return (first, second) -> {
            int order = 0;
            for (int i = 0; i < keys.size() && order == 0; i++) {
                order = compare(first.get(i), second.get(i), keys.get(i));
            }
            return order;
        };
    }

    private static int compare(@Nullable Object first, @Nullable Object second, SortKey key) {
        if (first == null || second == null) {
            int nullsLast = Boolean.compare(first == null, second == null);
            return key.order().nullsFirst() ? -nullsLast : nullsLast;
        }
        int ascending = Integer.signum(Values.compare(first, second, key.value().type()));
        return key.order().isDescending() ? -ascending : ascending;
    }
}
