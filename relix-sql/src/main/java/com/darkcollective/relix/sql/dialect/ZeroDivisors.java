package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;

/** Makes a division give, for a zero divisor, what the plan says and not what the engine would. */
final class ZeroDivisors {
    private ZeroDivisors() {}

    static Fragment divide(Dialect dialect, ArithmeticOperand arithmetic, Fragment left, Fragment right) {
        if (isNonZero(arithmetic.right()) || arithmetic.onZero() == dialect.onZero(arithmetic)) {
            return dialect.division(arithmetic, left, right);
        }
        if (arithmetic.onZero() == ZeroDivisor.NULL) {
            return dialect.division(arithmetic, left, Fragment.call("NULLIF", right, Fragment.atom("0")));
        }
        if (left.has(Fragment.Trait.VOLATILE)
                || right.has(Fragment.Trait.VOLATILE)
                || left.size() + right.size() > 2_000) {
            dialect.approximate(
                    "this division",
                    "to test for a zero divisor would repeat an operand, which here is volatile or very large",
                    arithmetic);
            return dialect.division(arithmetic, left, right);
        }
        Fragment isZero = Fragment.binary(Precedence.COMPARISON, right, "=", Fragment.atom("0"));
        if (arithmetic.onZero() == ZeroDivisor.FAILS) {
            Fragment fails = arithmetic.left() instanceof LiteralOperand literal && !literal.isNull()
                    ? isZero
                    : Fragment.and(
                            isZero,
                            Fragment.of(Precedence.COMPARISON, left.above(Precedence.COMPARISON), " IS NOT NULL"));
            return Fragment.atom(
                    "CASE WHEN ",
                    fails,
                    " THEN ",
                    dialect.raise("division by zero"),
                    " ELSE ",
                    dialect.division(arithmetic, left, right),
                    " END");
        }
        Fragment factor = dialect.literal(LiteralOperand.of(
                arithmetic.operator() == ArithmeticOperator.DIVIDE ? Double.POSITIVE_INFINITY : Double.NaN,
                arithmetic.location()));
        return Fragment.atom(
                "CASE WHEN ",
                isZero,
                " THEN ",
                Fragment.binary(Precedence.PRODUCT, left, "*", factor),
                " ELSE ",
                dialect.division(arithmetic, left, right),
                " END");
    }

    static boolean isNonZero(Operand divisor) {
        return divisor instanceof LiteralOperand literal
                && literal.value() instanceof Number number
                && number.doubleValue() != 0;
    }
}
