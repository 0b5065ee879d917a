package com.darkcollective.relix.optimizer.internal.reorder;

import static com.darkcollective.relix.optimizer.OptimizationCode.JOIN_008;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.optimizer.internal.driver.Budget;
import com.darkcollective.relix.optimizer.internal.driver.Probe;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * JOIN-008: gives each region of joins the order in which they are expected to produce the fewest rows.
 *
 * <ul>
 *   <li>The size of each input is known, and the target does not order joins itself.
 *   <li>A join stays, and parts the regions around it, if anything in it is volatile, if it keeps the order of a τ, or if it
 *       is not an inner one and its condition may fail.
 * </ul>
 */
public final class CostBasedOrder {
    public static final KindSet JOINS = KindSet.of(
            Kind.PRODUCT,
            Kind.THETA_JOIN,
            Kind.LEFT_OUTER_JOIN,
            Kind.RIGHT_OUTER_JOIN,
            Kind.FULL_OUTER_JOIN,
            Kind.SEMI_JOIN,
            Kind.ANTI_JOIN);

    private static final Reason SORTED =
            () -> "its rows are in the order of a τ, which another order of joins would lose";

    private final RuleScope scope;

    /** The folded names of the WITH queries met so far whose rows may be sorted. */
    private final Set<String> sortedWiths = new HashSet<>();

    private CostBasedOrder(RuleScope scope) {
        this.scope = scope;
    }

    public static RelNode apply(RelNode plan, RuleScope scope) {
        return scope.trace().isOn(JOIN_008)
                        && !scope.target().has(Planner.Skill.JOIN_ORDER)
                        && !scope.properties().isWhollyUnmeasured(plan)
                ? new CostBasedOrder(scope).rewrite(plan, true)
                : plan;
    }

    public static Probe probe(RuleScope scope) {
        CostBasedOrder order = new CostBasedOrder(scope);
        Set<RelNode> explained = Collections.newSetFromMap(new IdentityHashMap<>());
        return (node, outer) -> order.explain(node, explained);
    }

    public static Reason leftTo(Planner target) {
        return Reason.cost(() -> target.name() + " chooses the order of joins itself");
    }

    private RelNode rewrite(RelNode node, boolean headingMatters) {
        if (!node.containsAny(JOINS)) {
            return node;
        }
        noteWith(node);
        if (!isJoin(node) || pinned(node) != null || isSorted(node)) {
            boolean matters = HeadingOrder.mattersBeneath(node, headingMatters);
            return inSubqueries(node).mapChildren(child -> rewrite(child, matters));
        }
        RelNode written = inInputs(node, headingMatters);
        RelNode ordered = order(written);
        return ordered != written && headingMatters ? ProjectionNode.keeping(written.heading(), ordered) : ordered;
    }

    private RelNode inInputs(RelNode node, boolean headingMatters) {
        return belongs(node)
                ? inSubqueries(node).mapChildren(child -> inInputs(child, headingMatters))
                : rewrite(node, headingMatters);
    }

    private RelNode inSubqueries(RelNode node) {
        return Subqueries.rewrite(node, subquery -> rewrite(subquery, true));
    }

    private RelNode order(RelNode top) {
        JoinNode join = (JoinNode) top;
        if (!(belongs(join.left()) || belongs(join.right())) || !hasMeasuredInputs(top)) {
            return top;
        }
        JoinSearch.Found found = JoinSearch.of(new Region(top, CostBasedOrder::belongs), scope.properties());
        return found == null ? orderInnerJoins(top) : chosen(top, found);
    }

    private boolean hasMeasuredInputs(RelNode node) {
        return (node instanceof JoinNode join && belongs(join))
                ? hasMeasuredInputs(join.left()) && hasMeasuredInputs(join.right())
                : scope.properties().isMeasured(node);
    }

    /** Where a region cannot be searched whole, its outer, semi- and anti-joins stay, and the inner ones between them move. */
    private RelNode orderInnerJoins(RelNode node) {
        if (!belongs(node)) {
            return node;
        }
        if (!isInner(node)) {
            return node.mapChildren(this::orderInnerJoins);
        }
        RelNode top = beneathInnerJoins(node);
        Region region = new Region(top, CostBasedOrder::isInner);
        JoinSearch.Found found = region.size() > 2 ? JoinSearch.of(region, scope.properties()) : null;
        return found == null ? top : chosen(top, found);
    }

