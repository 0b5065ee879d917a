package com.darkcollective.relix.sql.lower;

import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.predicate.Truth;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.sql.dialect.Capability;
import com.darkcollective.relix.sql.dialect.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Restates an operator for an engine that evaluates some operands on every row, though a CASE, an AND, an OR, a COALESCE
 * or a FILTER keeps them from some. Where such an operand may fail, the condition under which it is needed moves into it.
 */
public final class Guards {
    /** From this many members on, DuckDB makes a join of an IN list. */
    private static final int LONG_LIST = 5;

    private static final int LARGEST_GUARD = 2_000;

    /** The functions that evaluate an argument only if those before it are NULL. */
    private static final Set<String> COALESCING = Set.of("coalesce", "nz");

    private final Dialect dialect;
    private final PlanSurvey survey;
    private final java.util.function.Predicate<RelNode> readsOuterRow;
    private final boolean lazyOperands;
    private final boolean lazySubqueries;

    public Guards(Dialect dialect, PlanSurvey survey, java.util.function.Predicate<RelNode> readsOuterRow) {
        this.dialect = dialect;
        this.survey = survey;
        this.readsOuterRow = readsOuterRow;
        this.lazyOperands = dialect.can(Capability.LAZY_OPERANDS);
        this.lazySubqueries = dialect.can(Capability.LAZY_SUBQUERIES);
    }

    /** Restates the node's own expressions. The order of a condition's conjuncts is left to its writer. */
    public RelNode restate(RelNode node) {
        if ((lazyOperands && lazySubqueries)
                || !survey.needsGuards()
                || !Lists.any(node.expressions(), Operand::mayFail)) {
            return node;
        }
        if (node instanceof SelectionNode || node instanceof ConditionalJoinNode) {
            return node.mapExpressions(condition -> Predicates.and(Lists.map(
                    Predicates.conjuncts(Predicates.of(condition)), part -> Predicates.of(restate(part, null)))));
        }
        RelNode restated = node.mapExpressions(expression -> restate(expression, null));
        return restated instanceof UnaryNode unary
                        && isUnnested(unary.input())
                        && Lists.any(node.expressions(), Terms::failsOnSomeRow)
                ? unary.withInput(new BarrierNode(unary.input(), node.location()))
                : restated;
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
        if (expression.kind() == Kind.AND || expression.kind() == Kind.OR) {
            Truth decisive = expression.kind() == Kind.AND ? Truth.FALSE : Truth.TRUE;
            return inTurn(expression, part -> new TruthPredicate(part, decisive, true, part.location()), needed);
        }
        if (expression instanceof FunctionCall call
                && COALESCING.contains(call.name().folded())) {
            return inTurn(expression, part -> new NullPredicate(part, false, part.location()), needed);
        }
        if (expression instanceof AggregateCall call && call.filter() != null) {
            return filtered(call, call.filter());
        }
        if (lazySubqueries || needed == null || !(expression instanceof Subquery || isLongList(expression))) {
            return expression.mapOperands(part -> restate(part, needed));
        }
        Operand restated = expression.mapOperands(part -> only(needed, restate(part, needed)));
        return restated instanceof Subquery subquery ? subquery.withRelation(only(needed, subquery)) : restated;
    }

    private Operand conditional(Operand expression, @Nullable Supplier<Predicate> needed) {
        List<Operand> parts = new ArrayList<>();
        List<Predicate> passed = new ArrayList<>();
        for (int i = 0; i < expression.operands().size(); i += 2) {
            Operand part = restate(expression.operands().get(i), after(needed, passed, null));
            parts.add(part);
            if (i + 1 < expression.operands().size()) {
                parts.add(restate(expression.operands().get(i + 1), after(needed, passed, Predicates.of(part))));
                passed.add(new TruthPredicate(part, Truth.TRUE, true, part.location()));
            }
        }
        return expression.withOperands(parts);
    }

