package com.darkcollective.relix.optimizer.internal.equality;

import static com.darkcollective.relix.optimizer.OptimizationCode.EQ_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.EQ_002;

import com.darkcollective.relix.analysis.JoinSides;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.columns.ColumnMap;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import com.darkcollective.relix.optimizer.internal.traversal.Aliases;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a plan into regions, and derives the filters that each implies. A region is as far as one can go through
 * operators that only pair, drop, rename or group rows. Each of its conjuncts holds of every row that adds to its
 * result, so classes are built once for the whole of it, and a derived filter may stand anywhere in it.
 */
public final class Regions {
    private static final KindSet JOINS =
            KindSet.of(Kind.THETA_JOIN, Kind.LEFT_OUTER_JOIN, Kind.RIGHT_OUTER_JOIN, Kind.SEMI_JOIN, Kind.ANTI_JOIN);

    private static final KindSet JOINS_AND_PRODUCTS = KindSet.of(
            Kind.THETA_JOIN, Kind.LEFT_OUTER_JOIN, Kind.RIGHT_OUTER_JOIN, Kind.SEMI_JOIN, Kind.ANTI_JOIN, Kind.PRODUCT);

    private static final int FEW_FACTS = 16;

    /** The top of a region, and the facts that hold of every row of it that the join above can use. */
    private record Start(RelNode top, Set<Column> outer, List<Fact> offered) {}

    /** {@code kept = other}, in the condition of the join above a region. */
    private record Crossing(Column kept, Column other, Start region) {}

    /** {@code left = right}, in a filter or the condition of a join. */
    private record Equality(RelNode site, Column left, Column right) {}

    private final KnownFacts known;
    private final Trace trace;

    /** Why only single values are carried, which a planner knows for the same fact. Null if ranges and lists are too. */
    private final @Nullable Reason onlyValues;

    private final ColumnMap<EqualityClasses.Member> members;
    private final Aliases aliases = new Aliases();

    /** The columns whose computation may fail. An engine would run a filter on one beside the filters that guard it. */
    private Set<Column> failing = Set.of();

    private final Deque<Start> unvisited = new ArrayDeque<>(2);
    private final IdentityHashMap<RelNode, List<Predicate>> derived = new IdentityHashMap<>(2);

    // Of the region being visited.
    private final List<Equality> equalities = new ArrayList<>();
    private final List<Fact> facts = new ArrayList<>();
    private final List<Crossing> crossings = new ArrayList<>();
    private Set<Column> outer = Set.of();
    private boolean hasJoin;

    /** Whether a fact at or above the operator being visited may discard its rows. */
    private boolean discarding;

    /** Whether something impure runs on its rows before then. A row that loses its match is padded, or passes ▷, first. */
    private boolean exposed;

    private Regions(SchemaAnnotations schemas, KnownFacts known, Trace trace, @Nullable Reason onlyValues) {
        this.onlyValues = onlyValues;
        this.members = new ColumnMap<>(schemas.columns().count());
        this.known = known;
        this.trace = trace;
    }

    /** The filters to put directly above nodes of the plan. */
    public static IdentityHashMap<RelNode, List<Predicate>> derive(
            RelNode plan, SchemaAnnotations schemas, KnownFacts known, Trace trace, @Nullable Reason onlyValues) {
        Regions regions = new Regions(schemas, known, trace, onlyValues);
        regions.unvisited.add(new Start(plan, Set.of(), FixedList.of()));
        while (!regions.unvisited.isEmpty()) {
            regions.visit(regions.unvisited.remove());
        }
        return regions.derived;
    }

    /** A product can wait until it has become a join, unless by then its facts are out of sight in a barrier. */
    public static KindSet joinsIn(RelNode plan) {
        return plan.contains(Kind.BARRIER) ? JOINS_AND_PRODUCTS : JOINS;
    }

    private void visit(Start start) {
        if (start.offered().isEmpty() && !start.top().containsAny(joinsIn(start.top()))) {
            return;
        }
        equalities.clear();
        crossings.clear();
        facts.clear();
        outer = start.outer();
        hasJoin = false;
        discarding = !start.offered().isEmpty();
        exposed = false;
        gather(start.top());
        if (!hasJoin) {
            equalities.clear();
        }
        if (!start.offered().isEmpty() || (!facts.isEmpty() && (!crossings.isEmpty() || mayEquateAFact()))) {
            propagate(start);
        }
    }

