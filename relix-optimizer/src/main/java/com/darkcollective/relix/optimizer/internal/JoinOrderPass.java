package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.JOIN_007;

import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.columns.Subqueries;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.optimizer.internal.rewrite.Trace;

/**
 * JOIN-007: inner joins commute and associate, so a region of them can be reordered to leave no avoidable ×. Each step
 * takes the first input, in the order written, that a condition ties to those already joined.
 *
 * <ul>
 *   <li>Every condition in the region is pure, since it will see other pairs of rows.
 *   <li>A π restores the order of the heading, unless the operator above does not care.
 * </ul>
 */
final class JoinOrderPass {
    private static final KindSet PRODUCTS = KindSet.of(Kind.PRODUCT);

    private JoinOrderPass() {}

    static RelNode apply(RelNode plan, String phase, SchemaAnnotations schemas, OptimizationContext context) {
        Trace trace = context.trace(phase);
        return trace.isOn(JOIN_007) && plan.contains(Kind.THETA_JOIN) ? rewrite(plan, true, trace) : plan;
    }

    private static RelNode rewrite(RelNode original, boolean orderMatters, Trace trace) {
        if (!original.containsAny(PRODUCTS)) {
            return original;
        }
        if (!JoinGraph.isReorderable(original)) {
            boolean matters = switch (original.kind()) {
                case PROJECTION, AGGREGATION -> false;
                case SELECTION, SORT, LIMIT, SEMI_JOIN, ANTI_JOIN -> orderMatters;
                default -> true;
            };
            return Subqueries.rewrite(original, subquery -> rewrite(subquery, true, trace))
                    .mapChildren(child -> rewrite(child, matters, trace));
        }
        RelNode region = inInputs(original, trace);
        JoinGraph graph = new JoinGraph(region);
        RelNode reordered = graph.withFewerProducts();
        if (reordered == null) {
            return region;
        }
        trace.fired(JOIN_007, region, () -> "reordered " + graph.size() + " inputs to avoid ×");
        return orderMatters ? ProjectionNode.keeping(region.heading(), reordered) : reordered;
    }

    private static RelNode inInputs(RelNode node, Trace trace) {
        if (!JoinGraph.isReorderable(node)) {
            return rewrite(node, true, trace);
        }
        return node.containsAny(PRODUCTS)
                ? Subqueries.rewrite(node, subquery -> rewrite(subquery, true, trace))
                        .mapChildren(child -> inInputs(child, trace))
                : node;
    }
}
