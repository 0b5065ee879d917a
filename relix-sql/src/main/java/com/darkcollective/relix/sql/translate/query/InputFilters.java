package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Both source engines filter an input before they join it, so a WHERE keeps rows from a join's condition and from a
 * lateral. Where those may fail, the plan must say so, whichever rules then move filters.
 */
final class InputFilters {
    /** Each join looks through its inputs' columns, so past this size the filter stays above them all. */
    private static final int LARGEST_FROM = 2_000;

    private InputFilters() {}

    /** The rows of a FROM that pass its WHERE. */
    static RelNode filter(Predicate where, RelNode from) {
        if (!from.mayFail() || from.size() > LARGEST_FROM) {
            return new SelectionNode(where, from, where.location());
        }
        List<Predicate> conjuncts = new ArrayList<>(Predicates.conjuncts(where));
        RelNode joined = beneathJoins(from, conjuncts);
        if (joined == from) {
            return new SelectionNode(where, from, where.location());
        }
        return conjuncts.isEmpty() ? joined : new SelectionNode(Predicates.and(conjuncts), joined, where.location());
    }

    /** Removes from the list the conjuncts that it places. */
    private static RelNode beneathJoins(RelNode node, List<Predicate> conjuncts) {
        if (!(node instanceof JoinNode join) || !join.mayFail()) {
            return node;
        }
        boolean lateral = join instanceof LateralJoinNode;
        boolean fails = lateral ? join.right().mayFail() : Lists.any(join.expressions(), Operand::mayFail);
        RelNode left = join.padsLeft() ? join.left() : input(join.left(), fails, conjuncts);
        RelNode right = join.padsRight() || lateral ? join.right() : input(join.right(), fails, conjuncts);
        return left == join.left() && right == join.right() ? join : join.withInputs(left, right);
    }

    /** The conjuncts of one input move together, since one may guard another. */
    private static RelNode input(RelNode input, boolean joinFails, List<Predicate> conjuncts) {
        Set<Column> columns = Set.copyOf(input.heading());
        List<Predicate> own = conjuncts.stream()
                .filter(conjunct -> !conjunct.isVolatile()
                        && !conjunct.containsAny(KindSet.SUBQUERIES)
                        && conjunct.contains(Kind.ATTRIBUTE)
                        && columns.containsAll(FreeColumns.of(conjunct)))
                .toList();
        if (own.isEmpty()) {
            return input;
        }
        List<Predicate> unplaced = new ArrayList<>(own);
        RelNode filtered = beneathJoins(input, unplaced);
        if (joinFails && !unplaced.isEmpty()) {
            filtered = new SelectionNode(
                    Predicates.and(unplaced), filtered, unplaced.get(0).location());
            unplaced = List.of();
        }
        List<Predicate> placed = new ArrayList<>(own);
        placed.removeAll(unplaced);
        conjuncts.removeAll(placed);
        return filtered;
    }
}