    /** Filters are seldom on the columns that are joined, and then no classes need be built. */
    private boolean mayEquateAFact() {
        if (facts.size() > FEW_FACTS) {
            return !equalities.isEmpty();
        }
        for (int i = 0; i < facts.size(); i++) {
            Column source = aliases.sourceOf(facts.get(i).column());
            for (int j = 0; j < equalities.size(); j++) {
                Equality equality = equalities.get(j);
                if (aliases.sourceOf(equality.left()) == source || aliases.sourceOf(equality.right()) == source) {
                    return true;
                }
            }
        }
        return false;
    }

    private void gather(RelNode node) {
        discarding |= node instanceof SelectionNode || node instanceof JoinNode;
        exposed |= discarding && !node.isPure() && runsSomethingImpure(node);
        if (Subqueries.standIn(node)) {
            Subqueries.forEach(node, this::startCorrelated);
        }
        switch (node.kind()) {
            case SELECTION -> read(((SelectionNode) node).predicate(), node);
            case THETA_JOIN -> read(((ThetaJoinNode) node).condition(), node);
            case PROJECTION, RENAME, AGGREGATION -> {
                if (node instanceof AggregationNode grouping
                        && (grouping.isGlobal() || !grouping.groupingSets().isEmpty())) {
                    start(grouping.input());
                    return;
                }
                if (discarding) {
                    noteAliases((ComputingNode) node);
                }
            }
            case SORT, DISTINCT -> {}
            default -> {
                if (!(node instanceof JoinNode) || node.kind() == Kind.DIVISION) {
                    for (RelNode input : node.children()) {
                        start(input);
                    }
                    return;
                }
            }
        }
        if (node instanceof JoinNode join) {
            gatherInputs(join);
        } else {
            gather(((UnaryNode) node).input());
        }
    }

    private static boolean runsSomethingImpure(RelNode node) {
        return node.isVolatile() || node instanceof LateralJoinNode || !Lists.all(node.expressions(), Operand::isPure);
    }

    private void gatherInputs(JoinNode join) {
        boolean exposedHere = exposed;
        hasJoin |= join.kind() == Kind.THETA_JOIN || (join.kind() == Kind.PRODUCT && join.contains(Kind.BARRIER));
        if (join.padsLeft()) {
            startOptional(join, JoinSides.Side.LEFT);
        } else {
            gather(join.left());
        }
        exposed = exposedHere;
        if (join.kind() == Kind.LATERAL_JOIN) {
            startCorrelated(join.right());
        } else if (join.padsRight() || join.kind() == Kind.SEMI_JOIN || join.kind() == Kind.ANTI_JOIN) {
            startOptional(join, JoinSides.Side.RIGHT);
        } else {
            gather(join.right());
        }
    }

    /** Starts a region at the input whose rows matter only where they match. */
    private void startOptional(JoinNode join, JoinSides.Side side) {
        Start region = new Start(side == JoinSides.Side.LEFT ? join.left() : join.right(), outer, new ArrayList<>(0));
        unvisited.add(region);
        if (!trace.isOn(EQ_002) || exposed || join.kind() == Kind.FULL_OUTER_JOIN) {
            return;
        }
        JoinSides sides = JoinSides.of(join, outer);
        for (Predicate conjunct : Predicates.conjuncts(((ConditionalJoinNode) join).condition())) {
            Equality equality = equalityOf(conjunct, join);
            if (equality != null && sides.of(conjunct) == JoinSides.Side.BOTH) {
                boolean otherFirst = sides.of(equality.left()) == side;
                crossings.add(new Crossing(
                        otherFirst ? equality.right() : equality.left(),
                        otherFirst ? equality.left() : equality.right(),
                        region));
            }
        }
    }

    private void start(RelNode top) {
        if (top.containsAny(joinsIn(top))) {
            unvisited.add(new Start(top, outer, FixedList.of()));
        }
    }

    private void startCorrelated(RelNode top) {
        if (top.containsAny(joinsIn(top))) {
            unvisited.add(new Start(top, top.freeColumns(), FixedList.of()));
        }
    }

    private void noteAliases(ComputingNode node) {
        for (int i = 0; i < node.declaredColumns().size(); i++) {
            if (node.expressions().get(i) instanceof AttributeOperand source
                    && !node.passesThrough(i)
                    && !outer.contains(source.column())) {
                aliases.add(node.declaredColumns().get(i), source.column());
            } else if (node instanceof ProjectionNode projection
                    && node.expressions().get(i).mayFail()
                    && !readsEveryRow(projection)) {
                failing = failing.isEmpty() ? new HashSet<>() : failing;
                failing.add(node.declaredColumns().get(i));
            }
        }
    }