    /** Each operand is needed only if all before it were {@code undecided}. */
    private Operand inTurn(
            Operand expression, Function<Operand, Predicate> undecided, @Nullable Supplier<Predicate> needed) {
        List<Operand> parts = new ArrayList<>();
        List<Predicate> passed = new ArrayList<>();
        for (Operand operand : expression.operands()) {
            Operand part = restate(operand, after(needed, passed, null));
            Supplier<Predicate> reached = after(null, passed, null);
            Operand guarded = lazyOperands || reached == null ? part : only(reached, part);
            parts.add(expression instanceof Predicate ? Predicates.of(guarded) : guarded);
            passed.add(undecided.apply(part));
        }
        return expression.withOperands(parts);
    }

    private Operand filtered(AggregateCall call, Operand filter) {
        Predicate test = Predicates.of(restate(filter, null));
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
        List<Operand> parts = new ArrayList<>();
        for (Predicate test : tests) {
            parts.addAll(
                    List.of(new TruthPredicate(test, Truth.TRUE, true, test.location()), LiteralOperand.of(false)));
        }
        parts.add(LiteralOperand.of(true));
        return Predicates.of(new CaseOperand(parts, Type.BOOLEAN, tests.get(0).location()));
    }

    /** The value where it is needed, and NULL elsewhere. */
    private Operand only(Supplier<Predicate> needed, Operand value) {
        return Terms.failsOnSomeRow(value) ? when(repeated(needed, value), value) : value;
    }

    private static Operand when(Predicate condition, Operand value) {
        Operand otherwise = new LiteralOperand(null, value.type(), value.location());
        return new CaseOperand(List.of(condition, value, otherwise), value.type(), value.location());
    }

    private Predicate repeated(Supplier<Predicate> needed, AstNode guarded) {
        Predicate condition = needed.get();
        if (condition.isVolatile() || condition.size() > LARGEST_GUARD) {
            throw dialect.unsupported(
                    "this expression, which may fail,",
                    "it would evaluate it on every row, and the condition that guards it is volatile or too large to repeat",
                    guarded);
        }
        return condition;
    }

    /** The subquery's relation, with no rows to fail on where it is not needed. */
    private RelNode only(Supplier<Predicate> needed, Subquery subquery) {
        RelNode relation = subquery.relation();
        if (dialect.fence() == null) {
            // With no fence for a correlated query, its filters are given NULL for the outer row's values instead.
            Set<Column> outer = relation.freeColumns();
            Substitution nulled = read -> outer.contains(read.column()) ? when(repeated(needed, relation), read) : read;
            return Parts.rewrite(
                    relation,
                    node -> node instanceof SelectionNode
                            ? node.mapExpressions(
                                    test -> Terms.failsOnSomeRow(test) && !test.containsAny(KindSet.SUBQUERIES)
                                            ? nulled.in(test)
                                            : test)
                            : node);
        }
        RelNode gated = gated(relation, needed);
        return subquery instanceof ScalarSubquery && Terms.mayHaveTwoRows(subquery) ? gate(gated, needed) : gated;
    }

    private RelNode gated(RelNode node, Supplier<Predicate> needed) {
        if (!node.mayFail() || node instanceof RecursionNode) {
            return node;
        }
        if (node instanceof WithNode with) {
            return with.withInputs(with.definition(), gated(with.body(), needed));
        }
        RelNode below = Parts.mapInputs(node, input -> gated(input, needed));
        if (node instanceof LimitNode || !Lists.any(node.expressions(), Guards::failsOnARow)) {
            return below;
        }
        return below instanceof ValuesNode values && values.rowCount() == 1
                ? gated(Terms.asProjection(values), needed)
                : below.mapChildren(input -> gate(input, needed));
    }

    /** An aggregate's own overflow is not one row's. */
    private static boolean failsOnARow(Operand expression) {
        return (expression instanceof AggregateCall || expression instanceof WindowCall)
                ? Lists.any(expression.operands(), Guards::failsOnARow)
                : expression.mayFail();
    }

    private RelNode gate(RelNode input, Supplier<Predicate> needed) {
        return new BarrierNode(Terms.filter(repeated(needed, input), input), input.location());
    }
}
