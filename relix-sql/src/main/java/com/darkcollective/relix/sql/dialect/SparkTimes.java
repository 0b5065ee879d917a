package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.function.builtin.DateFields;
import com.darkcollective.relix.analysis.function.builtin.DateFunctions;
import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Times on Spark. Its functions take a plain timestamp through the session's zone, where some times do not exist. Its
 * intervals hold either months or microseconds, but for those of MAKE_INTERVAL, which cannot be compared.
 */
final class SparkTimes {
    private SparkTimes() {}

    static Fragment literal(Interval interval) {
        if (interval.months() == 0) {
            return Fragment.atom("INTERVAL " + interval.days() + " DAYS"
                    + (interval.micros() == 0 ? "" : " " + seconds(interval) + " SECONDS"));
        }
        return interval.days() == 0 && interval.micros() == 0
                ? Fragment.atom("INTERVAL " + interval.months() + " MONTHS")
                : inAllUnits(interval);
    }

    private static Fragment inAllUnits(Interval interval) {
        return Fragment.atom("MAKE_INTERVAL(0, " + interval.months() + ", 0, " + interval.days() + ", 0, 0, "
                + seconds(interval) + ")");
    }

    private static String seconds(Interval interval) {
        return BigDecimal.valueOf(interval.micros(), 6).stripTrailingZeros().toPlainString();
    }

    static void requireComparable(Spark spark, Operand comparison) {
        if (Lists.any(comparison.operands(), SparkTimes::hasMonths)
                && Lists.any(comparison.operands(), SparkTimes::hasDays)) {
            throw spark.unsupported("this comparison of intervals", "it gives a month no length", comparison);
        }
    }

    private static boolean hasMonths(Operand value) {
        return value instanceof LiteralOperand literal
                ? literal.value() instanceof Interval interval && interval.months() != 0
                : value.type().equals(Type.INTERVAL) && Lists.any(value.operands(), SparkTimes::hasMonths);
    }

    private static boolean hasDays(Operand value) {
        return value instanceof LiteralOperand literal
                ? literal.value() instanceof Interval interval && (interval.days() != 0 || interval.micros() != 0)
                : isDifference(value)
                        || (value.type().equals(Type.INTERVAL) && Lists.any(value.operands(), SparkTimes::hasDays));
    }

    private static boolean isDifference(Operand value) {
        return value instanceof ArithmeticOperand difference
                && difference.type().equals(Type.INTERVAL)
                && !difference.left().type().equals(Type.INTERVAL);
    }

    private static boolean isWhole(Operand factor) {
        return (factor instanceof CastOperand cast && cast.value().type().isInteger())
                || (factor instanceof LiteralOperand literal
                        && literal.value() instanceof Double number
                        && number % 1 == 0);
    }

    /** An operation on times or intervals, or null where Spark's own is right. */
    static @Nullable Fragment arithmetic(Spark spark, ArithmeticOperand arithmetic, Fragment left, Fragment right) {
        Type first = arithmetic.left().type();
        if (first.equals(Type.TIME)) {
            throw spark.unsupported("arithmetic on a TIME", "it has no such type", arithmetic);
        }
        String symbol = arithmetic.operator().symbol();
        if (first.equals(Type.DATE)) {
            return arithmetic.type().equals(Type.DATE)
                    ? Fragment.binary(Precedence.SUM, left, symbol, spark.castTo(Type.INTEGER, right, arithmetic))
                    : Fragment.call("DATEDIFF", left, right);
        }
        if (arithmetic.type().equals(Type.TIMESTAMPTZ)) {
            return ofAnInstant(spark, arithmetic, left);
        }
        if (!arithmetic.right().type().equals(Type.DOUBLE)
                || (arithmetic.operator() == ArithmeticOperator.MULTIPLY && isWhole(arithmetic.right()))
                || isDifference(arithmetic.left())) {
            return null;
        }
        if (!(arithmetic.left() instanceof LiteralOperand literal && literal.value() instanceof Interval interval)) {
            spark.approximate("this fraction of an interval", "it rounds months to whole ones", arithmetic);
            return null;
        }
        if (interval.months() == 0) {
            return null;
        }
        // What is left of a month goes to the days, at 30 to the month, and of a day to the seconds.
        String months = interval.months() + " " + symbol + " {0}";
        String days = "(ROUND(" + months + " % 1 * 30, 6) + " + interval.days() + " " + symbol + " {0})";
        return spark.fill(
                "MAKE_INTERVAL(0, INT(" + months + "), 0, INT(" + days + "), 0, 0, " + days + " % 1 * 86400 + "
                        + seconds(interval) + " " + symbol + " {0})",
                List.of(right),
                "this fraction of an interval",
                arithmetic);
    }

    /** It takes 24 hours for a day of the session's calendar, which can have 23 or 25. */
    private static @Nullable Fragment ofAnInstant(Spark spark, ArithmeticOperand arithmetic, Fragment left) {
        Operand span = arithmetic.right();
        if (span instanceof LiteralOperand literal) {
            return literal.value() instanceof Interval interval && interval.micros() != 0
                    ? Fragment.binary(
                            Precedence.SUM, left, arithmetic.operator().symbol(), inAllUnits(interval))
                    : null;
        }
        boolean wholeDays = span instanceof ArithmeticOperand product
                && product.operator() == ArithmeticOperator.MULTIPLY
                && isWhole(product.right())
                && product.left() instanceof LiteralOperand unit
                && unit.value() instanceof Interval interval
                && interval.micros() == 0;
        if (!wholeDays) {
            spark.approximate(
                    "this sum of an instant and an interval", "it does not tell 24 hours from a day", arithmetic);
        }
        return null;
    }

    /** A call of a function of times, or null where its template is right. */
    static @Nullable Fragment call(Spark spark, FunctionCall call, List<Fragment> arguments) {
        if (call.operands().size() == 1
                && call.operands().get(0).type().equals(Type.INTERVAL)
                && DateFields.isEpoch(call)) {
            return secondsOf(spark, call.operands().get(0), arguments.get(0));
        }
        if (call.type().equals(Type.INTERVAL) && call.is(DateFunctions.CALENDAR_DIFFERENCE)) {
            spark.approximate("this difference of instants", "it leaves out the hour by which clocks change", call);
            return Fragment.binary(Precedence.SUM, arguments.get(0), "-", arguments.get(1));
        }
        return null;
    }

    /** A cast to a number counts an interval's last field. */
    private static Fragment secondsOf(Spark spark, Operand interval, Fragment written) {
        if (hasMonths(interval)) {
            throw spark.unsupported("the seconds of an interval with months", "it gives a month no length", interval);
        }
        return Fragment.atom("CAST(CAST(", written, " AS INTERVAL DAY TO SECOND) AS DECIMAL(20,6))");
    }
}
