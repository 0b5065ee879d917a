package com.darkcollective.relix.optimizer.internal.pushdown;

import static com.darkcollective.relix.optimizer.OptimizationCode.INLINE_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_002;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_003;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_004;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_005;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_008;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_009;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.DistinctOnNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.ProjectSetNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.driver.Budget;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import com.darkcollective.relix.optimizer.internal.precondition.StoredColumns;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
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
public sealed class FilterDescent extends ScopedRewrite permits FilterProbe {
    private static final KindSet FILTERS = KindSet.of(
            Kind.SELECTION,
            Kind.THETA_JOIN,
            Kind.LEFT_OUTER_JOIN,
            Kind.RIGHT_OUTER_JOIN,
            Kind.SEMI_JOIN,
            Kind.ANTI_JOIN);

    final Trace trace;
    final Budget budget;
    final Planner target;
    final Aliases aliases = new Aliases();

    /** How many security barriers enclose the present operator. */
    int barriers;

    private final Pending.Index index;
    private final MoveLog log;
    private final RelNode plan;
    private @Nullable Set<Column> stored;

    /** Counts down, since what is met later on the way down runs earlier. */
    private int rank;

    public FilterDescent(RelNode plan, RuleScope scope, MoveLog log) {
        super(FILTERS);
        this.index = new Pending.Index(scope.columns().count());
        this.plan = plan;
        this.log = log;
        this.trace = scope.trace();
        this.budget = scope.budget();
        this.target = scope.target();
        budget.allowGrowthOf(plan);
        log.startDescent();
    }

    @Override
    public RelNode rewrite(RelNode node) {
        return canMatch(node) ? descend(node, none()) : node;
    }

    /** The relation, filtered by the pending conjuncts. */
    RelNode descend(RelNode node, PendingFilters pending) {
        return pending.isEmpty() && !canMatch(node) ? node : through(inSubqueries(node), pending);
    }

    final RelNode through(RelNode node, PendingFilters pending) {
        return switch (RelOperator.of(node)) {
            case SELECTION -> pickUp((SelectionNode) node, pending);
            case PROJECTION -> ProjectionRules.push((ComputingNode) node, SEL_003, pending, this);
            case RENAME -> ProjectionRules.push((ComputingNode) node, SEL_004, pending, this);
            case AGGREGATION -> GroupingRules.aggregation((AggregationNode) node, pending, this);
            case DISTINCT -> GroupingRules.distinct((DistinctNode) node, pending, this);
            case WINDOW -> GuardedRules.window((WindowNode) node, pending, this);
            case BARRIER -> GuardedRules.barrier((BarrierNode) node, pending, this);
            case SORT, WITH -> passAll(node, pending);
            case PRODUCT,
                    THETA_JOIN,
                    LEFT_OUTER_JOIN,
                    RIGHT_OUTER_JOIN,
                    FULL_OUTER_JOIN,
                    SEMI_JOIN,
                    ANTI_JOIN,
                    LATERAL_JOIN,
                    NATURAL_JOIN ->
                pending.isEmpty() && JoinRules.isSettled((JoinNode) node, this)
                        ? inChildren(node)
                        : new JoinRules((JoinNode) node, this).push(pending);
            case UNION, UNION_ALL, INTERSECTION, INTERSECTION_ALL, DIFFERENCE, DIFFERENCE_ALL, SYMMETRIC_DIFFERENCE ->
                SetOperationRules.push((SetOperationNode) node, pending, this);
            case PROJECT_SET -> GuardedRules.projectSet((ProjectSetNode) node, pending, this);
            case RELATION, FUNCTION_SCAN, VALUES -> stop(node, pending);
            case VIEW -> stop(node, pending, INLINE_001, null);
            case WITH_REFERENCE ->
                stop(node, pending, INLINE_001, () -> "the rows of " + Brief.of(node) + " are shared with other reads");
            case RELATION_FUNCTION_CALL ->
                stop(node, pending, INLINE_001, () -> "the body of a table function is not inlined");
            case DISTINCT_ON -> GuardedRules.distinctOn((DistinctOnNode) node, pending, this);
            case LOCK -> stop(node, pending, SEL_008, () -> "filtering first would change which rows are locked");
            case LIMIT, LIMIT_WITH_TIES ->
                stop(node, pending, SEL_008, () -> "filtering first would change which rows the limit keeps");
            case SAMPLE -> stop(node, pending, SEL_008, () -> "no rule moves a filter into a sample");
            case RECURSION -> RecursionRules.push((RecursionNode) node, pending, this);
            case OUTER_UNION -> stop(node, pending, SEL_009, () -> "the branches of ⊔ have different columns");
            case COMPOSITION, DIVISION ->
                stop(node, pending, SEL_005, () -> "no rule moves a filter into " + Brief.of(node));
        };
    }

