package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.From;
import com.darkcollective.relix.sql.text.Query;
import com.darkcollective.relix.sql.text.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A SELECT under construction. Operators are folded into it for as long as they come in SQL's own order of clauses. */
final class Block {
    /** The last clause that has been used, in the order in which SQL evaluates them. */
    enum Stage {
        ROWS,
        GROUPED,
        WINDOWED,
        DISTINCT,
        /** Also after a DISTINCT ON or a lock, which only a limit can follow. */
        LIMITED
    }

    Stage stage = Stage.ROWS;

    @Nullable
    From from;

    @Nullable
    Fragment where;

    /** Whether the WHERE has more than tests of plain columns, which an engine that goes row by row runs first. */
    boolean costlyWhere;

    @Nullable
    Fragment groupBy;

    @Nullable
    Fragment having;

    boolean distinct;

    List<Fragment> distinctOn = List.of();

    /** The order by which a DISTINCT ON chooses. It starts with all its keys, or is empty if any row will do. */
    List<Query.Order> choice = List.of();

    List<Query.Locking> locks = List.of();

    List<Query.Order> order = List.of();

    @Nullable
    Fragment limit;

    /** Whether it aggregates with no GROUP BY, which SQL can tell only from an aggregate among the items. */
    boolean global;

    /** Whether some output may be other than a plain column of the FROM. */
    boolean computes;

    /** The alias that the user gave this relation, should it become a derived table. */
    @Nullable
    Name alias;

    Block(@Nullable From from) {
        this.from = from;
    }

    boolean isPast(Stage last) {
        return stage.compareTo(last) > 0;
    }

    /** The FROM, if this is no more than some of the columns of one item. */
    @Nullable
    Source bareSource() {
        return stage == Stage.ROWS && where == null && !computes && from instanceof Source source ? source : null;
    }

    /** Forgets an order that only an operator above could have observed. */
    Block unordered() {
        if (limit == null && locks.isEmpty()) {
            order = List.of();
        }
        return this;
    }

    Query select(List<Fragment> items) {
        if (from instanceof Source source
                && where == null
                && groupBy == null
                && !global
                && !distinct
                && distinctOn.isEmpty()
                && locks.isEmpty()
                && items.equals(source.columns())) {
            if (source.query() instanceof Query.With with && order.isEmpty() && limit == null) {
                return with;
            }
            if (source.query() instanceof Query.Compound compound
                    && compound.limit() == null
                    && compound.order().isEmpty()
                    && order.stream()
                            .allMatch(key -> items.contains(key.value())
                                    && key.nullTest().isEmpty())) {
                return new Query.Compound(compound.operator(), compound.branches(), items, order, limit);
            }
        }
        List<Fragment> listed = items.isEmpty() ? List.of(Fragment.atom(global ? "COUNT(*)" : "1")) : items;
        return new Query.Select(distinct, listed, from, where, groupBy, having, wholeOrder(), limit, distinctOn, locks);
    }

    private List<Query.Order> wholeOrder() {
        if (choice.isEmpty()) {
            return order;
        }
        List<Fragment> sorted = Lists.map(order, Query.Order::value);
        return Lists.concat(
                order,
                choice.stream().filter(key -> !sorted.contains(key.value())).toList());
    }

    Query selectNothing() {
        return new Query.Select(false, List.of(), from, where, groupBy, having, order, limit, List.of(), locks);
    }
}
