package com.darkcollective.relix.sql.lower;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.predicate.Truth;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.dialect.Dialect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Restates an operator for an engine that evaluates some operands on every row, though a CASE, an AND, an OR, a COALESCE
 * or a FILTER keeps them from some. Where such an operand may fail, the condition under which it is needed moves into it.
 */
public final class Guards {
    /** From this many members on, DuckDB makes a join of an IN list. */
    private static final int LONG_LIST = 5;

    private static final int LARGEST_GUARD = 2_000;

    /** DuckDB's time to plan multiplies as copied guards nest subqueries in one another, so a join's large ones share a budget. */
    private static final int SMALL_GUARD = 100;

    private static final int MOST_NESTED = 1_500;

    private final Dialect dialect;
    private final PlanSurvey survey;
    private final Lowering lowering;
    private final FailingConstants constants;
    private final java.util.function.Predicate<RelNode> readsOuterRow;
    private final boolean lazyOperands;
    private final boolean lazySubqueries;
    /** What has been restated, and needs no guard when it is met again in a subquery or in a new operator. */
    private final Set<Operand> done = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Where the operator that is being restated computes its guards, if it can. */
    private @Nullable GuardColumns columns;

    /** The condition that this operator has a row, if it can be written. */
    private Supplier<@Nullable Predicate> someRow = () -> null;

    private int nestedNodes;

    public Guards(
            Dialect dialect,
            PlanSurvey survey,
            Lowering lowering,
            java.util.function.Predicate<RelNode> readsOuterRow) {
        this.dialect = dialect;
        this.survey = survey;
        this.lowering = lowering;
        this.constants = new FailingConstants(lowering, survey);
        this.readsOuterRow = readsOuterRow;
        this.lazyOperands = dialect.can(Capability.LAZY_OPERANDS);
        this.lazySubqueries = dialect.can(Capability.LAZY_SUBQUERIES);
    }

    /** Restates the node's own expressions. The order of a condition's conjuncts is left to its writer. */
    public RelNode restate(RelNode node) {
        if (!Lists.any(node.expressions(), Operand::mayFail)) {
            return node;
        }
        if (lazyOperands && lazySubqueries) {
            return node.mapExpressions(expression -> constants.deferred(expression, node));
        }
        if (!survey.needsGuards()) {
            return node;
        }
        return Lists.all(node.expressions(), this::isGuarded) ? node : guarded(node);
    }

    private boolean isGuarded(Operand expression) {
        return !expression.mayFail()
                || done.contains(expression)
                || (expression.kind() == Kind.AND && Lists.all(expression.operands(), this::isGuarded));
    }

    private RelNode guarded(RelNode node) {
        if (!(unnests() && GuardColumns.fitBeneath(node))) {
            someRow = () -> GuardColumns.hasRows(node);
            return fenced(restateExpressions(node));
        }
        UnaryNode unary = (UnaryNode) node;
        columns = new GuardColumns(lowering, unary.input());
        someRow = columns::someRow;
        RelNode restated = node instanceof SelectionNode selection
                ? conjunctByConjunct(selection, columns)
                : ((UnaryNode) restateExpressions(node)).withInput(columns.rows());
        boolean extended = columns.exist();
        columns = null;
        if (!extended) {
            return fenced(restated);
        }
        restated.expressions().forEach(this::settle);
        return ProjectionNode.keeping(node.heading(), fenced(restated));
    }

    private RelNode restateExpressions(RelNode node) {
        return (node instanceof SelectionNode || node instanceof ConditionalJoinNode)
                ? node.mapExpressions(condition ->
                        Predicates.and(Lists.map(Predicates.conjuncts(Predicates.of(condition)), this::conjunct)))
                : node.mapExpressions(expression -> restate(expression, null));
    }

    private Predicate conjunct(Predicate conjunct) {
        return isGuarded(conjunct) ? conjunct : Predicates.of(test(conjunct, null));
    }

    /** A conjunct's guards are computed for the rows that have passed those before it, and all that cannot fail. */
    private RelNode conjunctByConjunct(SelectionNode node, GuardColumns guards) {
        List<Predicate> conjuncts = Predicates.conjuncts(node.predicate());
        conjuncts.stream().filter(part -> !part.mayFail()).forEach(guards::after);
        List<Predicate> restated = Lists.map(conjuncts, part -> {
            Predicate safe = conjunct(part);
            if (part.mayFail()) {
                settle(safe);
                guards.after(safe);
            }
            return safe;
        });
        return guards.exist() ? guards.filtered() : node.mapExpressions(condition -> Predicates.and(restated));
    }

    private RelNode fenced(RelNode node) {
        return node instanceof UnaryNode unary
                        && !(node instanceof SelectionNode)
                        && isUnnested(unary.input())
                        && Lists.any(node.expressions(), survey.failures()::onSomeRow)
                ? unary.withInput(new BarrierNode(unary.input(), node.location()))
                : node;
    }

    private void settle(Operand expression) {
        done.add(expression);
        if (expression.kind() == Kind.AND) {
            expression.operands().forEach(this::settle);
        }
    }

