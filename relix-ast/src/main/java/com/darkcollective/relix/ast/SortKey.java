package com.darkcollective.relix.ast;

import java.util.ArrayList;
import java.util.List;

/** One key of an ordering. */
public record SortKey(Operand value, SortOrder order) {
    /** Pairs each value with the order at its position. */
    public static List<SortKey> zip(List<Operand> values, List<SortOrder> orders) {
        List<SortKey> keys = new ArrayList<>(orders.size());
        for (int i = 0; i < orders.size(); i++) {
            keys.add(new SortKey(values.get(i), orders.get(i)));
        }
        return keys;
    }
}
