package com.darkcollective.relix.optimizer.internal.materialize;

import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.analysis.typing.Decomposition;
import com.darkcollective.relix.analysis.typing.Rollup;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.relation.RelationNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Restates a query's expressions over the columns of a view. */
final class StoredValues {
    private record Start(Periods.Period period, Operand column) {}

    private final Facts facts;
    private final Set<Column> replaced;
    private final Map<Operand, Operand> columns = new HashMap<>();
    private final List<Start> starts = new ArrayList<>();

    /** The first expression that could not be restated. */
    @Nullable
    Operand missing;

    /**
     * @param view in terms of the query's columns
     * @param replaced those of the query's inputs that the view stands for
     */
    StoredValues(Block view, Facts facts, RelationNode scan, Set<Column> replaced) {
        this.facts = facts;
        this.replaced = replaced;
        for (int i = 0; i < scan.declaredColumns().size(); i++) {
            Operand value = view.values().get(i);
            Operand column = Decomposition.read(scan.declaredColumns().get(i));
            Type type = value.type();
            // A database may declare a sum with no precision.
            if (column.type().equals(type)
                    || (type.isExactNumeric() && column.type().equals(Type.NUMBER))
                    || (type.isPlainText() && column.type().isPlainText())) {
                columns.putIfAbsent(facts.canonical(value), column);
                Periods.Period period = Periods.started(value);
                if (period != null) {
                    starts.add(new Start(period, column));
                }
            }
        }
        for (Predicate conjunct : view.conjuncts()) {
            if (conjunct instanceof ComparisonPredicate fixed
                    && fixed.operator() == ComparisonOperator.EQUAL
                    && fixed.right() instanceof LiteralOperand constant
                    && !fixed.left().type().hasDistinguishableEquals()
                    && constant.type().alwaysCastsTo(fixed.left().type())) {
                columns.putIfAbsent(facts.canonical(fixed.left()), constant);
            }
        }
    }

    /** The column that holds an expression as a whole, in its own type, or null. */
    @Nullable
    Operand holding(Operand expression) {
        return columns.get(facts.canonical(expression));
    }

    /** An expression that is no aggregate, or the operands of one. Afterwards, see whether anything is {@link #missing}. */
    Operand restated(Operand expression) {
        if (Collections.disjoint(expression.freeColumns(), replaced)) {
            return expression;
        }
        Operand found = expression.containsAny(KindSet.SUBQUERIES) ? null : holding(expression);
        found = found != null ? Rollup.as(expression.type(), found) : fromStarts(expression);
        if (found != null) {
            return expression instanceof Predicate ? Predicates.of(found) : found;
        }
        if (expression instanceof AttributeOperand) {
            missing = missing == null ? expression : missing;
            return expression;
        }
        Substitution byColumn = this::restated;
        return expression instanceof Subquery ? byColumn.in(expression) : expression.mapOperands(this::restated);
    }

    /** The month of a time is that of the start of its day, and it is before a month starts if that start is. */
    private @Nullable Operand fromStarts(Operand expression) {
        Periods.Period needed = starts.isEmpty() ? null : Periods.needed(expression);
        Range range = starts.isEmpty() ? null : Range.of(expression);
        Operand time = needed != null ? needed.time() : range != null ? range.subject() : null;
        if (time == null || holding(time) != null) {
            return null;
        }
        for (Start start : starts) {
            if (!facts.canonical(start.period.time()).equals(facts.canonical(time))) {
                continue;
            }
            if (needed != null && start.period.divides(needed.unit())) {
                List<Operand> operands = new ArrayList<>(expression.operands());
                operands.add(Rollup.as(operands.remove(operands.size() - 1).type(), start.column));
                return expression instanceof CastOperand
                        ? Rollup.as(Type.DATE, start.column)
                        : expression.withOperands(operands);
            }
            Operand test = range == null ? null : Periods.onStarts(range, start.period, start.column);
            if (test != null) {
                return test;
            }
        }
        return null;
    }
}
