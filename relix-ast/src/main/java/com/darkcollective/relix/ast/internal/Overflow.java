package com.darkcollective.relix.ast.internal;

import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/**
 * Whether an operation can leave the range of its type, judged by the types and constants of its operands.
 *
 * <p>A value's size is counted in bits: with b bits it is at most 2^b and, unless it is zero, at least 2^-b. A date, a
 * time or an interval is counted in days, the first two from 1970.
 */
public final class Overflow {
    private static final int UNBOUNDED = 1 << 20;
    private static final int DATE_BITS = 21; // Every engine has the 5,700 years on each side of 1970.
    private static final int CLOCK_BITS = 16;
    private static final int DOUBLE_BITS = 1_020;
    private static final int REAL_BITS = 125;
    private static final int MANTISSA_BITS = 53;
    private static final double SECONDS_A_DAY = 86_400;
    private static final double BITS_A_DIGIT = Math.log(10) / Math.log(2);

    /** A larger operand is judged by its type alone, so that building a long chain takes linear time. */
    private static final int LARGEST_STUDIED = 16;

    /** No sum has 10^10 terms. */
    private static final int DIGITS_OF_A_COUNT = 10;

    private Overflow() {}

    /** Whether {@code left operator right} can overflow, or in floating point underflow. */
    public static boolean inArithmetic(ArithmeticOperator operator, Operand left, Operand right, Type type) {
        if (type.kind() == TypeKind.DECIMAL) {
            return type.precision() > 0 && integerDigits(operator, left.type(), right.type()) > type.integerDigits();
        }
        boolean adds = operator == ArithmeticOperator.ADD || operator == ArithmeticOperator.SUBTRACT;
        if (type.isFloatingPoint() && adds) {
            // Beside the largest number, a small one is rounded away.
            return Math.min(bits(left), bits(right)) > room(type) - MANTISSA_BITS - 2;
        }
        if (type.isInteger() && operator.divides() && right instanceof LiteralOperand divisor) {
            return Long.valueOf(-1).equals(divisor.value()) && inNegation(left);
        }
        return type.kind() != TypeKind.TIME && bits(operator, left, right, type) > room(type);
    }

    /** Whether {@code -value} can: an integer type has one more negative value than positive. */
    public static boolean inNegation(Operand value) {
        return (value.type().isInteger() || value.type().equals(Type.INTERVAL)) && bits(value) > room(value.type());
    }

    /** Whether a number can be too large or too small for a DOUBLE. */
    public static boolean asDouble(Operand value) {
        return value.type().kind() == TypeKind.DECIMAL && bits(value) > DOUBLE_BITS;
    }

    /** Whether a value is a date that can lie beyond a target that is a timestamp, whose last year is 294276. */
    public static boolean asTimestamp(Operand value, Type target) {
        return value.type().kind() == TypeKind.DATE
                && (target.kind() == TypeKind.TIMESTAMP || target.kind() == TypeKind.TIMESTAMPTZ)
                && bits(value) > DATE_BITS;
    }

    /** Whether a sum of such values, which has the given type, can. */
    public static boolean inSum(Operand value, Type sum) {
        return switch (sum.kind()) {
            case DECIMAL ->
                sum.precision() > 0 && value.type().integerDigits() + DIGITS_OF_A_COUNT > sum.integerDigits();
            case REAL, DOUBLE -> 2 * bits(value) + Long.SIZE > room(sum); // An average also sums the squares.
            case INTERVAL -> true;
            default -> false;
        };
    }

    /** Whether an integer can be too large for an INTEGER, which is what engines' functions take. */
    public static boolean asInteger(Operand value) {
        return value.type().equals(Type.BIGINT) && bits(value) > room(Type.INTEGER);
    }

