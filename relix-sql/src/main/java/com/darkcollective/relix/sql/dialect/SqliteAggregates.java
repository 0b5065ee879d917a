package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.analysis.function.builtin.Statistics;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.util.List;

/** Builds the aggregates that SQLite lacks from those that it has. */
final class SqliteAggregates {
    private SqliteAggregates() {}

    static Fragment write(Sqlite sqlite, WrittenAggregate aggregate) {
        AggregateCall call = aggregate.call();
        if (call.isDistinct() && (aggregate.over() != null || call.arguments().size() > 1)) {
            throw sqlite.unsupported(
                    "this " + call.name() + "(DISTINCT …)",
                    "it takes DISTINCT only in a plain aggregate of one argument",
                    call);
        }
        if (call.type().equals(Type.INTERVAL)) {
            throw sqlite.unsupported("a " + call.name() + " of intervals", "it has no such type", call);
        }
        if (call.is(Aggregates.SUM) || call.is(Aggregates.REAL_SUM)) {
            return sum(sqlite, aggregate);
        }
        if (call.is(Aggregates.AVG)) {
            return average(sqlite, aggregate);
        }
        return call.type().equals(Type.DOUBLE) && Statistics.isSpread(call)
                ? spread(sqlite, aggregate)
                : aggregate.as(sqlite.calls().nameOf(call), aggregate.arguments());
    }

    /** Exact numbers are summed as integers. A total that no number of SQLite's can hold is an error. */
    private static Fragment sum(Sqlite sqlite, WrittenAggregate aggregate) {
        AggregateCall call = aggregate.call();
        Fragment plain = aggregate.as("SUM", aggregate.arguments());
        if (call.type().equals(Type.REAL)) {
            sqlite.approximate("this sum", "it has no single precision", call);
        }
        if (call.type().kind() != TypeKind.DECIMAL
                || sqlite.digits.isPresumed(call.arguments().get(0))) {
            return plain;
        }
        Digits digits = sqlite.digits.of(call.arguments().get(0));
        if (call.arguments().get(0).type().isInteger()) {
            return digits.whole() <= SqliteNumbers.DIVISIBLE_DIGITS || call.isDistinct() || call.isVolatile()
                    ? plain
                    : sumOfLongIntegers(sqlite, aggregate);
        }
        if (digits.scale() >= SqliteNumbers.EXACT_DIGITS) {
            sqlite.numbers.inFloatingPoint("a sum of decimals that have no fixed scale", call);
        }
        if (sqlite.approximates()) {
            return SqliteNumbers.toScale(plain, digits);
        }
        Fragment units = aggregate.as("SUM", List.of(inUnits(aggregate, digits)));
        String tooLong =
                digits.precision() > SqliteNumbers.EXACT_DIGITS ? "MAX(ABS({0}), {1}) >= 1E15" : "ABS({0}) >= 1E15";
        return sqlite.failing(
                tooLong,
                List.of(units, aggregate.as("MAX", List.of(Fragment.call("ABS", inUnits(aggregate, digits))))),
                "the sum has over 15 digits",
                Fragment.binary(Precedence.PRODUCT, units, "/", Fragment.atom("1E" + digits.scale())),
                call);
    }

    /** Its SUM fails at 64 bits, even on the way to a smaller total, so the high and the low digits are summed apart. */
    private static Fragment sumOfLongIntegers(Sqlite sqlite, WrittenAggregate aggregate) {
        Fragment high = sumOf(
                sqlite, aggregate, "{0} / 1000000000", aggregate.arguments().get(0));
        Fragment low = sumOf(
                sqlite, aggregate, "{0} % 1000000000", aggregate.arguments().get(0));
        Fragment total = sqlite.fill("({0} * 1000000000 + {1})", List.of(high, low), "this sum", aggregate.call());
        return sqlite.approximates()
                ? total
                : sqlite.failing(
                        "TYPEOF({0}) = 'real' AND {1} % 1000000000 <> 0",
                        List.of(total, low), "the sum has over 15 digits and over 64 bits", total, aggregate.call());
    }

