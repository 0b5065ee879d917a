package com.darkcollective.relix.analysis.reference;

import com.darkcollective.relix.analysis.value.Intervals;
import com.darkcollective.relix.analysis.value.Moments;
import com.darkcollective.relix.analysis.value.Numbers;
import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/** The arithmetic operators. Exact numbers are computed in full, and the caller fits the result to its type. */
final class Arithmetic {
    private Arithmetic() {}

    static @Nullable Object negate(@Nullable Object value) {
        if (value instanceof Interval interval) {
            return Intervals.negate(interval);
        }
        if (value instanceof Double floating) {
            return -floating;
        }
        return value == null ? null : Numbers.exact(value).negate();
    }

    static @Nullable Object apply(ArithmeticOperand operation, Object left, Object right) {
        ArithmeticOperator operator = operation.operator();
        boolean byZero = operator.divides() && isZero(right);
        if (byZero && operation.onZero() == ZeroDivisor.NULL) {
            return null;
        }
        if (byZero && !(operation.onZero() == ZeroDivisor.IEEE && left instanceof Double)) {
            throw new IllegalArgumentException("division by zero");
        }
        if (!(left instanceof Number first && right instanceof Number second)) {
            return temporal(operation, left, right);
        }
        if (!(left instanceof Double || right instanceof Double)) {
            return exact(operator, Numbers.exact(left), Numbers.exact(right));
        }
        double result = floating(operator, first.doubleValue(), second.doubleValue());
        if (Double.isInfinite(result)
                && operation.onZero() == ZeroDivisor.FAILS
                && Double.isFinite(first.doubleValue())
                && Double.isFinite(second.doubleValue())) {
            throw new ArithmeticException("the result is out of range for " + operation.type());
        }
        return result;
    }

    private static boolean isZero(Object value) {
        return value instanceof BigDecimal decimal
                ? decimal.signum() == 0
                : value instanceof Number number && number.doubleValue() == 0;
    }

    private static BigDecimal exact(ArithmeticOperator operator, BigDecimal left, BigDecimal right) {
        return switch (operator) {
            case ADD -> left.add(right);
            case SUBTRACT -> left.subtract(right);
            case MULTIPLY -> left.multiply(right);
            case DIVIDE -> Numbers.divide(left, right);
            case QUOTIENT -> left.divide(right, 0, RoundingMode.DOWN);
            case REMAINDER ->
                left.subtract(left.divide(right, 0, RoundingMode.DOWN).multiply(right));
        };
    }

    private static double floating(ArithmeticOperator operator, double left, double right) {
        return switch (operator) {
            case ADD -> left + right;
            case SUBTRACT -> left - right;
            case MULTIPLY -> left * right;
            case DIVIDE -> left / right;
            case QUOTIENT -> left / right < 0 ? Math.ceil(left / right) : Math.floor(left / right);
            case REMAINDER -> left % right;
        };
    }

    private static Object temporal(ArithmeticOperand operation, Object left, Object right) {
        ArithmeticOperator operator = operation.operator();
        if (left instanceof Number
                || (left instanceof Interval && !(right instanceof Interval || right instanceof Number))) {
            return temporal(operation, right, left); // Only + and * take their operands in this order.
        }
        if (left instanceof Interval interval && right instanceof Number number) {
            return operator == ArithmeticOperator.MULTIPLY
                    ? Intervals.scale(interval, number.doubleValue(), 1)
                    : Intervals.scale(interval, 1, number.doubleValue());
        }
        boolean subtracts = operator == ArithmeticOperator.SUBTRACT;
        if (right instanceof Interval interval) {
            return shift(left, subtracts ? Intervals.negate(interval) : interval, operation.type());
        }
        if (left instanceof LocalDate date && right instanceof Long days) {
            return subtracts ? date.minusDays(days) : date.plusDays(days);
        }
        if (left instanceof LocalDate date && right instanceof LocalDate earlier) {
            return date.toEpochDay() - earlier.toEpochDay();
        }
        if (left instanceof LocalTime time && right instanceof LocalTime earlier) {
            return new Interval(0, 0, Moments.micros(time) - Moments.micros(earlier));
        }
        return Moments.between(Moments.of(right), Moments.of(left));
    }

    private static Object shift(Object start, Interval interval, Type result) {
        if (start instanceof Interval first) {
            return Intervals.add(first, interval);
        }
        if (start instanceof LocalTime time) {
            return time.plusNanos(interval.micros() % Intervals.MICROS_A_DAY * 1_000);
        }
        return Moments.as(result, Moments.plus(Moments.of(start), interval));
    }
}
