package com.darkcollective.relix.optimizer.internal.materialize;

import com.darkcollective.relix.analysis.BoundPlan;
import com.darkcollective.relix.analysis.typing.Decomposition;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.internal.Interruption;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.driver.Explainer;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * VIEW-001 and VIEW-002: answers each block of a query, from the top down, from the cheapest materialized view that can. It does
 * not enter a barrier.
 */
public final class ViewRewriter {
    private static final int MOST_EXPLAINED = 20;

    /** The search for lossless joins is quadratic in the inputs of a block. */
    private static final int MOST_INPUTS = 64;

    private final ViewIndex index;
    private final RuleScope scope;
    private final ViewCosts costs;
    private final Set<RelNode> tried = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<MaterializedView> used = new HashSet<>();

    /** Null unless the views that are not used are to be explained. */
    private final @Nullable Map<MaterializedView, Explainer.Finding> declined;

    public ViewRewriter(ViewIndex index, RuleScope scope, boolean explains) {
        this.index = index;
        this.scope = scope;
        this.costs = new ViewCosts(scope);
        this.declined = explains ? new LinkedHashMap<>() : null;
    }

    public RelNode apply(RelNode plan) {
        RelNode answered = rewrite(plan, null);
        if (declined != null) {
            declineAll(plan, node -> node.kind() == Kind.BARRIER, "it would bypass a barrier or a row filter");
            declineAll(
                    plan,
                    RelationNode.class::isInstance,
                    "the query is volatile there, or does more than join, filter and group");
        }
        return answered;
    }

    /** Why each of the nearest views was not used. */
    public List<Explainer.Finding> findings() {
        return declined == null
                ? List.of()
                : declined.entrySet().stream()
                        .filter(each -> !used.contains(each.getKey()))
                        .map(Map.Entry::getValue)
                        .limit(MOST_EXPLAINED)
                        .toList();
    }

    /** @param read the columns of the node that are read above it, or null if its whole heading counts */
    private RelNode rewrite(RelNode node, @Nullable Set<Column> read) {
        Interruption.check();
        if (node instanceof BarrierNode || !node.contains(Kind.RELATION)) {
            return node;
        }
        Demand demand = node.isVolatile() || tried.contains(node) ? null : demand(node, read);
        Substitute best = demand == null ? null : cheapest(demand);
        if (best != null) {
            used.add(best.view);
            scope.trace()
                    .fired(
                            best.rollsUp() ? OptimizationCode.VIEW_002 : OptimizationCode.VIEW_001,
                            node,
                            () -> (best.rollsUp() ? "rolled up" : "read") + " the materialized view "
                                    + best.scan().name() + " in place of "
                                    + String.join(", ", Lists.map(best.replaced, input -> Brief.of(input.node()))));
            // What is joined to the view, and the subqueries, may have views of their own.
            markTried(best.plan(), best);
        }
        RelNode result = best == null ? node : best.plan();
        Set<Column> below = readBelow(result, read);
        return Subqueries.rewrite(
                result.mapChildren(child -> rewrite(child, below)), subquery -> rewrite(subquery, null));
    }

    private void markTried(RelNode node, Substitute substitute) {
        if (!Lists.any(substitute.joined, input -> input.node() == node)) {
            tried.add(node);
            node.children().forEach(child -> markTried(child, substitute));
        }
    }

    /** Identities are unique, so one set serves all that is below the operator that begins it. */
    private static @Nullable Set<Column> readBelow(RelNode node, @Nullable Set<Column> read) {
        Set<Column> below = switch (node.kind()) {
            case PROJECTION, AGGREGATION, RENAME -> new HashSet<>();
            case SORT, LIMIT, LIMIT_WITH_TIES, DISTINCT_ON, SELECTION, WINDOW -> read;
            default -> node instanceof ConditionalJoinNode || node instanceof ProductNode ? read : null;
        };
        if (below != null) {
            node.expressions().forEach(expression -> below.addAll(expression.freeColumns()));
        }
        return below;
    }

