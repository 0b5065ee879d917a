package com.darkcollective.relix.optimizer.internal.decorrelate;

import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.LeafNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.LimitWithTiesNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.WithNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * The fewest rows that a planner might ask of each operator that holds a subquery. It may apply a filter, a join or a
 * limit from further up first, and then needs no more rows than those give.
 */
final class RowDemand {
    private final PropertyDeriver properties;
    private final IdentityHashMap<RelNode, Double> asked = new IdentityHashMap<>();

    /** The operators whose scans run to their end, with no filter from above. */
    private final Set<RelNode> unhurried = Collections.newSetFromMap(new IdentityHashMap<>());

    RowDemand(RelNode plan, PropertyDeriver properties) {
        this.properties = properties;
        properties.expectedRows(plan); // That sizes the WITH queries for their readers.
        descend(plan, Double.POSITIVE_INFINITY);
        findUnhurried(plan, false);
    }

    /** How often a subquery or the lateral of an operator of the plan is run, at the least. */
    double evaluations(RelNode holder, RelNode subquery, java.util.function.Predicate<RelNode> isScannedWhole) {
        double above = asked.getOrDefault(holder, 1.0);
        if (holder instanceof LateralJoinNode lateral) {
            // An engine may remember the rows that it found for a key.
            List<Column> keys = lateral.left().heading().stream()
                    .filter(subquery.freeColumns()::contains)
                    .toList();
            return Math.min(above, properties.expectedDistinct(lateral.left(), Terms.read(keys)));
        }
        return Math.max(
                Math.min(above, rows(holder, part -> part.contains(Kind.SCALAR_SUBQUERY))),
                holder instanceof SelectionNode filter && unhurried.contains(holder)
                        ? atTheScan(filter, subquery, isScannedWhole)
                        : 0);
    }

    /** A conjunct that reads one input of some inner joins is tested as that is scanned, before any of them. */
    private double atTheScan(
            SelectionNode filter, RelNode subquery, java.util.function.Predicate<RelNode> isScannedWhole) {
        List<Predicate> conjuncts = new ArrayList<>(Predicates.conjuncts(filter.predicate()));
        List<RelNode> inputs = new ArrayList<>(List.of(filter.input()));
        RelNode scan = null;
        while (!inputs.isEmpty()) {
            RelNode input = inputs.remove(inputs.size() - 1);
            if (input instanceof ProductNode || input instanceof ThetaJoinNode) {
                inputs.addAll(input.children());
                input.expressions().forEach(on -> conjuncts.addAll(Predicates.conjuncts(Predicates.of(on))));
            } else if (!(input instanceof LeafNode)) {
                return 0;
            } else if (input.declaredColumns().containsAll(subquery.freeColumns())) {
                scan = input;
            }
        }
        if (scan == null || !isScannedWhole.test(scan)) {
            return 0;
        }
        List<Predicate> own = new ArrayList<>();
        Set<Column> joined = new HashSet<>();
        Set<Column> fixed = new HashSet<>();
        for (Predicate conjunct : conjuncts) {
            Set<Column> read = FreeColumns.of(conjunct);
            boolean local = scan.declaredColumns().containsAll(read);
            if (!conjunct.containsAny(KindSet.SUBQUERIES) && local) {
                own.add(conjunct);
            } else if (conjunct.containsAny(KindSet.SUBQUERIES)
                    && !Collections.disjoint(read, subquery.freeColumns())) {
                if (!local) {
                    return 0;
                }
            } else if (conjunct instanceof ComparisonPredicate test && test.operator() == ComparisonOperator.EQUAL) {
                (read.size() == 1 ? fixed : joined).addAll(read);
            }
        }
        // An equality with a constant is carried across a join.
        return Collections.disjoint(joined, fixed) ? properties.expectedRows(Terms.filter(own, scan)) : 0;
    }

    /** A sort or a total reads all its input, whatever limit is above it. */
    private void findUnhurried(RelNode node, boolean limited) {
        if (!node.containsAny(KindSet.SUBQUERIES)) {
            return;
        }
        if (!limited) {
            unhurried.add(node);
        }
        switch (node.kind()) {
            case LIMIT, LIMIT_WITH_TIES -> findUnhurried(((UnaryNode) node).input(), true);
            case SORT -> findUnhurried(((UnaryNode) node).input(), false);
            case AGGREGATION ->
                findUnhurried(((UnaryNode) node).input(), limited && !((AggregationNode) node).isGlobal());
            case PROJECTION, RENAME, DISTINCT -> findUnhurried(((UnaryNode) node).input(), limited);
            case WITH -> findUnhurried(((WithNode) node).body(), limited);
            default -> {}
        }
    }

    private void descend(RelNode node, double above) {
        if (!node.containsAny(Decorrelator.CORRELATING)) {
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
