package com.darkcollective.relix.optimizer.internal.decorrelate;

import static com.darkcollective.relix.optimizer.OptimizationCode.SUB_004;
import static com.darkcollective.relix.optimizer.OptimizationCode.SUB_005;
import static com.darkcollective.relix.optimizer.OptimizationCode.SUB_006;

import com.darkcollective.relix.analysis.JoinSides;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.InputFact;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.driver.Probe;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.precondition.Payoff;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import com.darkcollective.relix.optimizer.internal.traversal.ScopedRewrite;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Unnests, bottom-up, what the {@link Decorrelator} has left: any subquery or lateral, by a {@link DependentJoin}. */
public final class Unnester extends ScopedRewrite {
    /** A subquery that reads only rows from further out than its holder's is unnested a round after those. */
    private static final int ROUNDS = 8;

    final RuleScope scope;
    final UnnestingCosts costs;

    /** The operator being unnested, as the plan has it. */
    RelNode holder;

    private final RelNode plan;
    private final Set<String> sortedWiths = new HashSet<>();
    private final Set<String> recursions = new HashSet<>();
    private @Nullable Consumers consumers;

    private Unnester(RelNode plan, RuleScope scope) {
        super(Decorrelator.CORRELATING);
        this.plan = plan;
        this.holder = plan;
        this.scope = scope;
        this.costs = new UnnestingCosts(plan, scope);
        scope.budget().allowGrowthOf(plan);
    }

    public static RelNode apply(RelNode plan, RuleScope scope) {
        RelNode current = plan;
        for (int round = 0; round < ROUNDS && Payoff.unnesting(scope.target()) == null; round++) {
            RelNode before = current;
            current = DeepStack.over(before, () -> new Unnester(before, scope).rewrite(before));
            if (current == before) {
                break;
            }
        }
        return current;
    }

    public static Probe probe(RelNode plan, RuleScope scope) {
        Unnester unnester = new Unnester(plan, scope);
        return (node, outer) -> unnester.within(outer, () -> {
            unnester.enter(node);
            unnester.unnest(node, node);
        });
    }

    @Override
    public RelNode rewrite(RelNode original) {
        if (!canMatch(original) || original.kind() == Kind.LOCK) {
            return original;
        }
        enter(original);
        RelNode node = inSubqueries(inChildren(original));
        if (original instanceof RecursionNode recursion) {
            recursions.remove(recursion.name().folded());
        }
        return unnest(node, original);
    }

    private void enter(RelNode node) {
        if (node instanceof WithNode with && with.definition().contains(Kind.SORT) && isSorted(with.definition())) {
            sortedWiths.add(with.name().folded());
        } else if (node instanceof RecursionNode recursion) {
            recursions.add(recursion.name().folded());
        }
    }

    private RelNode unnest(RelNode node, RelNode original) {
        holder = original;
        if (node instanceof LateralJoinNode lateral) {
            return Laterals.unnest(lateral, this);
        }
        if (!Subqueries.standIn(node)) {
            return node;
        }
        return switch (node.kind()) {
            case SELECTION -> filter((SelectionNode) node);
            case THETA_JOIN -> {
                RelNode filter = Decorrelator.asFilter((ThetaJoinNode) node);
                RelNode unnested = filter((SelectionNode) filter);
                yield unnested == filter ? node : unnested;
            }
            case LEFT_OUTER_JOIN, RIGHT_OUTER_JOIN, FULL_OUTER_JOIN, SEMI_JOIN, ANTI_JOIN ->
                condition((ConditionalJoinNode) node);
            case PROJECTION, AGGREGATION, WINDOW, DISTINCT_ON, PROJECT_SET -> values((UnaryNode) node);
            // A limit with ties must stand right on its τ.
            case SORT -> plan.contains(Kind.LIMIT_WITH_TIES) ? node : values((UnaryNode) node);
            default -> node;
        };
    }

    private RelNode values(UnaryNode node) {
        SubqueryValues values = new SubqueryValues(node.input(), orderOf(node, node.input()), any -> true, this);
        SubqueryValues.Place place = new SubqueryValues.Place(
                1, node instanceof ProjectionNode && use().need() == Consumers.Need.EVERY_VALUE, false);
        UnaryNode replaced = (UnaryNode) node.mapExpressions(value -> values.replaceIn(value, place));
        if (replaced == node) {
            return node;
        }
        RelNode joined = replaced.withInput(values.joined());
        return RelOperator.onLeft(node, InputFact.KEEPS_COLUMNS)
                ? ProjectionNode.keeping(node.heading(), joined)
                : joined;
    }

