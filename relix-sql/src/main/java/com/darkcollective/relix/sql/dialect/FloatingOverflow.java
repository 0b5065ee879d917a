package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Overflow;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BinaryOperator;

/**
 * Makes floating-point arithmetic fail where the plan says, on an engine that overflows to an infinity. An infinity
 * spreads to the result, so a whole formula is tested once: it overflowed if its terms are finite and it is not.
 */
final class FloatingOverflow {
    /** A formula without its test. */
    private record Formula(Fragment value, List<Fragment> terms, boolean mayOverflow) {}

    private static final int MOST_TERMS = 32;

    private final Dialect dialect;
    private final String isFinite;
    private final IdentityHashMap<Operand, Formula> written = new IdentityHashMap<>();

    /** The template {@code isFinite} tests a number. */
    FloatingOverflow(Dialect dialect, String isFinite) {
        this.dialect = dialect;
        this.isFinite = isFinite;
    }

    /** An operation whose operands have just been written, and which {@code operator} spells. */
    Fragment checked(ArithmeticOperand operation, Fragment left, Fragment right, BinaryOperator<Fragment> operator) {
        if (!operation.type().isFloatingPoint() || operation.onZero() != ZeroDivisor.FAILS || dialect.approximates()) {
            return operator.apply(left, right);
        }
        Formula first = formula(operation.left(), left);
        // An infinite divisor gives zero, so it keeps its own test.
        Formula second =
                operation.operator().divides() ? term(operation.right(), right) : formula(operation.right(), right);
        Formula whole = new Formula(
                operator.apply(first.value(), second.value()),
                Lists.concat(first.terms(), second.terms()),
                first.mayOverflow() || second.mayOverflow() || mayOverflow(operation));
        if (whole.terms().size() > MOST_TERMS
                || operation.isVolatile()
                || whole.value().size() > Templates.REPEATABLE_SIZE / MOST_TERMS) {
            written.remove(operation);
            return operator.apply(left, right);
        }
        written.put(operation, whole);
        if (!whole.mayOverflow()) {
            return whole.value();
        }
        Fragment overflowed = Fragment.of(Precedence.COMPARISON, finite(whole.value(), operation), " IS NOT TRUE");
        for (Fragment term : whole.terms()) {
            overflowed = Fragment.and(overflowed, finite(term, operation));
        }
        return Fragment.atom(
                "CASE WHEN ",
                overflowed,
                " THEN ",
                dialect.raise(operation.type() + " is out of range"),
                " ELSE ",
                whole.value(),
                " END");
    }

    private Fragment finite(Fragment value, Operand node) {
        return dialect.fill(isFinite, List.of(value), "this arithmetic", node);
    }

    private Formula formula(Operand operand, Fragment value) {
        Formula formula = written.get(operand);
        return formula == null ? term(operand, value) : formula;
    }

    private static Formula term(Operand operand, Fragment value) {
        return new Formula(value, Double.isFinite(magnitude(operand)) ? List.of() : List.of(value), false);
    }

    /** That of a constant, or else NaN. */
    private static double magnitude(Operand operand) {
        return operand instanceof LiteralOperand literal && literal.value() instanceof Number number
                ? Math.abs(number.doubleValue())
                : Double.NaN;
    }

    private static boolean mayOverflow(ArithmeticOperand operation) {
        Operand right = operation.right();
        boolean shrinks = switch (operation.operator()) {
            case MULTIPLY -> magnitude(operation.left()) <= 1 || magnitude(right) <= 1;
            case DIVIDE ->
                magnitude(right) >= 1
                        || (right instanceof CastOperand cast
                                && cast.value().type().isInteger());
            case QUOTIENT, REMAINDER -> true;
            case ADD, SUBTRACT -> false;
        };
        return !shrinks && Overflow.inArithmetic(operation.operator(), operation.left(), right, operation.type());
    }
}
