package com.darkcollective.relix.analysis.function.builtin;

import static com.darkcollective.relix.analysis.function.builtin.Family.STRICT;
import static com.darkcollective.relix.analysis.function.builtin.Family.strict;
import static com.darkcollective.relix.ast.operand.FunctionProperty.READS_THE_CLOCK;

import com.darkcollective.relix.analysis.coercion.CommonTypes;
import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.function.Signature;
import com.darkcollective.relix.analysis.function.Typing;
import com.darkcollective.relix.analysis.value.Moments;
import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions of dates and times, but for their {@linkplain DateFields fields}. An instant is taken in UTC. */
public final class DateFunctions {
    private static final List<String> UNITS =
            List.of("year", "quarter", "month", "week", "day", "hour", "minute", "second");

    public static final Family FAMILY = new Family();

    /** A time's text, with the era right after its date. DuckDB 1.5 would compare a bare cast of an instant as an instant. */
    public static final ScalarFunction DATE_TEXT =
            FAMILY.add(strict("DateText", DateFields.field(Type.STRING, Type.DATE), DateFunctions::text)
                    .cases(Cases.TYPE_OF_FIRST)
                    .spelled("""
                    PostgreSQL           REGEXP_REPLACE(CAST({0} AS TEXT), '( .*)? BC$', ' (BC)\\1')
                    DuckDB               CAST({0} AS VARCHAR)
                    SQLite               CAST({0} AS TEXT)
                    Spark                CASE WHEN YEAR({0}) < 1 THEN FORMAT_STRING('%04d', 1 - YEAR({0})) || REGEXP_REPLACE(CAST({0} AS STRING), '^-?[0-9]+(.{6})', '$1 (BC)') ELSE REPLACE(CAST({0} AS STRING), '+', '') END
                    DuckDB [TIMESTAMPTZ] (CAST({0} AS VARCHAR) || '')
                    SQLite [TIMESTAMPTZ] ({0} || '+00')
                    Spark [TIMESTAMPTZ]  -
                    """));

    /** DuckDB 1.5 folds the comparison of a bare one with a time that it cannot equal, and forgets that it may be NULL. */
    public static final ScalarFunction DATE_TRUNC =
            FAMILY.add(strict("DateTrunc", DateFunctions::truncationSignature, DateFunctions::truncate)
                    .readAs("date_trunc")
                    .cases(Cases.UNIT)
                    .spelled("""
                    PostgreSQL,Spark               DATE_TRUNC({0}, {1})
                    DuckDB                         GREATEST(DATE_TRUNC({0}, {1}))
                    SQLite [year,zoned-year]       DATETIME({1}, 'start of year')
                    SQLite [quarter,zoned-quarter] DATETIME({1}, 'start of month', -((STRFTIME('%m', {1}) - 1) % 3) || ' months')
                    SQLite [month,zoned-month]     DATETIME({1}, 'start of month')
                    SQLite [week,zoned-week]       DATETIME({1}, 'start of day', '-6 days', 'weekday 1')
                    SQLite [day,zoned-day]         DATETIME({1}, 'start of day')
                    SQLite [hour,zoned-hour]       STRFTIME('%Y-%m-%d %H:00:00', {1})
                    SQLite [minute,zoned-minute]   STRFTIME('%Y-%m-%d %H:%M:00', {1})
                    SQLite [second,zoned-second]   SUBSTR({1}, 1, 19)
                    Spark [year]                   CAST(TRUNC(CAST({1} AS DATE), 'year') AS TIMESTAMP_NTZ)
                    Spark [quarter]                CAST(TRUNC(CAST({1} AS DATE), 'quarter') AS TIMESTAMP_NTZ)
                    Spark [month]                  CAST(TRUNC(CAST({1} AS DATE), 'month') AS TIMESTAMP_NTZ)
                    Spark [week]                   CAST(TRUNC(CAST({1} AS DATE), 'week') AS TIMESTAMP_NTZ)
                    Spark [day]                    CAST(CAST({1} AS DATE) AS TIMESTAMP_NTZ)
                    Spark [hour]                   ({1} - MAKE_DT_INTERVAL(0, 0, MINUTE({1}), EXTRACT(SECOND FROM {1})))
                    Spark [minute]                 ({1} - MAKE_DT_INTERVAL(0, 0, 0, EXTRACT(SECOND FROM {1})))
                    Spark [second]                 ({1} - MAKE_DT_INTERVAL(0, 0, 0, EXTRACT(SECOND FROM {1}) % 1))
                    MySQL [year]                   CAST(DATE_FORMAT({1}, '%Y-01-01') AS DATETIME)
                    MySQL [quarter]                CAST(CONCAT(DATE_FORMAT({1}, '%Y-'), 3 * QUARTER({1}) - 2, '-01') AS DATETIME)
                    MySQL [month]                  CAST(DATE_FORMAT({1}, '%Y-%m-01') AS DATETIME)
                    MySQL [week]                   CAST(SUBDATE(DATE({1}), WEEKDAY({1})) AS DATETIME)
                    MySQL [day]                    CAST(DATE({1}) AS DATETIME)
                    MySQL [hour]                   CAST(DATE_FORMAT({1}, '%Y-%m-%d %H:00:00') AS DATETIME)
                    MySQL [minute]                 CAST(DATE_FORMAT({1}, '%Y-%m-%d %H:%i:00') AS DATETIME)
                    MySQL [second]                 CAST(DATE_FORMAT({1}, '%Y-%m-%d %T') AS DATETIME)
                    """));

    public static final ScalarFunction INTERVAL_PART =
            FAMILY.add(strict("IntervalPart", DateFunctions::partSignature, DateFunctions::part)
                    .spelled("""
                    PostgreSQL CAST(DATE_PART({0}, {1}) AS BIGINT)
                    DuckDB     DATE_PART({0}, {1})
                    """));

    public static final ScalarFunction CALENDAR_DIFFERENCE = FAMILY.add(strict(
                    "CalendarDifference",
                    Typing.fixed(List.of(Type.TIMESTAMPTZ, Type.TIMESTAMPTZ), Type.INTERVAL, STRICT.asFailing()),
                    DateFunctions::difference)
            .spelled("""
                    PostgreSQL (DATE_TRUNC('day', CAST({0} AS TIMESTAMP) - CAST({1} AS TIMESTAMP)) + ({0} - ({1} + DATE_TRUNC('day', CAST({0} AS TIMESTAMP) - CAST({1} AS TIMESTAMP)))))
                    DuckDB     ({0} - {1})
                    """));

    /** An evaluator or an engine supplies the value. */
    public static final ScalarFunction NOW = FAMILY.add(
            ScalarFunction.of("Now", Shape.takes().returns(Type.TIMESTAMPTZ).is(Family.LEAKPROOF))
                    .with(READS_THE_CLOCK)
                    .readAs("current_timestamp", "transaction_timestamp")
                    .spelled("""
                    PostgreSQL,DuckDB,SQLite,Spark CURRENT_TIMESTAMP
                    MySQL                          NOW(6)
                    """));

    private DateFunctions() {}

    private static Object text(Arguments arguments) {
        Object value = arguments.get(0);
        Type type =
                value instanceof LocalDate ? Type.DATE : value instanceof Instant ? Type.TIMESTAMPTZ : Type.TIMESTAMP;
        return LiteralText.format(type, value).replaceFirst("^(\\S+)(.*) BC$", "$1 (BC)$2");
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
        LocalDateTime time = DateFields.timestamp(arguments.get(1));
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
        return Moments.between(DateFields.timestamp(arguments.get(1)), DateFields.timestamp(arguments.get(0)));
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