    /** The conjuncts keep their order, but that plain ones go first, where they narrow the outer keys. */
    private RelNode filter(SelectionNode filter) {
        List<Predicate> first = new ArrayList<>();
        List<Predicate> rest = new ArrayList<>();
        for (Predicate conjunct : Predicates.conjuncts(filter.predicate())) {
            boolean plain = conjunct.isPure()
                    && !conjunct.containsAny(KindSet.SUBQUERIES)
                    && !filter.predicate().isVolatile();
            (plain ? first : rest).add(conjunct);
        }
        Reason sorted = orderOf(filter, filter.input());
        RelNode rows = Terms.filter(first, filter.input());
        List<Predicate> waiting = new ArrayList<>();
        boolean changed = false;
        for (Predicate conjunct : rest) {
            RelNode input = waiting.size() > 64 ? rows : Terms.filter(waiting, rows);
            RelNode joined = waiting.size() > 64 ? null : conjunct(conjunct, input, sorted, rest.size() == 1);
            if (joined == null) {
                waiting.add(conjunct);
            } else {
                rows = joined;
                waiting.clear();
                changed = true;
            }
        }
        return changed ? Terms.filter(waiting, rows) : filter;
    }

    private @Nullable RelNode conjunct(Predicate conjunct, RelNode input, @Nullable Reason sorted, boolean alone) {
        Predicate test = SemiJoins.test(conjunct);
        if (test instanceof Subquery subquery
                && !Lists.any(test.operands(), part -> part.containsAny(KindSet.SUBQUERIES))) {
            return isLiftable(subquery.relation(), true)
                    ? null
                    : attempt(
                            SUB_006,
                            conjunct,
                            "a join to its rows for each outer key",
                            () -> semiJoin(conjunct, input, sorted));
        }
        SubqueryValues values = new SubqueryValues(input, sorted, any -> true, this);
        boolean needed = alone && use().need() != Consumers.Need.SOME_ROWS;
        Operand replaced = values.replaceIn(conjunct, new SubqueryValues.Place(1, needed, true));
        return replaced == conjunct
                ? null
                : ProjectionNode.keeping(
                        input.heading(), Terms.filter(List.of(Predicates.of(replaced)), values.joined()));
    }

    /** Whether it is for SUB-001, SUB-002 or LATERAL-002, which need no keys. */
    boolean isLiftable(RelNode relation, boolean existential) {
        return PulledUp.of(relation, Set.copyOf(correlation(relation)), existential) != null;
    }

    private RelNode semiJoin(Predicate conjunct, RelNode input, @Nullable Reason sorted) {
        Predicate test = SemiJoins.test(conjunct);
        RelNode relation = ((Subquery) test).relation();
        Stuck.unlessOpen(Reason.either(sorted, PulledUp.gate(test)));
        DependentJoin join = new DependentJoin(input, relation, false, this);
        RelNode joined = join.join(
                SemiJoins.isAnti(conjunct) ? Kind.ANTI_JOIN : Kind.SEMI_JOIN,
                input,
                join.push(relation),
                test instanceof QuantifiedPredicate quantified
                        ? List.of(SemiJoins.comparison(quantified, input, scope.properties()))
                        : List.of());
        Stuck.unlessOpen(costs.ofKeyed(holder, relation, join.equated, 1));
        return joined;
    }

    /** A subquery that reads one input is joined to it. One that reads both first takes the keys of one to the other. */
    private RelNode condition(ConditionalJoinNode join) {
        JoinSides sides = sides(join);
        SubqueryValues.Place place = new SubqueryValues.Place(0, false, true);
        SubqueryValues left = new SubqueryValues(
                join.left(), orderOf(join, join.left()), subquery -> sides.of(subquery) == JoinSides.Side.LEFT, this);
        SubqueryValues right =
                new SubqueryValues(join.right(), null, subquery -> sides.of(subquery) == JoinSides.Side.RIGHT, this);
        Predicate condition = Predicates.of(right.replaceIn(left.replaceIn(join.condition(), place), place));
        RelNode unnested = condition == join.condition()
                ? acrossSides(join)
                : ConditionalJoinNode.of(join.kind(), left.joined(), condition, right.joined(), join.location());
        return unnested == join ? join : ProjectionNode.keeping(join.heading(), unnested);
    }

