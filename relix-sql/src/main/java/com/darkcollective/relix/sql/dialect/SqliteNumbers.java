package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.NegationOperand;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Exact arithmetic on an engine that has 64-bit integers and doubles. A decimal is held as the nearest double, which
 * tells apart all numbers of 15 digits. So a result of no more digits is exact once it is rounded to its scale, and any
 * other is only near.
 */
final class SqliteNumbers {
    static final int EXACT_DIGITS = 15;

    /** A quotient of whole numbers this long is the double nearest the true one, with digits to spare for rounding. */
    static final int DIVISIBLE_DIGITS = 12;

    private static final String OUTSIDE_BIGINT = "{0} NOT BETWEEN -9223372036854775808 AND 9223372036854775807";

    private final Sqlite sqlite;
    private final DigitDeriver digits;

    /** Integer operations whose overflow the one around them tests for, since a floating-point operand spreads. */
    private final Set<Operand> nested = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The nested operations that do need that test. */
    private final Set<Operand> untested = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Products that are rounded with what they are part of. A product, unlike a difference, cancels no digits. */
    private final Set<Operand> roundedLater = Collections.newSetFromMap(new IdentityHashMap<>());

    SqliteNumbers(Sqlite sqlite, DigitDeriver digits) {
        this.sqlite = sqlite;
        this.digits = digits;
    }

    /** Sees each expression before its operands are written. A negation that may overflow becomes a subtraction. */
    Operand entering(Operand expression) {
        if (!expression.type().isInteger()) {
            roundedWith(expression).stream().filter(SqliteNumbers::isProduct).forEach(roundedLater::add);
            return expression;
        }
        Operand operation =
                expression instanceof NegationOperand && !sqlite.approximates() && digits.mayOverflow(expression)
                        ? new ArithmeticOperand(
                                ArithmeticOperator.SUBTRACT,
                                LiteralOperand.of(0),
                                expression.operands().get(0),
                                ZeroDivisor.FAILS,
                                expression.type(),
                                expression.location())
                        : expression;
        if (operation instanceof ArithmeticOperand outer && !outer.operator().divides()) {
            outer.operands().stream()
                    .filter(ArithmeticOperand.class::isInstance)
                    .forEach(nested::add);
        }
        return operation;
    }

    /** The operands whose rounding that of an expression can stand in for, where nearly is enough. */
    private List<Operand> roundedWith(Operand expression) {
        if (!sqlite.approximates() || !expression.type().isExactNumeric()) {
            return List.of();
        }
        if (expression instanceof AggregateCall call) {
            return call.is(Aggregates.SUM) && !call.isDistinct() ? call.arguments() : List.of();
        }
        return expression instanceof ArithmeticOperand arithmetic
                        && !arithmetic.operator().divides()
                ? expression.operands()
                : List.of();
    }

    private static boolean isProduct(Operand value) {
        return value instanceof ArithmeticOperand arithmetic
                && arithmetic.operator() == ArithmeticOperator.MULTIPLY
                && !value.type().isInteger();
    }

    void inFloatingPoint(String what, AstNode node) {
        sqlite.approximate(what, "it holds decimals in floating point, which keeps " + EXACT_DIGITS + " digits", node);
    }

    /** Makes the result of an arithmetic operation that of its type. */
    Fragment fitted(ArithmeticOperand arithmetic, Fragment written) {
        Type type = arithmetic.type();
        if (type.isInteger()) {
            return sqlite.approximates() ? written : checked(arithmetic, written);
        }
        if (type.equals(Type.REAL)) {
            sqlite.approximate("this arithmetic", "it has no single precision", arithmetic);
        }
        if (type.isFloatingPoint() || arithmetic.operator() == ArithmeticOperator.DIVIDE) {
            return written;
        }
        Digits result = digits.of(arithmetic);
        if (result.or(digits.of(arithmetic.left()))
                        .or(digits.of(arithmetic.right()))
                        .precision()
                > EXACT_DIGITS) {
            inFloatingPoint("this decimal arithmetic", arithmetic);
        }
        return roundedLater.remove(arithmetic) ? written : toScale(written, result);
    }

    /**
     * An integer that overflows 64 bits turns into a floating-point number, which is tested for. One of fewer bits is
     * shifted to the top of the 64 and back, so that it overflows where its type would.
     */
    private Fragment checked(ArithmeticOperand arithmetic, Fragment written) {
        boolean overflows = digits.mayOverflow(arithmetic)
                && arithmetic.operator() != ArithmeticOperator.REMAINDER
                && !(arithmetic.operator() == ArithmeticOperator.QUOTIENT
                        && arithmetic.right() instanceof LiteralOperand divisor
                        && !Objects.equals(divisor.value(), -1L));
        boolean isNested = nested.remove(arithmetic);
        boolean inherits = Lists.any(arithmetic.operands(), untested::contains);
        if (digits.isPresumed(arithmetic)) {
            if (isNested) {
                untested.add(arithmetic);
            }
            return isNested || arithmetic.operator().divides()
                    ? written
                    : sqlite.failing(OUTSIDE_BIGINT, List.of(written), "BIGINT is out of range", written, arithmetic);
        }
        if (!overflows && !inherits) {
            return written;
        }
        if (!isNested && !inherits && !arithmetic.type().equals(Type.BIGINT)) {
            return inRange(arithmetic, written);
        }
        Fragment value = overflows ? shifted(written, arithmetic.type()) : written;
        if (isNested) {
            untested.add(arithmetic);
            return value;
        }
        return sqlite.failing(
                "TYPEOF({0}) = 'real'", List.of(value), arithmetic.type() + " is out of range", value, arithmetic);
    }

