package com.darkcollective.relix.optimizer.internal.pushdown;

import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_002;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_003;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_004;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_008;

import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.precondition.Leaks;
import com.darkcollective.relix.optimizer.internal.precondition.StoredColumns;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import com.darkcollective.relix.optimizer.internal.traversal.Aliases;
import com.darkcollective.relix.optimizer.internal.traversal.Pending;
import com.darkcollective.relix.optimizer.internal.traversal.ScopedRewrite;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Picks up the conjuncts of each σ (SEL-001), has each operator say which go on, and puts the others down (SEL-002). */
public final class FilterDescent extends ScopedRewrite {
    private static final KindSet FILTERS = KindSet.of(
            Kind.SELECTION,
            Kind.THETA_JOIN,
            Kind.LEFT_OUTER_JOIN,
            Kind.RIGHT_OUTER_JOIN,
            Kind.SEMI_JOIN,
            Kind.ANTI_JOIN);

    /** Far more than a query of ordinary depth needs, and a fraction of a second's work. */
    private static final long MOST_EFFORT = 2_000_000;

    final Trace trace;
    final Aliases aliases = new Aliases();

    /** How many security barriers enclose the present operator. */
    int barriers;

    private final Pending.Index index;
    private final Journeys journeys;
    private final RelNode plan;
    private @Nullable Set<Column> stored;

    /** Counts down, since what is met later on the way down runs earlier. */
    private int rank;

    /** How many more nodes copying and substitution may add, so that the plan stays within the limit on its size. */
    private long room;

    public FilterDescent(RelNode plan, SchemaAnnotations schemas, Journeys journeys, Trace trace) {
        super(FILTERS);
        this.index = new Pending.Index(schemas.columns().count());
        this.journeys = journeys;
        this.plan = plan;
        this.trace = trace;
        this.room = Limits.NODES * 3L / 4 - plan.size();
        journeys.startDescent();
    }

    @Override
    public RelNode rewrite(RelNode node) {
        return canMatch(node) ? descend(node, none()) : node;
    }

    /** The relation, filtered by the pending conjuncts. */
    RelNode descend(RelNode original, PendingFilters pending) {
        if (pending.isEmpty() && !canMatch(original)) {
            return original;
        }
        RelNode node = inSubqueries(original);
        return switch (node.kind()) {
            case SELECTION -> pickUp((SelectionNode) node, pending);
            case PROJECTION -> ProjectionRules.push((ComputingNode) node, SEL_003, pending, this);
            case RENAME -> ProjectionRules.push((ComputingNode) node, SEL_004, pending, this);
            case AGGREGATION -> GroupingRules.aggregation((AggregationNode) node, pending, this);
            case DISTINCT -> GroupingRules.distinct((DistinctNode) node, pending, this);
            case WINDOW -> GuardedRules.window((WindowNode) node, pending, this);
            case BARRIER -> GuardedRules.barrier((BarrierNode) node, pending, this);
            case SORT, WITH -> passAll(node, pending);
            case COMPOSITION, DIVISION, OUTER_UNION -> stop(node, pending);
            default -> {
                if (node instanceof JoinNode join) {
                    yield pending.isEmpty() && JoinRules.isSettled(join, this)
                            ? inChildren(join)
                            : new JoinRules(join, this).push(pending);
                }
                yield node instanceof SetOperationNode operation
                        ? SetOperationRules.push(operation, pending, this)
                        : stop(node, pending);
            }
        };
    }

    /** Takes room for more nodes, if there is enough. */
    boolean grow(int nodes) {
        if (nodes > 0 && nodes > room) {
            return false;
        }
        room -= nodes;
        return true;
    }

    /**
     * Pays for looking at conjuncts again. Where an operator must test each, n of them under n such operators would be
     * quadratic, so once the effort is spent they stay where they are.
     */
    boolean afford(int nodes) {
        journeys.effort += nodes;
        return nodes == 0 || journeys.effort <= MOST_EFFORT;
    }

    /** Whether an expression can be given hidden rows: it is leakproof, as is all that an engine could inline into it. */
    boolean isLeakproof(Operand expression) {
        if (Leaks.find(expression) != null) {
            return false;
        }
        if (outer().isEmpty()) {
            return true;
        }
        if (stored == null) {
            stored = StoredColumns.in(plan);
        }
        Set<Column> read = FreeColumns.of(expression);
        read.retainAll(outer());
        return stored.containsAll(read);
    }

    PendingFilters none() {
        return new PendingFilters(index);
    }

    private RelNode pickUp(SelectionNode selection, PendingFilters pending) {
        if (pending.isEmpty() && selection.input() instanceof RelationNode) {
            return selection;
        }
        List<Predicate> parts =
                trace.isOn(SEL_001) ? Predicates.conjuncts(selection.predicate()) : List.of(selection.predicate());
        Conjunct.Origin origin = new Conjunct.Origin(selection, parts.size());
        int first = reserveRanks(parts.size());
        for (int i = 0; i < parts.size(); i++) {
            carry(new Conjunct(parts.get(i), first + i, origin), pending);
        }
        return descend(selection.input(), pending);
    }

    /** The first of some consecutive ranks, all lower than any so far. */
    int reserveRanks(int count) {
        rank -= count;
        return rank;
    }