    /** Whether the engine, unless a fence stops it, computes this relation for values that no outer row has. */
    public boolean isUnnested(RelNode relation) {
        return unnests() && readsOuterRow.test(relation);
    }

    /** Whether the engine joins each subquery to the distinct outer values, and lets a fence stand inside one. */
    public boolean unnests() {
        return !lazySubqueries && dialect.fence() != null;
    }

    /** Whether the engine computes a part of this that may fail before any filter beside it. */
    public boolean isEager(Operand expression) {
        return !lazySubqueries
                && expression.mayFail()
                && expression.contains(Kind.IN)
                && (isLongList(expression) || Lists.any(expression.operands(), this::isEager));
    }

    private static boolean isLongList(Operand expression) {
        return expression instanceof InPredicate in && in.members().size() >= LONG_LIST;
    }

    /** {@code needed} gives the condition, itself safe on any row, under which the expression is evaluated. */
    private Operand restate(Operand expression, @Nullable Supplier<Predicate> needed) {
        if (!expression.mayFail()) {
            return expression;
        }
        if (expression instanceof CaseOperand) {
            return conditional(expression, needed);
        }
        if (isConnective(expression)) {
            return connective(expression, needed, false);
        }
        if (expression instanceof FunctionCall call && call.has(FunctionProperty.FIRST_NOT_NULL)) {
            return coalescing(call, needed);
        }
        if (expression instanceof AggregateCall call && call.filter() != null) {
            return filtered(call, call.filter());
        }
        if (lazySubqueries || needed == null || !(expression instanceof Subquery || isLongList(expression))) {
            return awaitingARow(expression.mapOperands(part -> restate(part, needed)));
        }
        Operand restated = expression.mapOperands(part -> only(needed, restate(part, needed)));
        return awaitingARow(
                restated instanceof Subquery subquery
                        ? subquery.withRelation(GuardedSubqueries.only(
                                () -> nested(needed, expression), subquery, dialect, lowering, survey.failures()))
                        : restated);
    }

    /** An uncorrelated subquery is computed though no row needs it, so one that may fail waits for a row. */
    private Operand awaitingARow(Operand expression) {
        if (!(expression instanceof Subquery subquery
                && unnests()
                && subquery.relation().freeColumns().isEmpty()
                && GuardedSubqueries.hasAGate(subquery, survey.failures()))) {
            return expression;
        }
        Predicate needed = someRow.get();
        if (needed == null) {
            return expression;
        }
        settle(needed);
        return subquery.withRelation(
                GuardedSubqueries.only(() -> needed, subquery, dialect, lowering, survey.failures()));
    }

    /** Restates a condition of which it only matters whether it is true. */
    private Operand test(Operand condition, @Nullable Supplier<Predicate> needed) {
        return condition.mayFail() && isConnective(condition)
                ? connective(condition, needed, true)
                : restate(condition, needed);
    }

    private static boolean isConnective(Operand expression) {
        return expression.kind() == Kind.AND || expression.kind() == Kind.OR;
    }

    private Operand conditional(Operand expression, @Nullable Supplier<Predicate> needed) {
        List<Operand> parts = new ArrayList<>();
        List<Predicate> passed = new ArrayList<>();
        for (int i = 0; i < expression.operands().size(); i += 2) {
            if (i + 1 == expression.operands().size()) {
                parts.add(restate(expression.operands().get(i), after(needed, passed, null)));
                break;
            }
            Operand condition = test(expression.operands().get(i), after(needed, passed, null));
            parts.add(condition);
            parts.add(restate(expression.operands().get(i + 1), after(needed, passed, Predicates.of(condition))));
            passed.add(isNot(Truth.TRUE, condition));
        }
        return expression.withOperands(parts);
    }

    /** {@code a ∨ b ≡ CASE WHEN a THEN true ELSE a ∨ b END}, and likewise ∧. In a test, the last operand is all the ELSE. */
    private Operand connective(Operand expression, @Nullable Supplier<Predicate> needed, boolean isTest) {
        boolean or = expression.kind() == Kind.OR;
        UnaryOperator<Operand> decides =
                part -> or ? part : isTest ? isNot(Truth.TRUE, part) : Terms.not(Predicates.of(part));
        List<Operand> parts = new ArrayList<>();
        List<Predicate> passed = new ArrayList<>();
        for (Operand operand : expression.operands()) {
            Supplier<Predicate> reached = after(needed, passed, null);
            Predicate part = Predicates.of(isTest ? test(operand, reached) : restate(operand, reached));
            parts.add(part);
            passed.add(or || !isTest ? isNot(or ? Truth.TRUE : Truth.FALSE, part) : part);
        }
        Operand whole = expression.withOperands(parts);
        if (!guardsAnOperand(parts)) {
            return whole;
        }
        Operand last = parts.get(parts.size() - 1);
        if (isTest && !or && parts.size() == 2) {
            return Predicates.of(when(Predicates.of(parts.get(0)), last));
        }
        return Predicates.of(
                inTurn(parts, decides, part -> LiteralOperand.of(or), isTest ? last : repeated(whole, parts)));
    }

