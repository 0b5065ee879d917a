package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.util.StringJoiner;

/** What DuckDB does not do exactly with decimals. */
final class DuckDbDecimals {
    private static final int MOST_DIGITS = 38;

    /** A divisor is taken to have no more digits before its point. A larger one may overflow. */
    private static final int DIVISOR_DIGITS = 18;

    /** A quotient that was rounded must have at least this many units of its last place. */
    private static final String FEWEST_UNITS = "1000000000";

    private DuckDbDecimals() {}

    /** Long division. The state {@code s} is the quotient, the remainder and the divisor. Each step brings down some more zeros. */
    static Fragment divide(ArithmeticOperand division, Fragment left, Fragment right) {
        Type divisor = division.right().type();
        int scale = division.type().scale();
        int stride = Math.max(4, MOST_DIGITS - Math.min(divisor.integerDigits(), DIVISOR_DIGITS) - divisor.scale());
        StringJoiner steps = new StringJoiner(", ", "[", "]").add("[1]");
        for (int zeros = scale - division.left().type().scale() + divisor.scale(); zeros > 0; zeros -= stride) {
            steps.add("[1" + "0".repeat(Math.min(zeros, stride)) + "]");
        }
        String byZero = division.onZero() == ZeroDivisor.FAILS
                ? "WHEN s[3] = 0 AND s[2] IS NOT NULL THEN ERROR('division by zero') "
                : "";
        return Fragment.of(
                Precedence.PRODUCT,
                "CAST(LIST_TRANSFORM([LIST_REDUCE(" + steps
                        + ", LAMBDA s, m: [s[1] * m[1] + s[2] * m[1] // s[3], COALESCE(s[2] * m[1] % s[3], 0 * s[2]), s[3]], [0, ",
                digits(left, division.left().type()),
                ", ",
                digits(right, divisor),
                "])], LAMBDA s: CASE " + byZero + "WHEN s[2] <> 0 AND ABS(s[1]) < " + FEWEST_UNITS
                        + " THEN ERROR('a quotient is too small for " + scale
                        + " decimal places') ELSE s[1] + 2 * s[2] // s[3] END)[1] AS DECIMAL("
                        + division.type().precision() + ",0)) * 0." + "0".repeat(scale - 1) + "1");
    }

    /** Text to be cast to a decimal. DuckDB rounds by the first digit however small the exponent, so 9e-7 is a cent. */
    static Fragment withoutUnderflow(Fragment text, Type decimal) {
        int least = decimal.scale() + 2;
        String exponents = least < 10
                ? "[" + least + "-9]|[1-9][0-9]+"
                : (least / 10) + "[" + (least % 10) + "-9]|[" + (least / 10 + 1) + "-9][0-9]|[1-9][0-9]{2,}";
        return Fragment.atom(
                "REGEXP_REPLACE(", text, ", '^ *[-+]?[0-9]([.][0-9]*)?[eE]-0*(" + exponents + ") *$', '0')");
    }

    /** The digits of an exact number, without its point. */
    static Fragment digits(Fragment value, Type type) {
        return type.scale() == 0
                ? Fragment.atom("CAST(", value, " AS HUGEINT)")
                : Fragment.atom(
                        "CAST(REPLACE(CAST(CAST(",
                        value,
                        " AS DECIMAL(38," + type.scale() + ")) AS VARCHAR), '.', '') AS HUGEINT)");
    }
}
