package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.ast.internal.Lists;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/**
 * What to do if a fragment was asked for too few of its first rows.
 *
 * @param next the schedule that asks for more
 */
public record Retry(List<Shortfall> shortfalls, Supplier<Schedule> next) {
    /**
     * A fragment gave all the rows that were asked for, so it may have more, and the joins left fewer than their limit wants.
     *
     * @param keptSql counts the rows that reach the limit
     * @param arrivedSql counts the rows of the fragment
     */
    record Shortfall(String keptSql, long wanted, String arrivedSql, long asked) {}

    /** Given a way to run a statement in the embedded DuckDB, once the fragments have arrived. */
    public boolean isNeeded(ToLongFunction<String> count) {
        return Lists.any(
                shortfalls,
                each -> count.applyAsLong(each.arrivedSql()) >= each.asked()
                        && count.applyAsLong(each.keptSql()) < each.wanted());
    }
}