    private @Nullable Demand demand(RelNode node, @Nullable Set<Column> read) {
        AggregationNode groups = MaterializedView.grouping(node);
        if (groups == null
                ? !(node instanceof RelationNode || Block.takesIn(node, scope.properties()))
                : Subqueries.standIn(groups)) {
            return null;
        }
        List<Column> heading = node.heading().stream()
                .filter(column -> groups != null || read == null || read.contains(column))
                .toList();
        Block block = groups == null
                ? Block.of(node, Lists.map(heading, Decomposition::read), scope.properties(), tried)
                : Block.of(groups.input(), groups.expressions(), scope.properties(), tried);
        if (block == null
                || block.inputs().size() > MOST_INPUTS
                || Lists.all(
                        block.inputs(), input -> index.readersOf(input.name()).isEmpty())) {
            return null;
        }
        LosslessJoins joins = new LosslessJoins(scope.symbols());
        return new Demand(node, groups, heading, joins.without(joins.normalized(block), input -> true, true));
    }

    private @Nullable Substitute cheapest(Demand demand) {
        Substitute best = null;
        double least = Double.POSITIVE_INFINITY;
        double[] rows = costs.rowsOfInputs(demand);
        for (RelationName table : demand.scans.keySet()) {
            for (MaterializedView view : index.anchoredAt(table)) {
                if (view.size >= least) {
                    break;
                }
                Substitute found = demand.mayBeMetBy(view) && costs.atLeast(view, demand, rows) < least
                        ? new Match(view, demand, scope).substitute()
                        : null;
                if (found != null && costs.of(found) < least && gate(found, demand) == null) {
                    best = found;
                    least = costs.of(found);
                }
            }
        }
        if (declined != null) {
            explain(demand, best);
        }
        return best;
    }

    private @Nullable Reason gate(Substitute substitute, Demand demand) {
        return scope.trace().isOn(substitute.rollsUp() ? OptimizationCode.VIEW_002 : OptimizationCode.VIEW_001)
                ? costs.gate(substitute, demand)
                : () -> "the rule is switched off";
    }

    private void explain(Demand demand, @Nullable Substitute best) {
        List<MaterializedView> near = demand.scans.keySet().stream()
                .flatMap(table -> index.readersOf(table).stream())
                .distinct()
                .sorted(Comparator.comparing(view -> !demand.mayBeMetBy(view)))
                .limit(MOST_EXPLAINED + 1)
                .toList();
        // Columns that are made for a plan that is thrown away must not change the one that is kept.
        RuleScope aside = new RuleScope(
                scope.symbols(),
                BoundPlan.of(demand.root).annotations(),
                scope.target(),
                scope.trace(),
                scope.budget());
        for (MaterializedView view : near) {
            Match match = new Match(view, demand, aside);
            Substitute found = view.refusal == null ? match.substitute() : null;
            Reason reason = found == null ? match.reason() : gate(found, demand);
            Reason outdone = best == null
                    ? match.reason()
                    : Reason.cost(() -> best.scan().name() + " is no dearer");
            decline(view, demand.root, Objects.requireNonNullElse(reason, outdone));
        }
    }

    private void declineAll(RelNode plan, java.util.function.Predicate<RelNode> within, String reason) {
        for (RelNode part : Trees.operators(plan)) {
            for (RelNode node : within.test(part) ? Trees.operators(part) : List.<RelNode>of()) {
                if (node instanceof RelationNode scan) {
                    boolean dropped = tried.contains(scan) && new Block.Input(scan, List.of()).scan() != null;
                    index.readersOf(dropped ? null : scan.table().name())
                            .forEach(view -> decline(view, scan, () -> reason));
                }
            }
        }
    }

    private void decline(MaterializedView view, RelNode place, Reason reason) {
        Objects.requireNonNull(declined)
                .putIfAbsent(
                        view,
                        new Explainer.Finding(
                                view.grouped ? OptimizationCode.VIEW_002 : OptimizationCode.VIEW_001,
                                "the materialized view " + view.table.name() + " is not used",
                                Objects.requireNonNullElse(view.refusal, reason.text()),
                                view.refusal == null && reason instanceof Reason.Cost,
                                place.location()));
    }
}
