package com.darkcollective.relix.optimizer.internal.decorrelate;

import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.LimitWithTiesNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.WithNode;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * The fewest rows that a planner might ask of each operator that holds a subquery. It may apply a filter, a join or a
 * limit from further up first, and then needs no more rows than those give.
 */
final class Demand {
    private final PropertyDeriver properties;
    private final IdentityHashMap<RelNode, Double> asked = new IdentityHashMap<>();

    Demand(RelNode plan, PropertyDeriver properties) {
        this.properties = properties;
        properties.expectedRows(plan); // That sizes the WITH queries for their readers.
        descend(plan, Double.POSITIVE_INFINITY);
    }

    /** How often the subqueries of an operator of the plan are run, at the least. */
    double evaluations(RelNode holder) {
        return Math.min(asked.getOrDefault(holder, 1.0), rows(holder, part -> part.contains(Kind.SCALAR_SUBQUERY)));
    }

    private void descend(RelNode node, double above) {
        if (!node.containsAny(KindSet.SUBQUERIES)) {
            return;
        }
        asked.put(node, above);
        double own = node instanceof AggregationNode grouping
                ? ofMembers(grouping, above)
                : narrows(node) ? Math.min(above, rows(node, part -> true)) : above;
        for (RelNode input : node.children()) {
            descend(input, node instanceof WithNode with && with.isInlinable() && input == with.definition() ? 1 : own);
        }
        Subqueries.forEach(node, subquery -> descend(subquery, own));
    }

    /** A group needs all its rows. */
    private double ofMembers(AggregationNode grouping, double groups) {
        return grouping.isGlobal()
                ? Double.POSITIVE_INFINITY
                : groups * properties.expectedRows(grouping.input()) / properties.expectedRows(grouping);
    }

    private static boolean narrows(RelNode node) {
        return node instanceof SelectionNode
                || node instanceof JoinNode
                || node instanceof LimitNode
                || node instanceof LimitWithTiesNode;
    }

    /** The rows of an operator, or those that reach the {@code costly} subqueries of a filter, which run last. */
    private double rows(RelNode node, java.util.function.Predicate<Predicate> costly) {
        if (!(node instanceof SelectionNode filter)) {
            return properties.expectedRows(node);
        }
        List<Predicate> first = Predicates.conjuncts(filter.predicate()).stream()
                .filter(part -> !(part.containsAny(KindSet.SUBQUERIES) && costly.test(part)))
                .toList();
        return properties.expectedRows(
                first.isEmpty()
                        ? filter.input()
                        : new SelectionNode(Predicates.and(first), filter.input(), filter.location()));
    }
}