    private static Fragment shifted(Fragment value, Type type) {
        if (type.equals(Type.BIGINT)) {
            return value;
        }
        long shift = 1L << (Long.SIZE - (type.equals(Type.INTEGER) ? Integer.SIZE : Short.SIZE));
        return Fragment.of(Precedence.PRODUCT, value.atLeast(Precedence.PRODUCT), " * " + shift + " / " + shift);
    }

    /** The result of a cast or a call, which must lie in the range of its type. */
    Fragment inRange(Operand node, Fragment value) {
        Type type = node.type();
        if (sqlite.approximates() || !type.isExactNumeric() || type.equals(Type.NUMBER) || !digits.mayOverflow(node)) {
            return value;
        }
        String outside = switch (type.kind()) {
            case SMALLINT -> "{0} NOT BETWEEN -32768 AND 32767";
            case INTEGER -> "{0} NOT BETWEEN -2147483648 AND 2147483647";
            case BIGINT -> OUTSIDE_BIGINT;
            default -> "ABS({0}) >= 1E" + type.integerDigits();
        };
        return sqlite.failing(outside, List.of(value), type + " is out of range", value, node);
    }

    Fragment division(ArithmeticOperand division, Fragment left, Fragment right) {
        Type type = division.type();
        boolean remainder = division.operator() == ArithmeticOperator.REMAINDER;
        if (type.isInteger()) {
            Fragment whole = Fragment.binary(Precedence.PRODUCT, left, remainder ? "%" : "/", right);
            // Its % cuts off the fractions of its operands, and its MOD is in floating point.
            return remainder && digits.isPresumed(division)
                    ? sqlite.failing(
                            "{0} <> TRUNC({0}) OR {1} <> TRUNC({1})",
                            List.of(left, right), "a fraction is bound into a remainder of integers", whole, division)
                    : whole;
        }
        Digits operands = digits.of(division.left()).or(digits.of(division.right()));
        boolean scales = type.isExactNumeric() && operands.scale() <= EXACT_DIGITS;
        if (remainder) {
            // In floating point 0.3 % 0.1 is nearly 0.1.
            return scales
                    ? Fragment.of(
                            Precedence.PRODUCT,
                            inUnits(left, operands),
                            " % ",
                            inUnits(right, operands),
                            " / 1E" + operands.scale())
                    : Fragment.call("MOD", left, right);
        }
        if (type.isExactNumeric() && operands.precision() > DIVISIBLE_DIGITS) {
            inFloatingPoint("this decimal division", division);
        }
        Fragment quotient = scales && operands.scale() > 0
                ? Fragment.binary(Precedence.PRODUCT, inUnits(left, operands), "/", inUnits(right, operands))
                : Fragment.binary(Precedence.PRODUCT, sqlite.castTo(Type.DOUBLE, left, division), "/", right);
        return division.operator() == ArithmeticOperator.QUOTIENT ? Fragment.call("TRUNC", quotient) : quotient;
    }

    /** A decimal as a whole number of its last place, in floating point. */
    static Fragment inUnits(Fragment value, Digits digits) {
        return Fragment.call(
                "ROUND", Fragment.binary(Precedence.PRODUCT, value, "*", Fragment.atom("1E" + digits.scale())));
    }

    /**
     * Rounding to the decimal's scale undoes the error of floating point, so that 0.06 + 0.01 equals 0.07. Its ROUND to
     * some places prints the number and reads it again, which takes several times as long as rounding the units.
     */
    static Fragment toScale(Fragment value, Digits digits) {
        if (digits.scale() == 0 || digits.scale() == Digits.UNBOUNDED.scale()) {
            return value;
        }
        return digits.scale() <= EXACT_DIGITS
                ? Fragment.binary(Precedence.PRODUCT, inUnits(value, digits), "/", Fragment.atom("1E" + digits.scale()))
                : Fragment.call("ROUND", value, Fragment.atom(String.valueOf(digits.scale())));
    }

    /** Whether a constant is read as an integer, or as a double that no other of its length is. */
    static boolean holds(BigDecimal constant) {
        BigDecimal plain = constant.stripTrailingZeros();
        return (plain.precision() <= EXACT_DIGITS && Math.abs(plain.scale()) < Double.MAX_EXPONENT / 4)
                || (constant.scale() == 0 && constant.toBigInteger().bitLength() < Long.SIZE);
    }

    /** Rounds an exact number to some places. */
    Fragment rounded(FunctionCall call, List<Fragment> arguments) {
        Digits value = digits.of(call.operands().get(0));
        long places =
                call.operands().get(1) instanceof LiteralOperand literal && literal.value() instanceof Long constant
                        ? constant
                        : -1;
        if (places >= value.scale()) {
            return arguments.get(0);
        }
        if (value.scale() == 0 && value.whole() > EXACT_DIGITS) {
            inFloatingPoint("this " + call.name(), call);
        }
        Fragment written =
                sqlite.calls().call(ScalarFunction.calledBy(call), places < 0 ? "" : "fraction", arguments, call);
        // Its ROUND and POWER give floating point, which a quotient would not truncate.
        return call.type().isInteger() ? sqlite.castTo(call.type(), inRange(call, written), call) : written;
    }
}
