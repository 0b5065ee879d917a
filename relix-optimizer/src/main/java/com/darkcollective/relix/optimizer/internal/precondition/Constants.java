package com.darkcollective.relix.optimizer.internal.precondition;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ValuePredicate;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the rules can know of constants. The order of strings is not among it, since that may be the database's own. */
public final class Constants {
    private Constants() {}

    /** Whether a predicate is the constant true. */
    public static boolean isTrue(Operand predicate) {
        return bare(predicate) instanceof LiteralOperand literal && Boolean.TRUE.equals(literal.value());
    }

    public static boolean isFalse(Operand predicate) {
        return bare(predicate) instanceof LiteralOperand literal && Boolean.FALSE.equals(literal.value());
    }

    /** Whether a predicate is the constant false or unknown. */
    public static boolean isNeverTrue(Operand predicate) {
        return bare(predicate) instanceof LiteralOperand literal && !Boolean.TRUE.equals(literal.value());
    }

    public static Operand bare(Operand operand) {
        return operand instanceof ValuePredicate wrapper ? wrapper.value() : operand;
    }

    /** Whether {@code left operator right} holds of two constants that are not NULL, or null if the rules cannot tell. */
    public static @Nullable Boolean holds(LiteralOperand left, ComparisonOperator operator, LiteralOperand right) {
        Integer order = order(left, right);
        if (order == null
                && operator.mirrored() == operator
                && left.type().isPlainText()
                && right.type().isPlainText()) {
            order = Objects.equals(left.value(), right.value()) ? 0 : 1;
        }
        if (order == null) {
            return null;
        }
        return switch (operator) {
            case EQUAL, NOT_DISTINCT -> order == 0;
            case NOT_EQUAL, DISTINCT -> order != 0;
            case LESS -> order < 0;
            case LESS_OR_EQUAL -> order <= 0;
            case GREATER -> order > 0;
            case GREATER_OR_EQUAL -> order >= 0;
        };
    }

    private static @Nullable Integer order(LiteralOperand left, LiteralOperand right) {
        Object first = left.value();
        Object second = right.value();
        if (first instanceof Long a && second instanceof Long b) {
            return a.compareTo(b);
        }
        if (first instanceof Double a && second instanceof Double b) {
            return (a.isNaN() || b.isNaN())
                    ? null
                    : Double.compare(a + 0.0, b + 0.0); // Adding 0.0 makes -0.0 positive.
        }
        if (first instanceof Number a
                && second instanceof Number b
                && left.type().isExactNumeric()
                && right.type().isExactNumeric()) {
            return exact(a).compareTo(exact(b));
        }
        if (first instanceof LocalDate a && second instanceof LocalDate b) {
            return a.compareTo(b);
        }
        if (first instanceof LocalDateTime a && second instanceof LocalDateTime b) {
            return a.compareTo(b);
        }
        return first instanceof Boolean a && second instanceof Boolean b ? a.compareTo(b) : null;
    }

    public static BigDecimal exact(Number number) {
        return number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(number.longValue());
    }
}
