package com.darkcollective.relix.analysis.property;

import com.darkcollective.relix.analysis.NullRejection;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.internal.ColumnSet;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What a condition says of the columns of each row for which it is true. */
final class Conjuncts {
    private Conjuncts() {}

    static Set<Column> notNull(Predicate predicate) {
        Set<Column> columns = new ColumnSet(0);
        for (List<Column> set : NullRejection.rejectedSets(predicate)) {
            if (set.size() == 1) {
                columns.add(set.get(0));
            }
        }
        return columns;
    }

    static Set<Column> constant(Predicate predicate) {
        Set<Column> columns = new ColumnSet(0);
        forEachEquality(predicate, (column, value) -> {
            if (isConstant(value)) {
                columns.add(column);
            }
        });
        return columns;
    }

    static boolean isConstant(Operand value) {
        return !value.contains(Kind.ATTRIBUTE);
    }

    /** Whether a column is among those that a predicate makes {@link #constant}. */
    static boolean isConstant(Column column, Predicate predicate) {
        for (Predicate conjunct : Predicates.conjuncts(predicate)) {
            Operand value = equatedWith(column, conjunct);
            if (value != null && isConstant(value)) {
                return true;
            }
        }
        return false;
    }

    /** The deterministic value that a conjunct equates a column with, or null. */
    static @Nullable Operand equatedWith(Column column, Predicate conjunct) {
        if (!(conjunct instanceof ComparisonPredicate comparison) || !equates(comparison)) {
            return null;
        }
        if (comparison.left() instanceof AttributeOperand left && left.column() == column) {
            return comparison.right();
        }
        return comparison.right() instanceof AttributeOperand right && right.column() == column
                ? comparison.left()
                : null;
    }

    private static boolean equates(ComparisonPredicate comparison) {
        return comparison.operator() == ComparisonOperator.EQUAL && !comparison.isVolatile();
    }

    /** Reports each {@code column = value} that is deterministic. One of two columns is reported both ways round. */
    static void forEachEquality(Predicate predicate, BiConsumer<Column, Operand> action) {
        List<Predicate> conjuncts = Predicates.conjuncts(predicate);
        for (int i = 0; i < conjuncts.size(); i++) {
            if (conjuncts.get(i) instanceof ComparisonPredicate comparison && equates(comparison)) {
                if (comparison.left() instanceof AttributeOperand column) {
                    action.accept(column.column(), comparison.right());
                }
                if (comparison.right() instanceof AttributeOperand column) {
                    action.accept(column.column(), comparison.left());
                }
            }
        }
    }
}
