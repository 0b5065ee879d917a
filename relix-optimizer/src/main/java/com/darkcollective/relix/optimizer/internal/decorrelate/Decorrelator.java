package com.darkcollective.relix.optimizer.internal.decorrelate;

import static com.darkcollective.relix.optimizer.OptimizationCode.LATERAL_002;
import static com.darkcollective.relix.optimizer.OptimizationCode.SUB_003;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.optimizer.internal.driver.Probe;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import com.darkcollective.relix.optimizer.internal.precondition.Payoff;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import com.darkcollective.relix.optimizer.internal.traversal.ScopedRewrite;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks a plan bottom-up, so that a subquery's own subqueries have become joins before it is tried. */
public final class Decorrelator extends ScopedRewrite {
    public static final KindSet CORRELATING =
            KindSet.of(Kind.EXISTS, Kind.QUANTIFIED, Kind.SCALAR_SUBQUERY, Kind.LATERAL_JOIN);

    static final Reason LOSES_ORDER = () -> "a join would lose the order of its rows";

    final RuleScope scope;
    final Trace trace;
    private final Set<String> sortedWiths = new HashSet<>();

    final UnnestingCosts costs;

    /** The operator being unnested, as the plan has it. */
    RelNode holder;

    public Decorrelator(RelNode plan, RuleScope scope) {
        super(CORRELATING);
        this.costs = new UnnestingCosts(plan, scope);
        this.holder = plan;
        this.scope = scope;
        this.trace = scope.trace();
    }

    public static Probe probe(RelNode plan, RuleScope scope) {
        Decorrelator decorrelator = new Decorrelator(plan, scope);
        return (node, outer) -> decorrelator.within(outer, () -> {
            decorrelator.enter(node);
            // A subquery that was left to the target may since have become part of a join's condition.
            decorrelator.unnest(
                    node instanceof ThetaJoinNode join && scope.target() != Planner.NONE ? asFilter(join) : node, node);
        });
    }

    static RelNode asFilter(ThetaJoinNode join) {
        return new SelectionNode(
                join.condition(), new ProductNode(join.left(), join.right(), join.location()), join.location());
    }

    /** The columns that a relation reads from the operator that holds it, and not from further out. */
    Set<Column> correlation(RelNode relation) {
        if (outer().isEmpty()) {
            return relation.freeColumns();
        }
        Set<Column> read = new HashSet<>(relation.freeColumns());
        read.removeIf(outer()::contains);
        return read;
    }

    @Override
    public RelNode rewrite(RelNode original) {
        if (!canMatch(original)) {
            return original;
        }
        enter(original);
        // An engine tests a row that changed under its lock against the subqueries anew, but against no new partner of
        // a join.
        return original.kind() == Kind.LOCK ? original : unnest(inSubqueries(inChildren(original)), original);
    }

    private void enter(RelNode node) {
        if (node instanceof WithNode with && unsorted(with.definition()) != null) {
            sortedWiths.add(with.name().folded());
        }
    }

    private RelNode unnest(RelNode node, RelNode original) {
        holder = original;
        if (node instanceof SelectionNode filter) {
            return filter(filter);
        }
        if (node instanceof ProjectionNode projection
                && Lists.any(node.expressions(), value -> value.contains(Kind.SCALAR_SUBQUERY))) {
            return withAggregatesJoined(projection, unsorted(projection.input()));
        }
        return node instanceof LateralJoinNode lateral ? lateral(lateral) : node;
    }

    /** The conjuncts keep their order, each becoming a join or staying a filter. */
    private RelNode filter(SelectionNode filter) {
        if (!filter.predicate().containsAny(KindSet.SUBQUERIES)) {
            return filter;
        }
        Reason sorted = unsorted(filter.input());
        RelNode plan = filter.input();
        List<Predicate> waiting = new ArrayList<>();
        boolean changed = false;
        for (Predicate conjunct : Predicates.conjuncts(filter.predicate())) {
            if (conjunct.containsAny(KindSet.SUBQUERIES)) {
                RelNode input = filtered(waiting, plan, filter);
                RelNode semi = SemiJoins.of(conjunct, input, sorted, this);
                RelNode alone = new SelectionNode(conjunct, input, filter.location());
                RelNode joined = semi != null ? semi : withAggregatesJoined((UnaryNode) alone, sorted);
                if (joined != alone) {
                    plan = joined;
                    waiting.clear();
                    changed = true;
                    continue;
                }
            }
            waiting.add(conjunct);
        }
        return changed ? filtered(waiting, plan, filter) : filter;
    }

    private static RelNode filtered(List<Predicate> conjuncts, RelNode input, SelectionNode model) {
        return conjuncts.isEmpty() ? input : new SelectionNode(Predicates.and(conjuncts), input, model.location());
    }

    private RelNode withAggregatesJoined(UnaryNode node, @Nullable Reason sorted) {
        if (!trace.isOn(SUB_003)) {
            return node;
        }
        ScalarAggregates aggregates = new ScalarAggregates(node.input(), sorted, this);
        RelNode replaced = ((UnaryNode) node.mapExpressions(aggregates::replaceIn)).withInput(aggregates.joined());
        return (replaced == node || node instanceof ProjectionNode)
                ? replaced
                : ProjectionNode.keeping(node.heading(), replaced);
    }

    private @Nullable Reason unsorted(RelNode relation) {
        return scope.properties().mayBeSorted(relation, sortedWiths) ? LOSES_ORDER : null;
    }

    /** LATERAL-002. An outer lateral gives ⟕. */
    private RelNode lateral(LateralJoinNode lateral) {
        Set<Column> correlated = correlation(lateral.right());
        if (!trace.isOn(LATERAL_002) || correlated.isEmpty() || lateral.right() instanceof RelationFunctionCall) {
            return lateral;
        }
        Reason closed = Reason.either(Gates.pure(lateral.right()), unsorted(lateral));
        PulledUp pulled = closed == null ? PulledUp.of(lateral.right(), correlated, false) : null;
        if (closed == null) {
            closed = pulled == null
                    ? PulledUp.stuck(lateral.right(), correlated)
                    : Reason.either(
                            Payoff.lateralAsJoin(scope.target()), scope.budget().listHeading(lateral));
        }
        if (!trace.admits(LATERAL_002, lateral, () -> UncorrelatedLateral.stayed(lateral), closed) || pulled == null) {
            return lateral;
        }
        Predicate condition = Predicates.and(pulled.conditions());
        trace.fired(LATERAL_002, lateral, () -> "turned a LATERAL into a join on " + Brief.of(condition));
        RelNode join = ConditionalJoinNode.of(
                lateral.isOuter() ? Kind.LEFT_OUTER_JOIN : Kind.THETA_JOIN,
                lateral.left(),
                condition,
                pulled.relation(),
                lateral.location());
        return pulled.relation().heading().size() == lateral.right().heading().size()
                ? join
                : ProjectionNode.keeping(lateral.heading(), join);
    }
}