    private RelNode beneathInnerJoins(RelNode node) {
        return isInner(node) ? node.mapChildren(this::beneathInnerJoins) : orderInnerJoins(node);
    }

    private RelNode chosen(RelNode written, JoinSearch.Found found) {
        if (!found.isBetter()) {
            return written;
        }
        scope.trace()
                .fired(
                        JOIN_008,
                        written,
                        () -> String.format(
                                Locale.ROOT,
                                "ordered %d inputs by %s search: about %s rows between the joins, not %s",
                                found.inputs(),
                                found.method(),
                                rounded(found.rows()),
                                rounded(found.writtenRows())));
        return found.plan();
    }

    private static String rounded(double rows) {
        return String.format(Locale.ROOT, rows < 1e15 ? "%,.0f" : "%.1e", rows);
    }

    private static boolean isJoin(RelNode node) {
        return node instanceof ConditionalJoinNode || node.kind() == Kind.PRODUCT;
    }

    static boolean belongs(RelNode node) {
        return isJoin(node) && pinned(node) == null;
    }

    private static boolean isInner(RelNode node) {
        return (node.kind() == Kind.PRODUCT || node.kind() == Kind.THETA_JOIN) && belongs(node);
    }

    private static @Nullable Reason pinned(RelNode join) {
        return !join.isVolatile() && join instanceof ConditionalJoinNode whole && join.kind() != Kind.THETA_JOIN
                ? Gates.cannotFail(whole.condition())
                : Gates.deterministic(join);
    }

    /** A reference does not hold its definition, so what is known of that is worked out on the way down. */
    private void noteWith(RelNode node) {
        if (node instanceof WithNode with && isSorted(with.definition())) {
            sortedWiths.add(with.name().folded());
        }
        if ((node instanceof WithNode || node instanceof RecursionNode)
                && scope.properties().isMeasured(((BinaryNode) node).left())) {
            scope.properties().expectedRows(node);
        }
    }

    private boolean isSorted(RelNode node) {
        return scope.properties().mayBeSorted(node, sortedWiths);
    }

    /** Speaks once of each stack of joins, and only where some size is known. */
    private void explain(RelNode node, Set<RelNode> explained) {
        noteWith(node);
        if (!isJoin(node) || explained.contains(node)) {
            return;
        }
        Region stack = new Region(node, CostBasedOrder::isJoin);
        stack.joins().forEach(join -> explained.add(join.node()));
        PropertyDeriver properties = scope.properties();
        if (stack.size() < 3 || !Lists.any(stack.inputs(), properties::isMeasured)) {
            return;
        }
        Reason closed = gate(node, stack);
        JoinSearch.Found found = closed == null ? JoinSearch.of(stack, properties) : null;
        if (closed != null || (found != null && found.isBetter())) {
            scope.trace()
                    .admits(
                            JOIN_008,
                            node,
                            () -> "the joins of " + stack.size() + " inputs were not ordered as one",
                            closed);
        }
    }

    private @Nullable Reason gate(RelNode top, Region stack) {
        if (scope.target().has(Planner.Skill.JOIN_ORDER)) {
            return leftTo(scope.target());
        }
        for (RelNode input : stack.inputs()) {
            if (!scope.properties().isMeasured(input)) {
                return () -> "no statistics give the size of " + Brief.of(unmeasured(input));
            }
        }
        for (WrittenJoin join : stack.joins()) {
            if (pinned(join.node()) != null) {
                return pinned(join.node());
            }
        }
        return isSorted(top) ? SORTED : JoinSearch.isTooLarge(stack) ? Budget.SPENT : null;
    }

    /** It does not look behind a barrier. */
    private RelNode unmeasured(RelNode node) {
        return node.children().stream()
                .filter(child ->
                        node.kind() != Kind.BARRIER && !scope.properties().isMeasured(child))
                .findFirst()
                .map(this::unmeasured)
                .orElse(node);
    }
}
