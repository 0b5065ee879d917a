package com.darkcollective.relix.optimizer.internal.materialize;

import com.darkcollective.relix.analysis.function.builtin.DateFields;
import com.darkcollective.relix.analysis.function.builtin.DateFunctions;
import com.darkcollective.relix.analysis.typing.Rollup;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ResolvedFunction;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The calendar's hierarchy: what is known of a time from the start of its day, its month or another period. */
final class Periods {
    /** From the finest. Each is a whole number of any before it, except of a week. */
    private static final List<String> UNITS =
            List.of("second", "minute", "hour", "day", "week", "month", "quarter", "year");

    private static final int DAY = UNITS.indexOf("day");
    private static final int WEEK = UNITS.indexOf("week");

    /** The longest period within which each field stays the same. */
    private static final Map<ResolvedFunction, String> FIELDS = Map.ofEntries(
            Map.entry(DateFields.MINUTE, "minute"),
            Map.entry(DateFields.HOUR, "hour"),
            Map.entry(DateFields.DAY, "day"),
            Map.entry(DateFields.DAY_OF_WEEK, "day"),
            Map.entry(DateFields.ISO_DAY_OF_WEEK, "day"),
            Map.entry(DateFields.DAY_OF_YEAR, "day"),
            Map.entry(DateFields.WEEK, "week"),
            Map.entry(DateFields.ISO_YEAR, "week"),
            Map.entry(DateFields.ERA_ISO_YEAR, "week"),
            Map.entry(DateFields.MONTH, "month"),
            Map.entry(DateFields.QUARTER, "quarter"),
            Map.entry(DateFields.YEAR, "year"),
            Map.entry(DateFields.ERA_YEAR, "year"),
            Map.entry(DateFields.DECADE, "year"),
            Map.entry(DateFields.CENTURY, "year"));

    /** A function of a time that is the same throughout each period of a unit. */
    record Period(Operand time, int unit) {
        boolean divides(int coarser) {
            return unit == coarser || (unit < coarser && unit != WEEK);
        }
    }

    private Periods() {}

    private static boolean isTime(Type type) {
        return type.equals(Type.DATE) || type.equals(Type.TIMESTAMP) || type.equals(Type.TIMESTAMPTZ);
    }

    /** A date, if this is one made a timestamp. */
    static Operand unwidened(Operand value) {
        return value instanceof CastOperand cast
                        && isTime(cast.type())
                        && cast.value().type().equals(Type.DATE)
                ? cast.value()
                : value;
    }

    /** PostgreSQL truncates a date as an instant, and prints it so. The reader makes an instant of the truncated date. */
    static Operand canonical(Operand value) {
        if (value instanceof FunctionCall call
                && call.is(DateFunctions.DATE_TRUNC)
                && call.type().equals(Type.TIMESTAMPTZ)) {
            Operand date = unwidened(call.operands().get(1));
            if (date.type().equals(Type.DATE)) {
                return Rollup.as(
                        Type.TIMESTAMPTZ,
                        call.with(List.of(call.operands().get(0), Rollup.as(Type.TIMESTAMP, date)), Type.TIMESTAMP));
            }
        }
        return value;
    }

    /** The period that a truncation, a field or a conversion to a date needs to know, or null. */
    static @Nullable Period needed(Operand value) {
        String unit = null;
        if (value instanceof CastOperand && value.type().equals(Type.DATE)) {
            unit = "day";
        } else if (value instanceof FunctionCall call && call.function() != null) {
            unit = call.is(DateFunctions.DATE_TRUNC) && call.operands().get(0) instanceof LiteralOperand name
                    ? (String) name.value()
                    : FIELDS.get(call.function());
        }
        Operand time = unit == null
                ? null
                : unwidened(value.operands().get(value.operands().size() - 1));
        return time != null && isTime(time.type()) ? new Period(time, UNITS.indexOf(unit)) : null;
    }

    /** The period whose start a value is, or null. Only from a day up does that outlast a change of type. */
    static @Nullable Period started(Operand value) {
        if (!isTime(value.type())) {
            return null;
        }
        Period inner = value instanceof CastOperand cast ? started(cast.value()) : null;
        return inner != null && inner.unit >= DAY ? inner : needed(value);
    }

    /** A range that ends where periods start, as a condition on the column that holds their starts. Otherwise null. */
    static @Nullable Operand onStarts(Range range, Period period, Operand start) {
        Object limit = range.bound().limit().value();
        ComparisonOperator operator = range.bound().operator();
        LocalDateTime time = limit instanceof LocalDate day
                ? day.atStartOfDay()
                : limit instanceof LocalDateTime local ? local : null;
        if (time == null
                || range.zoned()
                || (operator != ComparisonOperator.GREATER_OR_EQUAL && operator != ComparisonOperator.LESS)
                || !isStart(time, UNITS.get(period.unit))) {
            return null;
        }
        SourceLocation at = range.bound().limit().location();
        Operand bound = start.type().equals(Type.DATE)
                ? new LiteralOperand(time.toLocalDate(), Type.DATE, at)
                : Rollup.as(start.type(), new LiteralOperand(time, Type.TIMESTAMP, at));
        return new ComparisonPredicate(operator, start, bound, at);
    }

    private static boolean isStart(LocalDateTime time, String unit) {
        boolean midnight = time.toLocalTime().equals(LocalTime.MIDNIGHT);
        return switch (unit) {
            case "year" -> midnight && time.getDayOfYear() == 1;
            case "quarter" -> midnight && time.get(IsoFields.DAY_OF_QUARTER) == 1;
            case "month" -> midnight && time.getDayOfMonth() == 1;
            case "week" -> midnight && time.getDayOfWeek() == DayOfWeek.MONDAY;
            case "day" -> midnight;
            case "hour" -> time.equals(time.truncatedTo(ChronoUnit.HOURS));
            case "minute" -> time.equals(time.truncatedTo(ChronoUnit.MINUTES));
            default -> time.equals(time.truncatedTo(ChronoUnit.SECONDS));
        };
    }

    /** How finely a key groups, to rank views of unknown size: the least for a year, and the most for what is no period. */
    static int fineness(Operand key) {
        Period period = started(key);
        return UNITS.size() - (period == null ? -1 : period.unit);
    }
}
