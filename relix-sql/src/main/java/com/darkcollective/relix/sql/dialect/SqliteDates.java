package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.sql.text.Fragment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** SQLite has no intervals. A constant one is added through the modifiers of a date function. */
final class SqliteDates {
    static final ScalarFunction SHIFT = CallWriter.internal("shift by");

    /** The text of a time less its midnight, which sorts among the texts of dates as the time does among their midnights. */
    private static final ScalarFunction AMONG_DAYS =
            CallWriter.internal("AmongDays").spelled("SQLite REPLACE({0}, ' 00:00:00', '')");

    private SqliteDates() {}

    /** A comparison of a date with a constant time, in which the date stays bare for its index. Any other expression stays. */
    static Operand comparedAsDays(Operand test) {
        if (test.kind() != Kind.COMPARISON && test.kind() != Kind.IN) {
            return test;
        }
        boolean ofDays = Lists.any(test.operands(), SqliteDates::isMidnightOfAColumn)
                && Lists.all(
                        test.operands(),
                        side -> isMidnightOfAColumn(side)
                                || FreeColumns.of(side).isEmpty());
        return ofDays ? test.mapOperands(SqliteDates::amongDays) : test;
    }

    private static boolean isMidnightOfAColumn(Operand value) {
        return isMidnight(value) && value.operands().get(0).kind() == Kind.ATTRIBUTE;
    }

    private static boolean isMidnight(Operand value) {
        return value instanceof CastOperand cast
                && cast.value().type().equals(Type.DATE)
                && (cast.type().equals(Type.TIMESTAMP) || cast.type().equals(Type.TIMESTAMPTZ));
    }

    private static Operand amongDays(Operand time) {
        return isMidnight(time)
                ? time.operands().get(0)
                : new FunctionCall(AMONG_DAYS, List.of(time), FunctionTraits.PURE, Type.DATE, time.location());
    }

    /** The sum of a time and a constant interval as a call of {@link #SHIFT}. Any other expression stays as it is. */
    static Operand shift(Sqlite sqlite, Operand expression) {
        if (!(expression instanceof ArithmeticOperand sum
                        && sum.right() instanceof LiteralOperand literal
                        && literal.value() instanceof Interval interval)
                || sum.type().equals(Type.INTERVAL)) {
            return expression;
        }
        if (interval.micros() % 1_000_000 != 0) {
            throw sqlite.unsupported("this interval", "its date functions keep no microseconds", literal);
        }
        int sign = sum.operator() == ArithmeticOperator.SUBTRACT ? -1 : 1;
        List<Operand> arguments = new ArrayList<>(List.of(sum.left()));
        Stream.of(
                        sign * interval.months() + " months",
                        sign * interval.days() + " days",
                        sign * interval.micros() / 1_000_000 + " seconds")
                .filter(modifier -> !modifier.startsWith("0"))
                .forEach(modifier -> arguments.addAll(
                        modifier.endsWith("months")
                                ? List.of(LiteralOperand.of(modifier), LiteralOperand.of("floor"))
                                : List.of(LiteralOperand.of(modifier))));
        return new FunctionCall(SHIFT, arguments, FunctionTraits.PURE, sum.type(), sum.location());
    }

    /** A date and a number of days, or two dates. */
    static Fragment arithmetic(Sqlite sqlite, ArithmeticOperand arithmetic, Fragment left, Fragment right) {
        List<Fragment> operands = List.of(left, right);
        if (!arithmetic.type().equals(Type.DATE)) {
            return sqlite.fill(
                    "CAST(JULIANDAY({0}) - JULIANDAY({1}) AS INTEGER)", operands, "a difference of dates", arithmetic);
        }
        String sum = arithmetic.operator() == ArithmeticOperator.ADD
                ? "DATE({0}, {1} || ' days')"
                : "DATE({0}, -{1} || ' days')";
        return withinItsYears(sqlite, sum, operands, arithmetic);
    }

    /** Past the year 9999 its date functions give NULL, and before the year 1 text that is out of order. */
    private static Fragment withinItsYears(Sqlite sqlite, String template, List<Fragment> operands, Operand node) {
        Fragment sum = sqlite.fill(template, operands, "this sum", node);
        String given = node instanceof FunctionCall ? "{0} IS NOT NULL" : "{0} || {1} IS NOT NULL";
        return sqlite.approximates()
                ? sum
                : sqlite.failing(
                        "COALESCE(" + template + ", '') < '0001' AND " + given,
                        operands,
                        "the year is not from 1 to 9999",
                        sum,
                        node);
    }

    static Fragment shifted(Sqlite sqlite, FunctionCall call, List<Fragment> arguments) {
        // The fraction of a second is cut off, and put back, since the date functions would round it.
        List<Fragment> parts = List.of(arguments.get(0), Fragment.list(arguments.subList(1, arguments.size())));
        String modifiers = arguments.size() > 1 ? ", {1}" : "";
        return call.type().equals(Type.TIME)
                ? sqlite.fill("(TIME(SUBSTR({0}, 1, 8)" + modifiers + ") || SUBSTR({0}, 9))", parts, "this sum", call)
                : withinItsYears(
                        sqlite, "(DATETIME(SUBSTR({0}, 1, 19)" + modifiers + ") || SUBSTR({0}, 20))", parts, call);
    }
}