    /** An expression can be given hidden rows if it is leakproof, as is all that an engine could inline into it. */
    @Nullable
    Reason leakproof(Operand expression) {
        Reason leak = Gates.leakproof(expression);
        if (leak != null || outer().isEmpty()) {
            return leak;
        }
        if (stored == null) {
            stored = StoredColumns.in(plan);
        }
        Set<Column> read = FreeColumns.of(expression);
        read.retainAll(outer());
        return stored.containsAll(read)
                ? null
                : () -> "it reads an outer column that is computed, which an engine could compute inside";
    }

    PendingFilters none() {
        return new PendingFilters(index);
    }

    private RelNode pickUp(SelectionNode selection, PendingFilters pending) {
        if (pending.isEmpty() && selection.input() instanceof RelationNode) {
            return selection;
        }
        pickUpConjuncts(selection, pending);
        return descend(selection.input(), pending);
    }

    final void pickUpConjuncts(SelectionNode selection, PendingFilters pending) {
        List<Predicate> parts =
                trace.isOn(SEL_001) ? Predicates.conjuncts(selection.predicate()) : FixedList.of(selection.predicate());
        Conjunct.Origin origin = new Conjunct.Origin(selection, parts.size());
        int first = reserveRanks(parts.size());
        for (int i = 0; i < parts.size(); i++) {
            carry(new Conjunct(parts.get(i), first + i, origin), pending);
        }
    }

    /** The first of some consecutive ranks, all lower than any so far. */
    int reserveRanks(int count) {
        rank -= count;
        return rank;
    }

    void carry(Conjunct conjunct, PendingFilters pending) {
        pending.add(conjunct);
        index(conjunct.predicate, conjunct, pending);
    }

    /** Files a conjunct under each column of this query that a part of it reads. */
    private void index(Operand part, Conjunct conjunct, PendingFilters pending) {
        if (part instanceof AttributeOperand attribute) {
            index(attribute.column(), conjunct, pending);
        } else if (part.containsAny(KindSet.SUBQUERIES)) {
            FreeColumns.forEach(part, column -> index(column, conjunct, pending));
        } else if (part.contains(Kind.ATTRIBUTE)) {
            for (int i = 0; i < part.operands().size(); i++) {
                index(part.operands().get(i), conjunct, pending);
            }
        }
    }

    private void index(Column column, Conjunct conjunct, PendingFilters pending) {
        if (!outer().contains(column)) {
            pending.reads(conjunct, column);
        }
    }

    /** SEL-008: a τ, and the body of a WITH, pass every conjunct. */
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

    /** The same, for a reason. */
    RelNode stop(RelNode node, PendingFilters pending, OptimizationCode code, @Nullable Reason reason) {
        List<Conjunct> all = takeAll(pending);
        held(all, 0, code, reason);
        return putDown(all, inChildren(node));
    }

    /** Takes out every pending conjunct, and settles them. */
    List<Conjunct> takeAll(PendingFilters pending) {
        List<Conjunct> all = new ArrayList<>(pending.size());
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
    void holdBack(List<Conjunct> staying, PendingFilters pending, OptimizationCode code) {
        if (!staying.isEmpty()) {
            int earliest = Collections.min(staying, Conjunct.EVALUATION_ORDER).rank;
            pending.takeGated(conjunct -> conjunct.overtakesNothing(conjunct.rank > earliest), code, staying, this);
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
                    log.merged(next, previous.predicate, trace);
                }
            }
            result = untouched && first.origin != null && first.origin.conjuncts == end - start
                    ? first.origin.selection.withInput(result)
                    : new SelectionNode(conjunction(conjuncts, start, end), result, first.predicate.location());
        }
        return result;
    }

    /** The conjuncts from {@code start} up to {@code end}, as one condition. */
    Predicate conjunction(List<Conjunct> conjuncts, int start, int end) {
        if (end - start == 1) {
            return log.placed(conjuncts.get(start));
        }
        Predicate[] parts = new Predicate[end - start];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = log.placed(conjuncts.get(start + i));
        }
        return Predicates.and(FixedList.over(parts));
    }

    /** Records that a rule moved a conjunct past, or into, an operator. */
    void moved(Conjunct conjunct, OptimizationCode code, RelNode operator) {
        conjunct.moved = true;
        log.moved(conjunct, code, operator, trace);
    }

    /** Hears that a rule's gate held a conjunct back. Only a probe cares why. */
    void held(Conjunct conjunct, OptimizationCode code, @Nullable Reason reason) {}

    /** The same for the conjuncts from a position on. */
    final void held(List<Conjunct> conjuncts, int from, OptimizationCode code, @Nullable Reason reason) {
        for (int i = from; i < conjuncts.size(); i++) {
            held(conjuncts.get(i), code, reason);
        }
    }

    /** Whether a gate is open for a conjunct. If not, the conjunct is added to those {@code staying}. */
    final boolean passes(Conjunct conjunct, OptimizationCode code, @Nullable Reason closed, List<Conjunct> staying) {
        if (closed != null) {
            held(conjunct, code, closed);
            staying.add(conjunct);
        }
        return closed == null;
    }
}