    private static long integerDigits(ArithmeticOperator operator, Type left, Type right) {
        long first = left.integerDigits();
        long second = right.integerDigits();
        return switch (operator) {
            case ADD, SUBTRACT -> Math.max(first, second) + 1;
            case MULTIPLY -> first + second;
            case DIVIDE, QUOTIENT -> first + right.scale();
            case REMAINDER -> Math.min(first, second);
        };
    }

    /** The most bits that are certain to fit a type. */
    private static int room(Type type) {
        return switch (type.kind()) {
            case SMALLINT -> Short.SIZE - 2;
            case INTEGER -> Integer.SIZE - 2;
            case BIGINT -> Long.SIZE - 2;
            case REAL -> REAL_BITS;
            case DOUBLE -> DOUBLE_BITS;
            default -> DATE_BITS;
        };
    }

    /** The bits of {@code left operator right}, were its type wide enough. */
    private static int bits(ArithmeticOperator operator, Operand left, Operand right, Type type) {
        int first = bits(left);
        int second = bits(right);
        int bits = switch (operator) {
            case ADD, SUBTRACT ->
                // The difference of two fractions can be far smaller than either.
                Math.max(first, second) + (type.isFloatingPoint() ? MANTISSA_BITS : 1);
            case MULTIPLY, DIVIDE -> first + second;
            case QUOTIENT, REMAINDER -> type.isInteger() ? first : first + second;
        };
        return Math.min(bits, UNBOUNDED);
    }

    private static int bits(Operand value) {
        int ofType = bits(value.type());
        if (value instanceof LiteralOperand literal) {
            return Math.min(ofType, bitsOfConstant(literal.value()));
        }
        if (value.size() > LARGEST_STUDIED) {
            return ofType;
        }
        if (value instanceof ArithmeticOperand sum) {
            return Math.min(ofType, bits(sum.operator(), sum.left(), sum.right(), sum.type()));
        }
        if (value instanceof CastOperand cast && !cast.value().type().isText()) {
            return Math.min(ofType, bits(cast.value()));
        }
        return value instanceof FunctionCall call && call.has(FunctionProperty.READS_THE_CLOCK) ? CLOCK_BITS : ofType;
    }

    private static int bits(Type type) {
        return switch (type.kind()) {
            case NULL, BOOLEAN -> 0;
            case SMALLINT, INTEGER, BIGINT -> room(type) + 1;
            case DECIMAL ->
                type.precision() == 0 ? UNBOUNDED : bitsOfDigits(Math.max(type.integerDigits(), type.scale()));
            case REAL -> REAL_BITS + 24; // Its least values are denormal.
            default -> UNBOUNDED;
        };
    }

    private static int bitsOfDigits(int digits) {
        int exponent = (int) (digits * BITS_A_DIGIT);
        return exponent > Double.MAX_EXPONENT ? UNBOUNDED : exponent + 1;
    }

    private static int bitsOfConstant(@Nullable Object value) {
        if (value instanceof Number number) {
            boolean vanishes =
                    value instanceof BigDecimal decimal && decimal.signum() != 0 && number.doubleValue() == 0;
            return vanishes ? UNBOUNDED : bitsOf(number.doubleValue());
        }
        if (value instanceof Interval span) {
            return bitsOf(1
                    + 31 * Math.abs((double) span.months())
                    + Math.abs((double) span.days())
                    + Math.abs(span.micros() / 1e6 / SECONDS_A_DAY));
        }
        if (value instanceof LocalDate date) {
            return bitsOf((double) date.toEpochDay());
        }
        if (value instanceof LocalDateTime time) {
            return bitsOfConstant(time.toLocalDate()) + 1;
        }
        if (value instanceof Instant instant) {
            return bitsOf(1 + Math.abs(instant.getEpochSecond() / SECONDS_A_DAY));
        }
        return value == null ? 0 : UNBOUNDED;
    }

    private static int bitsOf(double number) {
        if (!Double.isFinite(number)) {
            return UNBOUNDED;
        }
        return number == 0 ? 0 : Math.abs(Math.getExponent(number)) + 1;
    }
}
