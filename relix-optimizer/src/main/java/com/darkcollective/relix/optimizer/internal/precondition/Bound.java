package com.darkcollective.relix.optimizer.internal.precondition;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import org.jspecify.annotations.Nullable;

/** {@code column operator limit}, with a limit that is a constant and not NULL. */
public record Bound(Column column, ComparisonOperator operator, LiteralOperand limit) {
    /** The bound that a predicate states, or null if it is of another form. */
    public static @Nullable Bound of(Operand predicate) {
        return predicate instanceof ComparisonPredicate comparison
                        && comparison.right() instanceof LiteralOperand limit
                        && !limit.isNull()
                        && comparison.left() instanceof AttributeOperand column
                        && comparison.operator().isStrict()
                ? new Bound(column.column(), comparison.operator(), limit)
                : null;
    }

    public boolean isLower() {
        return operator == ComparisonOperator.GREATER || operator == ComparisonOperator.GREATER_OR_EQUAL;
    }

    public boolean isUpper() {
        return operator == ComparisonOperator.LESS || operator == ComparisonOperator.LESS_OR_EQUAL;
    }

    /** Whether every value within this bound is within another, on the same column. */
    public boolean implies(Bound other) {
        if (operator == ComparisonOperator.EQUAL) {
            return holds(other.operator, other);
        }
        if (operator == ComparisonOperator.NOT_EQUAL) {
            return other.operator == operator && holds(ComparisonOperator.EQUAL, other);
        }
        if (other.operator != ComparisonOperator.NOT_EQUAL && !(isLower() ? other.isLower() : other.isUpper())) {
            return false;
        }
        boolean excludesItsLimit = operator == ComparisonOperator.GREATER || operator == ComparisonOperator.LESS;
        return holds(isLower() ? ComparisonOperator.GREATER : ComparisonOperator.LESS, other)
                || ((excludesItsLimit || other.operator == operator) && holds(ComparisonOperator.EQUAL, other));
    }

    /** Whether no value is within both bounds. */
    public boolean contradicts(Bound other) {
        return !spansTo(other) && !other.spansTo(this) && (implies(other.negated()) || other.implies(negated()));
    }

    /** Whether this is the lower end of a range that has room before the other, as in most BETWEENs. */
    private boolean spansTo(Bound other) {
        return isLower() && other.isUpper() && holds(ComparisonOperator.LESS, other);
    }

    private Bound negated() {
        return new Bound(column, operator.negated(), limit);
    }

    private boolean holds(ComparisonOperator comparison, Bound other) {
        return Boolean.TRUE.equals(Constants.holds(limit, comparison, other.limit));
    }
}