    void carry(Conjunct conjunct, PendingFilters pending) {
        pending.add(conjunct);
        FreeColumns.forEach(conjunct.predicate, column -> {
            if (!outer().contains(column)) {
                pending.reads(conjunct, column);
            }
        });
    }

    /** SEL-008: {@code σ p (τ R) ≡ τ (σ p R)}, and likewise for the body of a WITH. */
    private RelNode passAll(RelNode node, PendingFilters pending) {
        if (!trace.isOn(SEL_008)) {
            return stop(node, pending);
        }
        pending.passed(SEL_008, node, this);
        if (node instanceof WithNode with) {
            return with.withInputs(rewrite(with.definition()), descend(with.body(), pending));
        }
        return ((UnaryNode) node).withInput(descend(((UnaryNode) node).input(), pending));
    }

    /** Puts every pending conjunct down above the node. */
    RelNode stop(RelNode node, PendingFilters pending) {
        if (pending.isEmpty()) {
            return inChildren(node);
        }
        return putDown(takeAll(pending), inChildren(node));
    }

    /** Takes out every pending conjunct, and settles them. */
    List<Conjunct> takeAll(PendingFilters pending) {
        List<Conjunct> all = new ArrayList<>();
        pending.takeAll(all);
        settle(all);
        return all;
    }

    /** Makes conjuncts that were just taken out name the columns of this level, and sorts them as they run. */
    void settle(List<Conjunct> taken) {
        for (int i = 0; i < taken.size() && !aliases.isEmpty(); i++) {
            Conjunct conjunct = taken.get(i);
            if (conjunct.moved) {
                conjunct.predicate = aliases.in(conjunct.predicate);
            }
        }
        if (taken.size() > 1) {
            taken.sort(Conjunct.EVALUATION_ORDER);
        }
    }

    /** Settles the conjuncts that stay, with every impure one that runs after any of them. */
    void holdBack(List<Conjunct> staying, PendingFilters pending) {
        if (!staying.isEmpty()) {
            int earliest = Collections.min(staying, Conjunct.EVALUATION_ORDER).rank;
            pending.takeDelicate(conjunct -> conjunct.rank > earliest && !conjunct.predicate.isPure(), staying);
            settle(staying);
        }
    }

    /** Filters a relation by settled conjuncts. A σ from which nothing moved is reused. */
    RelNode putDown(List<Conjunct> conjuncts, RelNode input) {
        RelNode result = input;
        for (int start = 0, end; start < conjuncts.size(); start = end) {
            Conjunct first = conjuncts.get(start);
            boolean untouched = !first.moved;
            for (end = start + 1; end < conjuncts.size(); end++) {
                Conjunct next = conjuncts.get(end);
                Conjunct previous = conjuncts.get(end - 1);
                if (next.moved || previous.moved || next.origin != previous.origin) {
                    if (!trace.isOn(SEL_002)) {
                        break;
                    }
                    untouched = false;
                    merged(next, previous.predicate);
                }
            }
            result = untouched && first.origin != null && first.origin.conjuncts == end - start
                    ? first.origin.selection.withInput(result)
                    : new SelectionNode(conjunction(conjuncts.subList(start, end)), result, first.predicate.location());
        }
        return result;
    }

    Predicate conjunction(List<Conjunct> conjuncts) {
        conjuncts.forEach(journeys::placed);
        return conjuncts.size() == 1
                ? conjuncts.get(0).predicate
                : Predicates.and(Lists.map(conjuncts, conjunct -> conjunct.predicate));
    }

    /** Records that a rule moved a conjunct past, or into, an operator. */
    void moved(Conjunct conjunct, OptimizationCode code, RelNode operator) {
        conjunct.moved = true;
        Conjunct.Origin origin = conjunct.origin;
        if (origin != null && origin.conjuncts > 1 && !origin.split) {
            origin.split = true;
            trace.fired(
                    SEL_001,
                    origin.selection,
                    () -> "split " + Brief.of(origin.selection.predicate()) + " into " + origin.conjuncts
                            + " conjuncts");
        }
        if (isNews(conjunct, code)) {
            Predicate predicate = conjunct.first.predicate;
            Kind kind = operator.kind();
            trace.fired(code, predicate, () -> describe(code, Brief.of(predicate), Brief.of(kind)));
        }
    }

    private void merged(Conjunct conjunct, Predicate earlier) {
        if (isNews(conjunct, SEL_002)) {
            Predicate predicate = conjunct.predicate;
            trace.fired(SEL_002, predicate, () -> "put " + Brief.of(predicate) + " in one σ with " + Brief.of(earlier));
        }
    }

    @SuppressWarnings("EnumOrdinal") // Never stored or shown.
    private boolean isNews(Conjunct conjunct, OptimizationCode code) {
        Conjunct first = conjunct.first;
        long before = first.codes == 0 ? journeys.codesOf(first.predicate) : first.codes;
        first.codes = before | (1L << code.ordinal());
        return first.codes != before;
    }

    private static String describe(OptimizationCode code, String conjunct, String operator) {
        return switch (code) {
            case SEL_005 -> "moved " + conjunct + " into an input of " + operator;
            case SEL_006, SEL_009 -> "copied " + conjunct + " into both branches of " + operator;
            case JOIN_001 -> "made " + conjunct + " a join condition";
            case JOIN_002 -> "moved " + conjunct + " from the condition of " + operator + " into an input";
            default -> "moved " + conjunct + " below " + operator;
        };
    }
}
