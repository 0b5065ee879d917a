package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.engine.catalog.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What one source is asked for some local tables.
 *
 * @param statements each gives a part of the rows. There is none if no row could match.
 * @param columns the heading of each
 */
public record Request(Origin origin, List<String> statements, List<Column> columns, List<Delivery> deliveries) {
    /** Stands for the flag of a table that takes every row. */
    static final int ALWAYS = -1;

    /**
     * A table that the rows go to.
     *
     * @param positions where its columns are in a row
     * @param flag where a row has 1 if it belongs in this table
     */
    public record Delivery(Fragment fragment, List<Integer> positions, int flag, long estimate) {
        public boolean takes(List<@Nullable Object> row) {
            return flag == ALWAYS || Objects.equals(row.get(flag), 1L);
        }

        /** A row as the table holds it, given its number. */
        public List<@Nullable Object> stored(List<@Nullable Object> row, long number) {
            List<@Nullable Object> stored = new ArrayList<>(positions.size() + 1);
            positions.forEach(position -> stored.add(row.get(position)));
            if (fragment.isNumbered()) {
                stored.add(number);
            }
            return stored;
        }
    }

    /** The request for one fragment, in a statement for each of these lists of conjuncts. */
    static Request of(Schedule.Step step, List<List<Predicate>> batches) {
        return of(step, step.fragment().origin(), Lists.map(batches, step.fragment()::sql));
    }

    static Request of(Schedule.Step step, Origin origin, List<String> statements) {
        Fragment fragment = step.fragment();
        List<Integer> all =
                IntStream.range(0, fragment.columns().size()).boxed().toList();
        return new Request(
                origin, statements, fragment.columns(), List.of(new Delivery(fragment, all, ALWAYS, step.estimate())));
    }
}
