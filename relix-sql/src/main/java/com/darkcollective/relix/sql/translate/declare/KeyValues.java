package com.darkcollective.relix.sql.translate.declare;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values that one key of a table has taken so far. */
final class KeyValues {
    private final List<Integer> positions;
    private final Set<List<Object>> seen = new HashSet<>();

    KeyValues(List<Integer> positions) {
        this.positions = positions;
    }

    /** False if an earlier row had this row's key. A key with a NULL in it equals no other. */
    boolean add(List<@Nullable Object> row) {
        List<Object> values = new ArrayList<>();
        for (int position : positions) {
            Object value = row.get(position);
            if (value == null) {
                return true;
            }
            values.add(canonical(value));
        }
        return seen.add(values);
    }

    /** One object for all the values that are equal in SQL. Adding zero takes the sign from a zero. */
    private static Object canonical(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.stripTrailingZeros();
        }
        return (value instanceof Double || value instanceof Float)
                ? (Object) (((Number) value).doubleValue() + 0.0)
                : value;
    }
}
