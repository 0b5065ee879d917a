package com.darkcollective.relix.analysis.reference;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Evaluates the operations on sets and on bags. */
final class SetOperations {
    private SetOperations() {}

    static Relation evaluate(SetOperationNode node, Relation left, Relation right) {
        Relation result = switch (node.kind()) {
            case UNION_ALL -> both(left, right);
            case UNION -> both(left, right).distinct();
            case INTERSECTION_ALL -> cancel(left, right, true);
            case INTERSECTION -> cancel(left.distinct(), right, true);
            case DIFFERENCE_ALL -> cancel(left, right, false);
            case DIFFERENCE -> cancel(left.distinct(), right, false);
            case SYMMETRIC_DIFFERENCE ->
                both(cancel(left.distinct(), right, false), cancel(right.distinct(), left, false));
            case OUTER_UNION ->
                both(byName(left, node.declaredColumns()), byName(right, node.declaredColumns()))
                        .distinct();
            default -> throw new IllegalStateException("no meaning is given to " + node.kind());
        };
        return result.under(node.declaredColumns());
    }

    private static Relation both(Relation left, Relation right) {
        return left.withRows(Lists.concat(left.rows(), right.rows()));
    }

    /** Lets each right row cancel one equal left row, and returns the left rows that were, or were not, cancelled. */
    private static Relation cancel(Relation left, Relation right, boolean cancelled) {
        List<Type> types = left.types();
        Map<Row, Integer> unused = new HashMap<>();
        right.rows().forEach(row -> unused.merge(row.key(types), 1, Integer::sum));
        return left.filter(row -> (unused.merge(row.key(types), -1, Integer::sum) >= 0) == cancelled);
    }

    /** Puts each column under the one of its name, and pads the others with NULL. */
    private static Relation byName(Relation input, List<Column> heading) {
        List<Integer> sources = new ArrayList<>(Collections.nCopies(heading.size(), -1));
        List<Name> names = Lists.map(heading, Column::name);
        for (int i = 0; i < input.columns().size(); i++) {
            Name name = input.columns().get(i).name();
            int target = names.contains(name)
                    ? names.indexOf(name)
                    : Lists.map(names, Name::folded).indexOf(name.folded());
            sources.set(target, i);
        }
        return new Relation(heading, Lists.map(input.rows(), row -> row.pick(sources)));
    }
}