    /** {@code A ⟕ p B ≡ A ⟕ σ p (D × B)} on the keys, where p is then a filter like any other. */
    private RelNode acrossSides(ConditionalJoinNode join) {
        JoinSides sides = sides(join);
        Operand subquery = Trees.nodes(join.condition()).stream()
                .filter(Subquery.class::isInstance)
                .map(Operand.class::cast)
                .findFirst()
                .orElseThrow();
        if (sides.of(subquery) != JoinSides.Side.BOTH) {
            return join;
        }
        boolean mirrored = join.padsLeft();
        RelNode kept = mirrored ? join.right() : join.left();
        RelNode matches = new SelectionNode(join.condition(), mirrored ? join.left() : join.right(), join.location());
        OptimizationCode code = subquery instanceof ScalarSubquery ? SUB_005 : SUB_004;
        RelNode joined = attempt(code, subquery, "a join, by taking the keys of one input to the other", () -> {
            if (join.kind() == Kind.FULL_OUTER_JOIN) {
                throw new Stuck(() -> "it reads both inputs of a full join");
            }
            Stuck.unlessOpen(Reason.either(orderOf(join, kept), costs.ofDomain(holder)));
            DependentJoin dependent = new DependentJoin(kept, matches, false, this);
            return dependent.join(
                    mirrored ? Kind.LEFT_OUTER_JOIN : join.kind(), kept, dependent.push(matches), List.of());
        });
        return joined == null ? join : joined;
    }

    /** What a rewrite gives, or null if its rule is off or one of its gates is closed. */
    <T> @Nullable T attempt(OptimizationCode code, AstNode subject, String into, Supplier<T> rewrite) {
        if (!scope.trace().isOn(code)) {
            return null;
        }
        T result = null;
        Reason closed = Payoff.unnesting(scope.target());
        try {
            result = closed == null ? rewrite.get() : null;
        } catch (Stuck stuck) {
            closed = stuck.reason;
        }
        Reason reason = closed;
        Supplier<String> name = () -> subject instanceof LateralJoinNode lateral
                ? "LATERAL " + Brief.of(lateral.right())
                : Brief.of((Operand) subject);
        String stayed = subject instanceof LateralJoinNode ? " stayed lateral" : " stayed a subquery";
        if (!scope.trace()
                .admits(code, subject, () -> isExplained(code, subject, reason) ? null : name.get() + stayed, closed)) {
            return null;
        }
        scope.trace().fired(code, subject, () -> "turned " + name.get() + " into " + into);
        return result;
    }

    /** Whether a rule that needs no keys has given the same reason. */
    private boolean isExplained(OptimizationCode code, AstNode subject, @Nullable Reason closed) {
        boolean sorted = closed == Decorrelator.LOSES_ORDER;
        if (subject instanceof ScalarSubquery scalar) {
            return (holder instanceof SelectionNode
                            || holder instanceof ProjectionNode
                            || holder instanceof ThetaJoinNode)
                    && KeyedGroups.hasOneRow(scalar.relation())
                    && (sorted
                            || !subject.isPure()
                            || costs.looksUp(holder)
                            || Payoff.unnesting(scope.target()) != null);
        }
        return code != SUB_004
                && (sorted || !(subject instanceof LateralJoinNode lateral ? lateral.right() : subject).isPure());
    }

    /** Why the order of an input of the holder must be kept, if it must. */
    @Nullable
    Reason orderOf(RelNode node, RelNode input) {
        return isSorted(input)
                        && Consumers.order(node, input, use().order()) != Consumers.Order.IGNORED
                        && !scope.properties().hasAtMostOneRow(input)
                ? Decorrelator.LOSES_ORDER
                : null;
    }

    Consumers.Use use() {
        consumers = consumers == null ? new Consumers(plan) : consumers;
        return consumers.of(holder);
    }

    boolean isSorted(RelNode relation) {
        return scope.properties().mayBeSorted(relation, sortedWiths);
    }

    boolean readsWorkingTable(RelNode relation) {
        return !recursions.isEmpty()
                && Lists.any(
                        Trees.operators(relation),
                        node -> node instanceof WithReferenceNode read
                                && recursions.contains(read.name().folded()));
    }

    /** The columns that a relation reads from the operator that holds it, and not from further out. */
    List<Column> correlation(RelNode relation) {
        return correlation(relation.freeColumns());
    }

    List<Column> correlation(Set<Column> read) {
        return Lists.filter(List.copyOf(read), column -> !outer().contains(column));
    }

    Column column(String name, Type type) {
        return scope.columns().create(null, Name.of(name), type);
    }
}