    /** {@code COALESCE(a, b) ≡ CASE WHEN a IS NOT NULL THEN a ELSE b END}. */
    private Operand coalescing(FunctionCall call, @Nullable Supplier<Predicate> needed) {
        List<Operand> parts = new ArrayList<>();
        List<Predicate> passed = new ArrayList<>();
        for (Operand operand : call.operands()) {
            Operand part = restate(operand, after(needed, passed, null));
            parts.add(part);
            passed.add(new NullPredicate(part, false, part.location()));
        }
        if (!guardsAnOperand(parts)) {
            return call.withOperands(parts);
        }
        Operand last = repeated(parts.get(parts.size() - 1), parts);
        Operand chosen = inTurn(parts, part -> new NullPredicate(part, true, part.location()), part -> part, last);
        return new CaseOperand(chosen.operands(), call.type(), call.location());
    }

    private boolean guardsAnOperand(List<Operand> parts) {
        return !lazyOperands && Lists.any(parts.subList(1, parts.size()), survey.failures()::onSomeRow);
    }

    /** The {@code result} of the first operand, but for the last, that {@code decides}. */
    private static Operand inTurn(
            List<Operand> parts, UnaryOperator<Operand> decides, UnaryOperator<Operand> result, Operand otherwise) {
        List<Operand> branches = new ArrayList<>();
        for (Operand part : parts.subList(0, parts.size() - 1)) {
            branches.addAll(List.of(decides.apply(part), result.apply(part)));
        }
        branches.add(otherwise);
        return new CaseOperand(branches, otherwise.type(), parts.get(0).location());
    }

    private static Predicate isNot(Truth truth, Operand condition) {
        return new TruthPredicate(condition, truth, true, condition.location());
    }

    private Operand filtered(AggregateCall call, Operand filter) {
        Predicate test = Predicates.of(test(filter, null));
        List<Operand> parts = Lists.map(
                call.operands().subList(0, call.operands().size() - 1),
                part -> only(() -> test, restate(part, () -> test)));
        parts.add(test);
        return call.withOperands(parts);
    }

    /** The condition that {@code outer}, those {@code passed} so far and {@code last} all hold, tested in turn. */
    private static @Nullable Supplier<Predicate> after(
            @Nullable Supplier<Predicate> outer, List<Predicate> passed, @Nullable Predicate last) {
        int count = passed.size();
        if (count == 0 && last == null) {
            return outer;
        }
        return () -> {
            List<Predicate> tests = new ArrayList<>(passed.subList(0, count));
            if (outer != null) {
                tests.add(0, outer.get());
            }
            if (last != null) {
                tests.add(last);
            }
            return allInTurn(tests);
        };
    }

    private static Predicate allInTurn(List<Predicate> tests) {
        if (tests.size() == 1 || !Lists.any(tests.subList(1, tests.size()), Operand::mayFail)) {
            return Predicates.and(tests);
        }
        List<Operand> parts = List.copyOf(tests);
        return Predicates.of(inTurn(
                parts, test -> isNot(Truth.TRUE, test), test -> LiteralOperand.of(false), tests.get(tests.size() - 1)));
    }

    /** The value where it is needed, and NULL elsewhere. */
    private Operand only(Supplier<Predicate> needed, Operand value) {
        return survey.failures().onSomeRow(value) ? when(repeated(needed, value), value) : value;
    }

    static Operand when(Predicate condition, Operand value) {
        Operand otherwise = new LiteralOperand(null, value.type(), value.location());
        return new CaseOperand(List.of(condition, value, otherwise), value.type(), value.location());
    }

    private Predicate repeated(Supplier<Predicate> needed, AstNode guarded) {
        Predicate condition = needed.get();
        requireRepeatable(condition, guarded, LARGEST_GUARD);
        settle(condition);
        return columns != null && condition.containsAny(KindSet.SUBQUERIES) ? columns.of(condition) : condition;
    }

    /** The condition, to be written inside a subquery. */
    private Predicate nested(Supplier<Predicate> needed, AstNode guarded) {
        Predicate condition = repeated(needed, guarded);
        if (condition.size() > SMALL_GUARD && condition.containsAny(KindSet.SUBQUERIES)) {
            requireRepeatable(condition, guarded, MOST_NESTED - nestedNodes);
            nestedNodes += condition.size();
        }
        return condition;
    }

    /** The value, once it is sure that all the operands but the last can be written twice. */
    private Operand repeated(Operand value, List<Operand> operands) {
        operands.subList(0, operands.size() - 1).forEach(operand -> requireRepeatable(operand, value, LARGEST_GUARD));
        return value;
    }

    private void requireRepeatable(Operand condition, AstNode guarded, int largest) {
        if (condition.isVolatile() || condition.size() > largest) {
            throw dialect.unsupported(
                    "this expression, which may fail,",
                    "it would evaluate it on every row, and the condition that guards it is volatile or too large to repeat",
                    guarded);
        }
    }
}
