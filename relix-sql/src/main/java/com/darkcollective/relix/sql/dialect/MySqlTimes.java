package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.text.Fragment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Times on MySQL. It has no intervals, only units to add. Its years end at 9999, beyond which it gives NULL. */
final class MySqlTimes {
    private static final ScalarFunction ADD_MONTHS = adding("MONTH");
    private static final ScalarFunction ADD_DAYS = adding("DAY");
    private static final ScalarFunction ADD_MICROSECONDS = adding("MICROSECOND");

    private MySqlTimes() {}

    private static ScalarFunction adding(String unit) {
        String sum = "TIMESTAMPADD(" + unit + ", {1}, {0})";
        return CallWriter.internal("date arithmetic")
                .spelled(
                        "MySQL " + sum + "\nMySQL [fails] " + sum + " IS NULL AND {0} IS NOT NULL AND {1} IS NOT NULL");
    }

    /** A sum of a time and days, or a whole multiple of a constant interval, as calls. Any other expression stays. */
    static Operand shifted(Dialect dialect, Operand expression) {
        if (!(expression instanceof ArithmeticOperand sum) || sum.type().isNumeric()) {
            return expression;
        }
        long sign = sum.operator() == ArithmeticOperator.SUBTRACT ? -1 : 1;
        if (sum.type().equals(Type.DATE)) {
            return add(ADD_DAYS, sum.left(), sign, sum.right());
        }
        Operand span = sum.right();
        Operand times = null;
        if (span instanceof ArithmeticOperand product
                && product.operator() == ArithmeticOperator.MULTIPLY
                && product.right() instanceof CastOperand factor
                && factor.value().type().isInteger()) {
            span = product.left();
            times = factor.value();
        }
        if (sum.type().equals(Type.INTERVAL)
                || sum.type().equals(Type.TIME)
                || !(span instanceof LiteralOperand literal && literal.value() instanceof Interval interval)) {
            throw dialect.unsupported(
                    "this arithmetic on times", "it has no intervals, beyond adding a constant one to a date", sum);
        }
        Operand moved = add(ADD_MONTHS, sum.left(), sign * interval.months(), times);
        return add(
                ADD_MICROSECONDS, add(ADD_DAYS, moved, sign * interval.days(), times), sign * interval.micros(), times);
    }

    private static Operand add(ScalarFunction units, Operand time, long amount, @Nullable Operand times) {
        if (amount == 0) {
            return time;
        }
        SourceLocation at = time.location();
        Operand count = LiteralOperand.of(amount, at);
        if (times != null) {
            count = amount == 1
                    ? times
                    : new ArithmeticOperand(
                            ArithmeticOperator.MULTIPLY, times, count, ZeroDivisor.FAILS, Type.BIGINT, at);
        }
        return new FunctionCall(units, List.of(time, count), FunctionTraits.PURE.asFailing(), time.type(), at);
    }

    /** It holds an instant as the time of day in the session's zone, which serves to take the present apart. */
    static void requireNoInstant(Dialect dialect, Operand expression) {
        if (expression.type().equals(Type.TIMESTAMPTZ)
                && !(expression instanceof FunctionCall call && call.has(FunctionProperty.READS_THE_CLOCK))
                && !(expression instanceof AttributeOperand)) {
            dialect.approximate(
                    "this instant",
                    "it has only the time in the session's zone, where an hour may come twice",
                    expression);
        }
    }

    static Fragment literal(Dialect dialect, String text, LiteralOperand literal) {
        Type type = literal.type();
        dialect.type(type, literal);
        if (!type.equals(Type.TIME) && (text.endsWith("BC") || text.indexOf('-') != "9999".length())) {
            throw dialect.unsupported("this date", "its years run from 1 to 9999", literal);
        }
        return type.equals(Type.TIMESTAMPTZ)
                ? Fragment.atom(
                        "CONVERT_TZ(TIMESTAMP ", dialect.string(text.replace("+00", "")), ", '+00:00', @@time_zone)")
                : Fragment.atom(type.kind() + " ", dialect.string(text));
    }
}
