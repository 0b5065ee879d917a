package com.darkcollective.relix.analysis.function.builtin;

import static com.darkcollective.relix.analysis.function.builtin.Family.STRICT;

import com.darkcollective.relix.analysis.coercion.CommonTypes;
import com.darkcollective.relix.analysis.function.Signature;
import com.darkcollective.relix.analysis.function.Typing;
import com.darkcollective.relix.analysis.value.Intervals;
import com.darkcollective.relix.analysis.value.Moments;
import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions of dates and times. An instant is taken in UTC. */
final class DateFunctions {
    private static final List<String> UNITS =
            List.of("year", "quarter", "month", "week", "day", "hour", "minute", "second");
    private static final int MICROS_SCALE = 6;

    static final Family FAMILY = new Family()
            .strict("Year", ofDate(), a -> get(a, ChronoField.YEAR))
            .strict("IsoYear", ofDate(), a -> get(a, IsoFields.WEEK_BASED_YEAR))
            .strict("EraYear", ofDate(), a -> withNoYearZero(get(a, ChronoField.YEAR)))
            .strict("EraIsoYear", ofDate(), a -> withNoYearZero(get(a, IsoFields.WEEK_BASED_YEAR)))
            .strict("Decade", ofDate(), a -> Math.floorDiv(get(a, ChronoField.YEAR), 10))
            .strict("Century", ofDate(), a -> withNoYearZero(Math.floorDiv(get(a, ChronoField.YEAR) + 99, 100)))
            .strict("Quarter", ofDate(), a -> get(a, IsoFields.QUARTER_OF_YEAR))
            .strict("Month", ofDate(), a -> get(a, ChronoField.MONTH_OF_YEAR))
            .strict("Week", ofDate(), a -> get(a, IsoFields.WEEK_OF_WEEK_BASED_YEAR))
            .strict("Day", ofDate(), a -> get(a, ChronoField.DAY_OF_MONTH))
            .strict("DayOfWeek", ofDate(), a -> get(a, ChronoField.DAY_OF_WEEK) % 7)
            .strict("IsoDayOfWeek", ofDate(), a -> get(a, ChronoField.DAY_OF_WEEK))
            .strict("DayOfYear", ofDate(), a -> get(a, ChronoField.DAY_OF_YEAR))
            .strict("Hour", field(Type.BIGINT, Type.TIME), a -> get(a, ChronoField.HOUR_OF_DAY))
            .strict("Minute", field(Type.BIGINT, Type.TIME), a -> get(a, ChronoField.MINUTE_OF_HOUR))
            .strict("Second", field(Type.NUMBER, Type.TIME), a -> seconds(get(a, ChronoField.SECOND_OF_MINUTE), a))
            .strict("Epoch", field(Type.NUMBER, Type.INTERVAL), DateFunctions::epoch)
            .strict("DateTrunc", DateFunctions::truncationSignature, DateFunctions::truncate)
            .strict("IntervalPart", DateFunctions::partSignature, DateFunctions::part)
            .strict(
                    "CalendarDifference",
                    Typing.fixed(List.of(Type.TIMESTAMPTZ, Type.TIMESTAMPTZ), Type.INTERVAL, STRICT.asFailing()),
                    DateFunctions::difference)
            .declared("Now", Shape.takes().returns(Type.TIMESTAMPTZ).is(Family.LEAKPROOF));

    private DateFunctions() {}

    private static Typing ofDate() {
        return field(Type.BIGINT, Type.DATE);
    }

    /** Takes a date, a timestamp, or a value of one more type. */
    private static Typing field(Type result, Type also) {
        return arguments -> {
            Type given = arguments.size() == 1 ? arguments.get(0).type() : Type.UNRESOLVED;
            Type taken = given.kind() == TypeKind.NULL ? Type.TIMESTAMP : given;
            return (taken.equals(also) || CommonTypes.widens(taken, Type.TIMESTAMPTZ))
                    ? new Signature(List.of(taken), result, STRICT)
                    : null;
        };
    }

