package com.darkcollective.relix.sql.syntax;

import java.util.List;

/** A GROUP BY, with ROLLUP and CUBE spelt out: the keys as written, and the positions among them of each set's. */
public record GroupBy(List<Expr> keys, List<List<Integer>> sets, boolean all, boolean distinctSets) {
    public static final GroupBy NONE = new GroupBy(List.of(), List.of(), false, false);
}
