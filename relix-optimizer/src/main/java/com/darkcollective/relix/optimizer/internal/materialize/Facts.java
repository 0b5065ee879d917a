package com.darkcollective.relix.optimizer.internal.materialize;

import com.darkcollective.relix.analysis.NullRejection;
import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.optimizer.internal.precondition.Constants;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What some conjuncts say of each row: its classes of equal columns, its ranges and its residuals. */
final class Facts {
    private final Map<Column, Column> classes = new HashMap<>();
    private final Set<Column> notNull;
    private final List<Condition> known = new ArrayList<>();
    private final Map<Column, List<Condition>> byColumn = new HashMap<>();

    Facts(List<Predicate> conjuncts, Set<Column> declaredNotNull) {
        notNull = new HashSet<>(declaredNotNull);
        for (Predicate conjunct : conjuncts) {
            List<Column> pair = equated(conjunct);
            if (!pair.isEmpty()
                    && areInterchangeable(pair.get(0).type(), pair.get(1).type())) {
                Column first = leader(pair.get(0));
                classes.put(first, first);
                classes.put(leader(pair.get(1)), first);
            }
        }
        for (Predicate conjunct : conjuncts) {
            if (!conjunct.containsAny(KindSet.SUBQUERIES)) {
                Condition fact = Condition.of(canonical(conjunct));
                known.add(fact);
                fact.whole()
                        .freeColumns()
                        .forEach(column -> byColumn.computeIfAbsent(column, key -> new ArrayList<>())
                                .add(fact));
            }
        }
    }

    private static boolean areInterchangeable(Type first, Type second) {
        return (first.equals(second) && !first.hasDistinguishableEquals())
                || (first.isPlainText() && second.isPlainText());
    }

    /** The two columns of an equality of columns, and otherwise none. */
    static List<Column> equated(Predicate conjunct) {
        return conjunct instanceof ComparisonPredicate comparison
                        && comparison.operator() == ComparisonOperator.EQUAL
                        && unlabelled(comparison.left()) instanceof AttributeOperand left
                        && unlabelled(comparison.right()) instanceof AttributeOperand right
                ? List.of(left.column(), right.column())
                : List.of();
    }

    private static Operand unlabelled(Operand value) {
        return value instanceof CastOperand cast && cast.isRelabeling() ? unlabelled(cast.value()) : value;
    }

    private Column leader(Column column) {
        Column next = classes.getOrDefault(column, column);
        return next == column ? column : leader(next);
    }

    boolean isEquated(Column column) {
        return classes.containsKey(column);
    }

    /**
     * One form for the spellings of a value, only to compare by. A database prints a view with the conversions that a query
     * leaves unsaid, so those that change no value go, and exact arithmetic has no precision.
     */
    Operand canonical(Operand expression) {
        Operand value = unlabelled(Constants.bare(expression));
        SourceLocation at = value.location();
        if (value instanceof AttributeOperand reference) {
            return new AttributeOperand(leader(reference.column()), at);
        }
        if (value instanceof LiteralOperand literal && literal.type().isPlainText()) {
            return new LiteralOperand(literal.value(), Type.STRING, at);
        }
        if (value instanceof ArithmeticOperand sum
                && sum.type().kind() == TypeKind.DECIMAL
                && !sum.operator().divides()) {
            Operand first = number(sum.left());
            Operand second = number(sum.right());
            boolean swaps = sum.operator() != ArithmeticOperator.SUBTRACT && first.hashCode() > second.hashCode();
            return new ArithmeticOperand(
                    sum.operator(), swaps ? second : first, swaps ? first : second, ZeroDivisor.FAILS, Type.NUMBER, at);
        }
        if (value instanceof ComparisonPredicate comparison) {
            Operand first = number(comparison.left());
            Operand second = number(comparison.right());
            boolean swaps = second.contains(Kind.ATTRIBUTE)
                    && (!first.contains(Kind.ATTRIBUTE) || first.hashCode() > second.hashCode());
            return new ComparisonPredicate(
                    swaps ? comparison.operator().mirrored() : comparison.operator(),
                    swaps ? second : first,
                    swaps ? first : second,
                    at);
        }
        if (value instanceof AggregateCall call
                && (call.is(Aggregates.SUM) || call.is(Aggregates.AVG))
                && call.type().isExactNumeric()) {
            return ((AggregateCall) call.mapOperands(this::number))
                    .overSameRows(
                            Objects.requireNonNull(call.function()),
                            Type.NUMBER,
                            Lists.map(call.arguments(), this::number));
        }
        if (value instanceof AggregateCall call
                && call.is(Aggregates.COUNT)
                && !call.isDistinct()
                && Lists.all(call.arguments(), this::isNotNull)) {
            return call.overSameRows(Aggregates.COUNT, call.type(), List.of()).mapOperands(this::canonical);
        }
        Operand period = Periods.canonical(value);
        return period.mapOperands(period instanceof InPredicate ? this::number : this::canonical);
    }

    private Operand number(Operand value) {
        if (value instanceof LiteralOperand literal
                && literal.type().isExactNumeric()
                && literal.value() instanceof Number exact) {
            return exact instanceof Double
                    ? value
                    : new LiteralOperand(Constants.exact(exact), Type.NUMBER, value.location());
        }
        return value instanceof CastOperand cast
                        && cast.type().equals(Type.NUMBER)
                        && cast.value().type().isExactNumeric()
                ? number(cast.value())
                : canonical(value);
    }

    private boolean isNotNull(Operand value) {
        if (value instanceof AttributeOperand reference) {
            Column column = leader(reference.column());
            return notNull.contains(reference.column())
                    || isEquated(column)
                    || Lists.any(
                            about(column), fact -> NullRejection.rejects(Predicates.of(fact.whole()), Set.of(column)));
        }
        boolean keepsValues = value.type().isNumeric()
                && (value instanceof CastOperand
                        || (value instanceof ArithmeticOperand sum
                                && !sum.operator().divides()));
        return value instanceof LiteralOperand literal
                ? !literal.isNull()
                : keepsValues && Lists.all(value.operands(), this::isNotNull);
    }

    private List<Condition> about(Column column) {
        return byColumn.getOrDefault(leader(column), List.of());
    }

    boolean imply(Predicate goal) {
        if (goal instanceof NullPredicate test
                && test.isNegated()
                && !test.value().type().isOpaque()
                && isNotNull(test.value())) {
            return true;
        }
        return !goal.containsAny(KindSet.SUBQUERIES) && imply(Condition.of(canonical(goal)), known, false);
    }

    /** False only if the facts cannot imply a goal that is about one column, were it about this one. */
    boolean mayImply(Condition goal, Column column) {
        return imply(goal, about(column), true);
    }

    private static boolean imply(Condition goal, List<Condition> facts, boolean roughly) {
        if (Lists.any(facts, fact -> fact.implies(goal, roughly))) {
            return true;
        }
        return !goal.parts().isEmpty()
                && (goal.needsAll()
                        ? Lists.all(goal.parts(), part -> imply(part, facts, roughly))
                        : Lists.any(goal.parts(), part -> imply(part, facts, roughly)));
    }

    /** Whether all rows agree on a value. */
    boolean fix(Operand value) {
        Operand subject = canonical(value);
        return Lists.any(known, fact -> {
            Range range = fact.range();
            return range != null
                    && range.bound().operator() == ComparisonOperator.EQUAL
                    && range.subject().equals(subject);
        });
    }
}
