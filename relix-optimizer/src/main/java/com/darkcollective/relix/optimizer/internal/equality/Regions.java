package com.darkcollective.relix.optimizer.internal.equality;

import static com.darkcollective.relix.optimizer.OptimizationCode.EQ_001;

import com.darkcollective.relix.analysis.JoinSides;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.columns.ColumnMap;
import com.darkcollective.relix.analysis.columns.Subqueries;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.optimizer.internal.rewrite.Aliases;
import com.darkcollective.relix.optimizer.internal.rewrite.Trace;
import com.darkcollective.relix.optimizer.internal.rewrite.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Cuts a plan into regions, and derives the filters that each implies. A region is as far as one can go through
 * operators that only pair, drop, rename or group rows. Each of its conjuncts holds of every row that adds to its
 * result, so classes are built once for the whole of it, and a derived filter may stand anywhere in it.
 */
public final class Regions {
    public static final KindSet JOINS = KindSet.of(Kind.THETA_JOIN);

    private record Start(RelNode top, Set<Column> outer) {}

    /** {@code left = right}, in a filter or the condition of a join. */
    private record Equality(RelNode site, Column left, Column right) {}

    private final KnownFacts known;
    private final Trace trace;
    private final ColumnMap<EqualityClasses.Member> members;
    private final Aliases aliases = new Aliases();
    private final Deque<Start> unvisited = new ArrayDeque<>();
    private final IdentityHashMap<RelNode, List<Predicate>> derived = new IdentityHashMap<>(2);

    // Of the region being visited.
    private final List<Equality> equalities = new ArrayList<>();
    private final List<Fact> facts = new ArrayList<>();
    private Set<Column> outer = Set.of();
    private boolean hasJoin;

    private Regions(SchemaAnnotations schemas, KnownFacts known, Trace trace) {
        this.members = new ColumnMap<>(schemas.columns().count());
        this.known = known;
        this.trace = trace;
    }

    /** The filters to put directly above nodes of the plan. */
    public static IdentityHashMap<RelNode, List<Predicate>> derive(
            RelNode plan, SchemaAnnotations schemas, KnownFacts known, Trace trace) {
        Regions regions = new Regions(schemas, known, trace);
        regions.unvisited.add(new Start(plan, Set.of()));
        while (!regions.unvisited.isEmpty()) {
            regions.visit(regions.unvisited.remove());
        }
        return regions.derived;
    }

    private void visit(Start start) {
        equalities.clear();
        facts.clear();
        outer = start.outer();
        hasJoin = false;
        gather(start.top());
        if (hasJoin && !facts.isEmpty()) {
            propagate();
        }
    }

    private void gather(RelNode node) {
        if (node.containsAny(KindSet.SUBQUERIES)) {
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
                noteAliases((ComputingNode) node);
            }
            case SORT, DISTINCT -> {}
            default -> {
                if (!(node instanceof JoinNode) || node.kind() == Kind.DIVISION) {
                    node.children().forEach(this::start);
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

    private void gatherInputs(JoinNode join) {
        hasJoin |= join.kind() == Kind.THETA_JOIN;
        if (join.padsLeft()) {
            start(join.left());
        } else {
            gather(join.left());
        }
        if (join.kind() == Kind.LATERAL_JOIN) {
            startCorrelated(join.right());
        } else if (join.padsRight() || join.kind() == Kind.SEMI_JOIN || join.kind() == Kind.ANTI_JOIN) {
            start(join.right());
        } else {
            gather(join.right());
        }
    }

    private void start(RelNode top) {
        if (top.containsAny(JOINS)) {
            unvisited.add(new Start(top, outer));
        }
    }

    private void startCorrelated(RelNode top) {
        if (top.containsAny(JOINS)) {
            unvisited.add(new Start(top, top.freeColumns()));
        }
    }

    private void noteAliases(ComputingNode node) {
        for (int i = 0; i < node.columns().size(); i++) {
            if (node.expressions().get(i) instanceof AttributeOperand source
                    && !node.passesThrough(i)
                    && !outer.contains(source.column())) {
                aliases.add(node.columns().get(i), source.column());
            }
        }
    }

    private void read(Predicate predicate, RelNode site) {
        for (Predicate conjunct : Predicates.conjuncts(predicate)) {
            if (conjunct instanceof ComparisonPredicate comparison
                    && comparison.left() instanceof AttributeOperand left
                    && comparison.right() instanceof AttributeOperand right) {
                if (comparison.operator() == ComparisonOperator.EQUAL && canShareFacts(left.column(), right.column())) {
                    equalities.add(new Equality(site, left.column(), right.column()));
                }
            } else {
                Fact fact = Fact.of(conjunct);
                if (fact != null) {
                    facts.add(fact);
                }
            }
        }
    }

    private boolean canShareFacts(Column first, Column second) {
        return first.type().kind() == second.type().kind()
                && first.type().kind() != TypeKind.OTHER
                && first.type().label().equals(second.type().label())
                && !outer.contains(first)
                && !outer.contains(second);
    }

    private void propagate() {
        EqualityClasses classes = new EqualityClasses(members);
        for (Equality equality : equalities) {
            classes.equate(aliases.sourceOf(equality.left()), aliases.sourceOf(equality.right()));
        }
        boolean any = false;
        for (Fact fact : facts) {
            Column source = aliases.sourceOf(fact.column());
            if (classes.add(source, fact)) {
                any = true;
                if (fact.sameAs(Objects.requireNonNull(classes.factOf(source)))) {
                    known.add(source, fact);
                }
            }
        }
        for (int i = equalities.size() - 1; any && i >= 0; i--) {
            Equality equality = equalities.get(i);
            inform(equality.left(), equality.site(), classes);
            inform(equality.right(), equality.site(), classes);
        }
    }

    /** Gives a column the fact of its class, on the input of {@code site} that it comes from. */
    private void inform(Column column, RelNode site, EqualityClasses classes) {
        Column source = aliases.sourceOf(column);
        Fact fact = classes.factOf(source);
        if (fact == null || !known.add(source, fact)) {
            return;
        }
        Predicate filter = fact.about(column);
        RelNode input = site instanceof JoinNode join
                ? (JoinSides.of(join, outer).of(column) == JoinSides.Side.LEFT ? join.left() : join.right())
                : ((UnaryNode) site).input();
        derived.computeIfAbsent(input, unused -> new ArrayList<>(2)).add(filter);
        trace.fired(EQ_001, filter, () -> "derived " + Words.of(filter) + " from " + Words.of(fact.conjunct()));
    }
}
