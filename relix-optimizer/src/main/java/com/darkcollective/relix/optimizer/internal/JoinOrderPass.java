package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.JOIN_007;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.columns.ColumnMap;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.optimizer.internal.driver.Probe;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.reorder.CostBasedOrder;
import com.darkcollective.relix.optimizer.internal.reorder.HeadingOrder;
import com.darkcollective.relix.optimizer.internal.reorder.JoinGraph;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/**
 * JOIN-007: inner joins commute and associate, so a region of them can be reordered to leave no avoidable ×. Each step
 * takes the first input, in the order written, that a condition ties to those already joined.
 *
 * <ul>
 *   <li>The target does not order joins itself.
 *   <li>No condition in the region is volatile, since it will see other pairs of rows. One that may fail runs last.
 *   <li>A π restores the order of the heading, unless the operator above does not care.
 * </ul>
 */
final class JoinOrderPass {
    private static final KindSet PRODUCTS = KindSet.of(Kind.PRODUCT);

    private final Trace trace;
    private final ColumnMap<JoinGraph.Input> owners;

    private JoinOrderPass(Trace trace, int columns) {
        this.trace = trace;
        this.owners = new ColumnMap<>(columns);
    }

    static RelNode apply(RelNode plan, String phase, SchemaAnnotations schemas, OptimizationContext context) {
        Trace trace = context.trace(phase);
        return trace.isOn(JOIN_007)
                        && plan.contains(Kind.THETA_JOIN)
                        && !context.target().has(Planner.Skill.JOIN_ORDER)
                ? new JoinOrderPass(trace, schemas.columns().count()).rewrite(plan, true)
                : plan;
    }

    /** Speaks once of each region in which a product was left to the target. */
    static Probe probe(RuleScope scope) {
        ColumnMap<JoinGraph.Input> owners = new ColumnMap<>(scope.columns().count());
        Set<RelNode> inner = Collections.newSetFromMap(new IdentityHashMap<>());
        return (node, outer) -> {
            if (JoinGraph.isReorderable(node) && scope.target().has(Planner.Skill.JOIN_ORDER)) {
                inner.addAll(node.children());
                if (!inner.contains(node) && new JoinGraph(node, owners).withFewerProducts() != null) {
                    scope.trace()
                            .admits(
                                    JOIN_007,
                                    node,
                                    () -> "an avoidable × stayed",
                                    CostBasedOrder.leftTo(scope.target()));
                }
            }
        };
    }

    private RelNode rewrite(RelNode original, boolean orderMatters) {
        if (!original.containsAny(PRODUCTS)) {
            return original;
        }
        if (!JoinGraph.isReorderable(original)) {
            boolean matters = HeadingOrder.mattersBeneath(original, orderMatters);
            return Subqueries.rewrite(original, subquery -> rewrite(subquery, true))
                    .mapChildren(child -> rewrite(child, matters));
        }
        RelNode region = inInputs(original);
        JoinGraph graph = new JoinGraph(region, owners);
        RelNode reordered = graph.withFewerProducts();
        if (reordered == null) {
            return region;
        }
        trace.fired(JOIN_007, region, () -> "reordered " + graph.size() + " inputs to avoid ×");
        return orderMatters ? ProjectionNode.keeping(region.heading(), reordered) : reordered;
    }

    private RelNode inInputs(RelNode node) {
        if (!JoinGraph.isReorderable(node)) {
            return rewrite(node, true);
        }
        if (!node.containsAny(PRODUCTS)) {
            return node;
        }
        JoinNode join = (JoinNode) Subqueries.rewrite(node, subquery -> rewrite(subquery, true));
        return join.withInputs(inInputs(join.left()), inInputs(join.right()));
    }
}