    private void read(Predicate predicate, RelNode site) {
        List<Predicate> conjuncts = Predicates.conjuncts(predicate);
        for (int i = 0; i < conjuncts.size(); i++) {
            Predicate conjunct = conjuncts.get(i);
            Equality equality = equalityOf(conjunct, site);
            Fact fact = equality == null ? Fact.of(conjunct) : null;
            if (equality != null) {
                equalities.add(equality);
            } else if (fact != null && (fact.form() == Fact.Form.VALUE || trace.isOn(EQ_002))) {
                facts.add(fact);
            }
        }
    }

    private @Nullable Equality equalityOf(Predicate conjunct, RelNode site) {
        return conjunct instanceof ComparisonPredicate comparison
                        && comparison.operator() == ComparisonOperator.EQUAL
                        && comparison.left() instanceof AttributeOperand left
                        && comparison.right() instanceof AttributeOperand right
                        && canShareFacts(left.column(), right.column())
                ? new Equality(site, left.column(), right.column())
                : null;
    }

    private boolean canShareFacts(Column first, Column second) {
        Type type = first.type();
        boolean alike = type.isOpaque()
                ? type.hasLeakproofComparison() && type.equals(second.type())
                : type.kind() == second.type().kind()
                        || (type.isInteger() && second.type().isInteger());
        return alike
                && first.type().collation().equals(second.type().collation())
                && !outer.contains(first)
                && !outer.contains(second);
    }

    private void propagate(Start start) {
        EqualityClasses classes = new EqualityClasses(members);
        equalities.forEach(
                equality -> classes.equate(aliases.sourceOf(equality.left()), aliases.sourceOf(equality.right())));
        crossings.forEach(crossing -> classes.member(aliases.sourceOf(crossing.kept())));
        start.offered().forEach(fact -> classes.member(aliases.sourceOf(fact.column())));
        facts.forEach(fact -> classes.add(aliases.sourceOf(fact.column()), fact));
        start.offered().forEach(fact -> classes.add(aliases.sourceOf(fact.column()), fact));
        for (Fact fact : facts) {
            Column source = aliases.sourceOf(fact.column());
            for (Fact best : classes.factsOf(source)) {
                if (best.sameAs(fact)) {
                    known.add(source, best);
                }
            }
        }
        start.offered().forEach(fact -> inform(fact.column(), start.top(), classes, true));
        for (int i = equalities.size() - 1; i >= 0; i--) {
            inform(equalities.get(i).left(), equalities.get(i).site(), classes, false);
            inform(equalities.get(i).right(), equalities.get(i).site(), classes, false);
        }
        for (Crossing crossing : crossings) {
            for (Fact fact : classes.factsOf(aliases.sourceOf(crossing.kept()))) {
                if (fact.suits(crossing.other())) {
                    crossing.region()
                            .offered()
                            .add(new Fact(crossing.other(), fact.form(), fact.about(crossing.other())));
                }
            }
        }
    }

    /** Whether a projection is over a whole table, so that nothing guards what it computes. */
    private static boolean readsEveryRow(ProjectionNode projection) {
        RelNode input = projection.input();
        while (input instanceof RenameNode rename) {
            input = rename.input();
        }
        return input instanceof RelationNode;
    }

    /** Gives a column the facts of its class: above {@code site} if they were offered, or else on the input of it that has the column. */
    private void inform(Column column, RelNode site, EqualityClasses classes, boolean offered) {
        Column source = aliases.sourceOf(column);
        if (failing.contains(source)) {
            return;
        }
        List<Fact> ofClass = classes.factsOf(source);
        for (int i = 0; i < ofClass.size(); i++) {
            Fact fact = ofClass.get(i);
            OptimizationCode code = fact.form() == Fact.Form.VALUE && !offered ? EQ_001 : EQ_002;
            if (trace.isOn(code) && fact.suits(column) && known.add(source, fact)) {
                Predicate filter = fact.about(column);
                if (onlyValues != null
                        && fact.form() != Fact.Form.VALUE
                        && !trace.admits(code, filter, () -> Brief.of(filter) + " was not derived", onlyValues)) {
                    continue;
                }
                derived.computeIfAbsent(offered ? site : inputWith(column, site), unused -> new ArrayList<>(2))
                        .add(filter);
                trace.fired(
                        code,
                        filter,
                        () -> "derived " + Brief.of(filter) + " from "
                                + (offered ? "the kept side of its join" : Brief.of(fact.conjunct())));
            }
        }
    }

    private RelNode inputWith(Column column, RelNode site) {
        if (site instanceof JoinNode join) {
            return JoinSides.of(join, outer).of(column) == JoinSides.Side.LEFT ? join.left() : join.right();
        }
        return ((UnaryNode) site).input();
    }
}
