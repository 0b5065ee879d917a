package com.darkcollective.relix.sql.lower;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Computes guards as columns of an operator's input. One that has a subquery could be copied into the subquery that it
 * guards, but DuckDB's time to plan multiplies with each level of such nesting.
 */
final class GuardColumns {
    private static final int LARGEST_COPIED = 100;

    private final Lowering lowering;
    private final Map<Predicate, Column> columns = new HashMap<>();
    private final List<Predicate> filters = new ArrayList<>();
    private RelNode rows;

    GuardColumns(Lowering lowering, RelNode input) {
        this.lowering = lowering;
        this.rows = input;
    }

    static boolean fitBeneath(RelNode node) {
        return node instanceof UnaryNode
                && !(node instanceof LimitNode)
                && Lists.any(node.expressions(), part -> part.containsAny(KindSet.SUBQUERIES))
                && !Lists.any(node.expressions(), Operand::isVolatile);
    }

    /** Keeps the guards to come from the rows that fail a filter. */
    void after(Predicate filter) {
        filters.add(filter);
    }

    /** A test of the guard's column. */
    Predicate of(Predicate guard) {
        Column column = columns.get(guard);
        if (column == null || !filters.isEmpty()) {
            column = lowering.fresh("needed", Type.BOOLEAN);
            columns.put(guard, column);
            rows = Terms.extend(new BarrierNode(filtered(), rows.location()), guard, column);
            filters.clear();
        }
        return Predicates.of(Terms.read(column));
    }

    /** The condition that some row has come this far. A copy of a plain input leaves a subquery uncorrelated. */
    Predicate someRow() {
        RelNode input = filtered();
        return isPlain(input) ? Terms.exists(input) : of(Predicates.TRUE);
    }

    /** The same, for an operator that can have no guard beneath it, if its inputs are plain. */
    static @Nullable Predicate hasRows(RelNode node) {
        List<RelNode> inputs = node.children();
        return !inputs.isEmpty() && Lists.all(inputs, GuardColumns::isPlain)
                ? Predicates.and(Lists.map(inputs, Terms::exists))
                : null;
    }

    private static boolean isPlain(RelNode input) {
        return input.size() <= LARGEST_COPIED
                && !input.isVolatile()
                && !input.containsAny(KindSet.SUBQUERIES)
                && !input.contains(Kind.WITH_REFERENCE)
                && input.freeColumns().isEmpty();
    }

    boolean exist() {
        return !columns.isEmpty();
    }

    RelNode rows() {
        return rows;
    }

    RelNode filtered() {
        return filters.isEmpty() ? rows : Terms.filter(Predicates.and(List.copyOf(filters)), rows);
    }
}
