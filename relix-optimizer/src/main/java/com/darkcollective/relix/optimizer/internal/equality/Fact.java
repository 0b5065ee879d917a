package com.darkcollective.relix.optimizer.internal.equality;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A conjunct that compares a column with constants, and so holds of any column equal to that one. */
record Fact(Column column, Predicate conjunct) {
    /** The fact that a conjunct states, or null if it is of another form. */
    static @Nullable Fact of(Predicate conjunct) {
        if (!(conjunct instanceof ComparisonPredicate comparison)
                || comparison.operator() != ComparisonOperator.EQUAL) {
            return null;
        }
        if (comparison.left() instanceof AttributeOperand column && isConstant(comparison.right())) {
            return new Fact(column.column(), conjunct);
        }
        if (comparison.right() instanceof AttributeOperand column && isConstant(comparison.left())) {
            return new Fact(
                    column.column(),
                    new ComparisonPredicate(
                            comparison.operator().mirrored(), column, comparison.left(), conjunct.location()));
        }
        return null;
    }

    private static boolean isConstant(Operand operand) {
        return operand instanceof ParameterOperand || (operand instanceof LiteralOperand literal && !literal.isNull());
    }

    /** The same said of another column. */
    Predicate about(Column other) {
        List<Operand> operands = new ArrayList<>(conjunct.operands());
        operands.set(0, new AttributeOperand(other, conjunct.location()));
        return (Predicate) conjunct.withOperands(operands);
    }

    /** Whether this says the same as another, whatever the column. */
    boolean sameAs(Fact other) {
        return conjunct.operands().get(1).equals(other.conjunct.operands().get(1));
    }
}