    private static LocalDateTime timestamp(Object value) {
        return value instanceof LocalTime time ? time.atDate(LocalDate.EPOCH) : Moments.of(value);
    }

    private static long get(Arguments arguments, TemporalField field) {
        return timestamp(arguments.get(0)).getLong(field);
    }

    private static long withNoYearZero(long year) {
        return year > 0 ? year : year - 1;
    }

    private static BigDecimal seconds(long whole, Arguments arguments) {
        return BigDecimal.valueOf(whole)
                .add(BigDecimal.valueOf(get(arguments, ChronoField.MICRO_OF_SECOND), MICROS_SCALE));
    }

    /** In an interval, a year has 365.25 days and any other month 30. */
    private static Object epoch(Arguments arguments) {
        if (arguments.get(0) instanceof Interval interval) {
            return Intervals.length(interval)
                    .movePointLeft(MICROS_SCALE)
                    .add(BigDecimal.valueOf(interval.months() / 12 * 453_600L));
        }
        long whole = timestamp(arguments.get(0)).toEpochSecond(ZoneOffset.UTC);
        return arguments.get(0) instanceof LocalDate ? BigDecimal.valueOf(whole) : seconds(whole, arguments);
    }

    private static @Nullable Signature truncationSignature(List<Operand> arguments) {
        if (arguments.size() != 2
                || !(arguments.get(0) instanceof LiteralOperand unit
                        && unit.value() instanceof String name
                        && UNITS.contains(name))) {
            return null;
        }
        Type type = CommonTypes.of(arguments.get(1).type(), Type.TIMESTAMP);
        return type == null ? null : new Signature(List.of(Type.STRING, type), type, STRICT);
    }

    private static Object truncate(Arguments arguments) {
        LocalDateTime time = timestamp(arguments.get(1));
        LocalDateTime day = time.truncatedTo(ChronoUnit.DAYS);
        LocalDateTime start = switch (arguments.text(0)) {
            case "year" -> day.withDayOfYear(1);
            case "quarter" -> day.with(IsoFields.DAY_OF_QUARTER, 1);
            case "month" -> day.withDayOfMonth(1);
            case "week" -> day.with(DayOfWeek.MONDAY);
            case "day" -> day;
            case "hour" -> time.truncatedTo(ChronoUnit.HOURS);
            case "minute" -> time.truncatedTo(ChronoUnit.MINUTES);
            default -> time.truncatedTo(ChronoUnit.SECONDS);
        };
        return arguments.get(1) instanceof Instant ? start.toInstant(ZoneOffset.UTC) : start;
    }

    /** In UTC, every day of the calendar has 24 hours. */
    private static Object difference(Arguments arguments) {
        long micros = ChronoUnit.MICROS.between(timestamp(arguments.get(1)), timestamp(arguments.get(0)));
        return new Interval(0, Math.toIntExact(micros / Intervals.MICROS_A_DAY), micros % Intervals.MICROS_A_DAY);
    }

    private static @Nullable Signature partSignature(List<Operand> arguments) {
        boolean fits = arguments.size() == 2
                && arguments.get(0) instanceof LiteralOperand unit
                && unit.value() instanceof String name
                && List.of("year", "month", "day", "hour", "minute").contains(name)
                && CommonTypes.widens(arguments.get(1).type(), Type.INTERVAL);
        return fits ? new Signature(List.of(Type.STRING, Type.INTERVAL), Type.BIGINT, STRICT) : null;
    }

    /** Hours do not carry into days, nor days into months. */
    private static Object part(Arguments arguments) {
        Interval interval = (Interval) arguments.get(1);
        long minutes = interval.micros() / 60_000_000;
        return switch (arguments.text(0)) {
            case "year" -> interval.months() / 12L;
            case "month" -> interval.months() % 12L;
            case "day" -> (long) interval.days();
            case "hour" -> minutes / 60;
            default -> minutes % 60;
        };
    }
}