    private static Fragment average(Sqlite sqlite, WrittenAggregate aggregate) {
        AggregateCall call = aggregate.call();
        Digits digits = sqlite.digits.of(call.arguments().get(0));
        boolean exact =
                digits.precision() <= SqliteNumbers.DIVISIBLE_DIGITS && !(call.isVolatile() && digits.scale() > 0);
        if (call.type().isExactNumeric()
                && !exact
                && !sqlite.digits.isPresumed(call.arguments().get(0))) {
            sqlite.numbers.inFloatingPoint("this average", call);
        }
        if (!exact || digits.scale() == 0) {
            return aggregate.as("AVG", aggregate.arguments());
        }
        return sqlite.fill(
                "({0} / ({1} * 1E" + digits.scale() + "))",
                List.of(
                        aggregate.as("SUM", List.of(inUnits(aggregate, digits))),
                        aggregate.as("COUNT", aggregate.arguments())),
                "this average",
                call);
    }

    private static Fragment spread(Sqlite sqlite, WrittenAggregate aggregate) {
        AggregateCall call = aggregate.call();
        String what = "this " + call.name();
        if (call.isDistinct() || call.isVolatile()) {
            throw sqlite.unsupported(what, "it has no such aggregate, and sums cannot stand in here", call);
        }
        Digits digits = sqlite.digits.of(call.arguments().get(0));
        Fragment count = aggregate.as("COUNT", aggregate.arguments());
        Fragment squares;
        if (digits.precision() <= Type.INTEGER.integerDigits()) {
            squares = squaredDeviations(sqlite, aggregate, digits, count);
        } else {
            sqlite.approximate(what, "it takes it from sums of squares, which can cancel", call);
            Fragment value = aggregate.arguments().get(0);
            squares = sqlite.fill(
                    "MAX({0} - POWER({1}, 2) / {2}, 0.0)",
                    List.of(
                            sumOf(sqlite, aggregate, "POWER({0}, 2)", value),
                            aggregate.as("TOTAL", List.of(value)),
                            count),
                    what,
                    call);
        }
        boolean root = call.is(Statistics.STDDEV_POP) || call.is(Statistics.STDDEV_SAMP);
        String variance =
                call.is(Statistics.VAR_POP) || call.is(Statistics.STDDEV_POP) ? "({0} / {1})" : "({0} / ({1} - 1))";
        return sqlite.fill((root ? "SQRT" : "") + variance, List.of(squares, count), what, call);
    }

    /**
     * Σ(x − mean)², with no cancelling in floating point. With x = 2¹⁶h + l, the sums of h², hl and l² fit integers, and
     * there they are moved to the halves of m, the whole number nearest the mean.
     */
    private static Fragment squaredDeviations(
            Sqlite sqlite, WrittenAggregate aggregate, Digits digits, Fragment count) {
        Fragment value = inUnits(aggregate, digits);
        Fragment middle = Fragment.atom("CAST(ROUND(", aggregate.as("AVG", List.of(value)), ") AS INTEGER)");
        String high = "({0} >> 16)";
        String low = "({0} & 65535)";
        List<Fragment> parts = List.of(
                middle,
                count,
                sumOf(sqlite, aggregate, high, value),
                sumOf(sqlite, aggregate, low, value),
                sumOf(sqlite, aggregate, high + " * " + high, value),
                sumOf(sqlite, aggregate, high + " * " + low, value),
                sumOf(sqlite, aggregate, low + " * " + low, value));
        String highs = "({4} - " + high + " * (2 * {2} - {1} * " + high + "))";
        String mixed = "({5} - " + high + " * {3} - " + low + " * ({2} - {1} * " + high + "))";
        String lows = "({6} - " + low + " * (2 * {3} - {1} * " + low + "))";
        String offset = "POWER({2} * 65536 + {3} - {1} * {0}, 2) / {1}";
        return sqlite.fill(
                "(((" + highs + " * 65536 + 2 * " + mixed + ") * 65536 + " + lows + " - " + offset + ") / 1E"
                        + 2 * digits.scale() + ")",
                parts,
                "this " + aggregate.call().name(),
                aggregate.call());
    }

    private static Fragment sumOf(Sqlite sqlite, WrittenAggregate aggregate, String term, Fragment value) {
        return aggregate.as("SUM", List.of(sqlite.fill(term, List.of(value), "this aggregate", aggregate.call())));
    }

    /** The argument, as an integer that counts its last place. */
    private static Fragment inUnits(WrittenAggregate aggregate, Digits digits) {
        Fragment value = aggregate.arguments().get(0);
        return aggregate.call().arguments().get(0).type().isInteger()
                ? value
                : Fragment.atom("CAST(", SqliteNumbers.inUnits(value, digits), " AS INTEGER)");
    }
}
