package com.darkcollective.relix.analysis.function.builtin;

import static com.darkcollective.relix.analysis.function.builtin.Family.STRICT;
import static com.darkcollective.relix.analysis.function.builtin.Family.strict;
import static com.darkcollective.relix.ast.operand.FunctionProperty.PORTABLE;

import com.darkcollective.relix.analysis.coercion.CommonTypes;
import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.function.Signature;
import com.darkcollective.relix.analysis.function.Typing;
import com.darkcollective.relix.analysis.value.Intervals;
import com.darkcollective.relix.analysis.value.Moments;
import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.operand.FunctionCall;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields of dates and times, such as the year and the hour. An instant is taken in UTC. */
public final class DateFields {
    private static final int MICROS_SCALE = 6;
    private static final Type YEARS = Type.decimal(7, 0);
    private static final Type SMALL = Type.decimal(3, 0);

    public static final Family FAMILY = new Family();

    private DateFields() {}

    /** On PostgreSQL an infinite date has an infinite year, but no month. */
    public static final ScalarFunction YEAR = FAMILY.add(strict("Year", ofDate(), a -> get(a, ChronoField.YEAR))
            .with(PORTABLE)
            .within(YEARS)
            .spelled("""
                    PostgreSQL         CAST(CASE WHEN EXTRACT(MONTH FROM {0}) IS NOT NULL THEN EXTRACT(YEAR FROM {0}) + CAST(EXTRACT(YEAR FROM {0}) < 0 AS INTEGER) END AS BIGINT)
                    DuckDB,Spark       YEAR({0})
                    MySQL              (YEAR({0}) + 0)
                    SQLite             CAST(STRFTIME('%Y', {0}) AS INTEGER)
                    """));

    public static final ScalarFunction ISO_YEAR =
            FAMILY.add(strict("IsoYear", ofDate(), a -> get(a, IsoFields.WEEK_BASED_YEAR))
                    .within(YEARS)
                    .spelled("""
                    PostgreSQL CAST(CASE WHEN EXTRACT(MONTH FROM {0}) IS NOT NULL THEN EXTRACT(ISOYEAR FROM {0}) + CAST(EXTRACT(ISOYEAR FROM {0}) < 0 AS INTEGER) END AS BIGINT)
                    DuckDB     ISOYEAR({0})
                    SQLite     CAST(STRFTIME('%G', {0}) AS INTEGER)
                    Spark      EXTRACT(YEAROFWEEK FROM {0})
                    MySQL      (YEARWEEK({0}, 3) DIV 100)
                    """));

    public static final ScalarFunction ERA_YEAR =
            FAMILY.add(strict("EraYear", ofDate(), a -> withNoYearZero(get(a, ChronoField.YEAR)))
                    .with(PORTABLE)
                    .within(YEARS)
                    .cases(Cases.EXACT)
                    .spelled("""
                    PostgreSQL                CAST(CASE WHEN EXTRACT(MONTH FROM {0}) IS NOT NULL THEN EXTRACT(YEAR FROM {0}) END AS BIGINT)
                    DuckDB                    CASE WHEN ISINF({0}) THEN ERROR('the year of an infinite date is no number') ELSE YEAR({0}) - CAST(YEAR({0}) < 1 AS INTEGER) END
                    Spark                     (YEAR({0}) - CAST(YEAR({0}) < 1 AS INTEGER))
                    SQLite                    CAST(STRFTIME('%Y', {0}) AS INTEGER)
                    PostgreSQL [exact]        EXTRACT(YEAR FROM {0})
                    PostgreSQL [as date_part] DATE_PART('year', {0})
                    MySQL                     (YEAR({0}) + 0)
                    """));

    public static final ScalarFunction ERA_ISO_YEAR =
            FAMILY.add(strict("EraIsoYear", ofDate(), a -> withNoYearZero(get(a, IsoFields.WEEK_BASED_YEAR)))
                    .within(YEARS)
                    .cases(Cases.EXACT)
                    .spelled("""
                    PostgreSQL                CAST(CASE WHEN EXTRACT(MONTH FROM {0}) IS NOT NULL THEN EXTRACT(ISOYEAR FROM {0}) END AS BIGINT)
                    DuckDB                    CASE WHEN ISINF({0}) THEN ERROR('the year of an infinite date is no number') ELSE ISOYEAR({0}) - CAST(ISOYEAR({0}) < 1 AS INTEGER) END
                    SQLite                    CAST(STRFTIME('%G', {0}) AS INTEGER)
                    Spark                     (EXTRACT(YEAROFWEEK FROM {0}) - CAST(EXTRACT(YEAROFWEEK FROM {0}) < 1 AS INTEGER))
                    PostgreSQL [exact]        EXTRACT(ISOYEAR FROM {0})
                    PostgreSQL [as date_part] DATE_PART('isoyear', {0})
                    MySQL                     (YEARWEEK({0}, 3) DIV 100)
                    """));

    public static final ScalarFunction DECADE =
            FAMILY.add(strict("Decade", ofDate(), a -> Math.floorDiv(get(a, ChronoField.YEAR), 10))
                    .within(YEARS)
                    .cases(Cases.EXACT)
                    .spelled("""
                    PostgreSQL                CAST(CASE WHEN EXTRACT(MONTH FROM {0}) IS NOT NULL THEN EXTRACT(DECADE FROM {0}) END AS BIGINT)
                    DuckDB                    CASE WHEN ISINF({0}) THEN ERROR('the decade of an infinite date is no number') ELSE CAST(FLOOR(YEAR({0}) / 10) AS BIGINT) END
                    SQLite                    (STRFTIME('%Y', {0}) / 10)
                    Spark                     FLOOR(YEAR({0}) / 10)
                    PostgreSQL [exact]        EXTRACT(DECADE FROM {0})
                    PostgreSQL [as date_part] DATE_PART('decade', {0})
                    MySQL                     (YEAR({0}) DIV 10)
                    """));

    public static final ScalarFunction CENTURY =
            FAMILY.add(century("Century", """
                    DuckDB                    CASE WHEN ISINF({0}) THEN ERROR('the century of an infinite date is no number') ELSE CENTURY({0}) END
                    PostgreSQL [exact]        EXTRACT(CENTURY FROM {0})
                    PostgreSQL [as date_part] DATE_PART('century', {0})
                    MySQL                     ((YEAR({0}) + 99) DIV 100)
                    """).cases(Cases.EXACT));

    /** NULL for an infinite date. */
    public static final ScalarFunction FINITE_CENTURY = FAMILY.add(century("FiniteCentury", "DuckDB CENTURY({0})"));

    public static final ScalarFunction QUARTER =
            FAMILY.add(strict("Quarter", ofDate(), a -> get(a, IsoFields.QUARTER_OF_YEAR))
                    .within(SMALL)
                    .spelled("""
                    PostgreSQL                CAST(EXTRACT(QUARTER FROM {0}) AS BIGINT)
                    PostgreSQL [as date_part] DATE_PART('quarter', {0})
                    DuckDB,Spark,MySQL        QUARTER({0})
                    SQLite                    ((STRFTIME('%m', {0}) + 2) / 3)
                    """));

    public static final ScalarFunction MONTH =
            FAMILY.add(strict("Month", ofDate(), a -> get(a, ChronoField.MONTH_OF_YEAR))
                    .with(PORTABLE)
                    .within(SMALL)
                    .spelled("""
                    PostgreSQL                CAST(EXTRACT(MONTH FROM {0}) AS BIGINT)
                    PostgreSQL [as date_part] DATE_PART('month', {0})
                    DuckDB,Spark,MySQL        MONTH({0})
                    SQLite                    CAST(STRFTIME('%m', {0}) AS INTEGER)
                    """));

    public static final ScalarFunction WEEK =
            FAMILY.add(strict("Week", ofDate(), a -> get(a, IsoFields.WEEK_OF_WEEK_BASED_YEAR))
                    .readAs("weekofyear")
                    .within(SMALL)
                    .spelled("""
                    PostgreSQL                CAST(EXTRACT(WEEK FROM {0}) AS BIGINT)
                    PostgreSQL [as date_part] DATE_PART('week', {0})
                    DuckDB                    WEEK({0})
                    SQLite                    CAST(STRFTIME('%V', {0}) AS INTEGER)
                    Spark,MySQL               WEEKOFYEAR({0})
                    """));

    public static final ScalarFunction DAY = FAMILY.add(strict("Day", ofDate(), a -> get(a, ChronoField.DAY_OF_MONTH))
            .with(PORTABLE)
            .readAs("dayofmonth")
            .within(SMALL)
            .spelled("""
                    PostgreSQL                CAST(EXTRACT(DAY FROM {0}) AS BIGINT)
                    PostgreSQL [as date_part] DATE_PART('day', {0})
                    DuckDB,Spark,MySQL        DAY({0})
                    SQLite                    CAST(STRFTIME('%d', {0}) AS INTEGER)
                    """));

    public static final ScalarFunction DAY_OF_WEEK =
            FAMILY.add(strict("DayOfWeek", ofDate(), a -> get(a, ChronoField.DAY_OF_WEEK) % 7)
                    .within(SMALL)
                    .spelled("""
                    PostgreSQL                CAST(EXTRACT(DOW FROM {0}) AS BIGINT)
                    PostgreSQL [as date_part] DATE_PART('dow', {0})
                    DuckDB                    DAYOFWEEK({0})
                    SQLite                    CAST(STRFTIME('%w', {0}) AS INTEGER)
                    Spark,MySQL               (DAYOFWEEK({0}) - 1)
                    """));

    public static final ScalarFunction ISO_DAY_OF_WEEK =
            FAMILY.add(strict("IsoDayOfWeek", ofDate(), a -> get(a, ChronoField.DAY_OF_WEEK))
                    .readAs("isodow")
                    .within(SMALL)
                    .spelled("""
                    PostgreSQL                CAST(EXTRACT(ISODOW FROM {0}) AS BIGINT)
                    PostgreSQL [as date_part] DATE_PART('isodow', {0})
                    DuckDB                    ISODOW({0})
                    SQLite                    CAST(STRFTIME('%u', {0}) AS INTEGER)
                    Spark,MySQL               (WEEKDAY({0}) + 1)
                    """));

    public static final ScalarFunction DAY_OF_YEAR =
            FAMILY.add(strict("DayOfYear", ofDate(), a -> get(a, ChronoField.DAY_OF_YEAR))
                    .within(SMALL)
                    .spelled("""
                    PostgreSQL                CAST(EXTRACT(DOY FROM {0}) AS BIGINT)
                    PostgreSQL [as date_part] DATE_PART('doy', {0})
                    DuckDB,Spark,MySQL        DAYOFYEAR({0})
                    SQLite                    CAST(STRFTIME('%j', {0}) AS INTEGER)
                    """));

    public static final ScalarFunction HOUR =
            FAMILY.add(strict("Hour", field(Type.BIGINT, Type.TIME), a -> get(a, ChronoField.HOUR_OF_DAY))
                    .within(SMALL)
                    .cases(Cases.TYPE_OF_FIRST)
                    .spelled("""
                    PostgreSQL   CAST(EXTRACT(HOUR FROM {0} + INTERVAL '0') AS BIGINT)
                    DuckDB,Spark HOUR({0})
                    SQLite       CAST(STRFTIME('%H', {0}) AS INTEGER)
                    Spark [DATE] HOUR(CAST({0} AS TIMESTAMP_NTZ))
                    MySQL        HOUR({0})
                    """));

    public static final ScalarFunction MINUTE =
            FAMILY.add(strict("Minute", field(Type.BIGINT, Type.TIME), a -> get(a, ChronoField.MINUTE_OF_HOUR))
                    .within(SMALL)
                    .cases(Cases.TYPE_OF_FIRST)
                    .spelled("""
                    PostgreSQL   CAST(EXTRACT(MINUTE FROM {0} + INTERVAL '0') AS BIGINT)
                    DuckDB,Spark MINUTE({0})
                    SQLite       CAST(STRFTIME('%M', {0}) AS INTEGER)
                    Spark [DATE] MINUTE(CAST({0} AS TIMESTAMP_NTZ))
                    MySQL        MINUTE({0})
                    """));

    public static final ScalarFunction SECOND = FAMILY.add(strict(
                    "Second", field(Type.NUMBER, Type.TIME), a -> seconds(get(a, ChronoField.SECOND_OF_MINUTE), a))
            .within(Type.decimal(8, MICROS_SCALE))
            .cases(Cases.TYPE_OF_FIRST)
            .spelled("""
                    PostgreSQL   EXTRACT(SECOND FROM {0} + INTERVAL '0')
                    DuckDB       (MICROSECOND({0}) * 0.000001)
                    SQLite       CASE WHEN INSTR({0}, ':') = 0 THEN 0 ELSE CAST(SUBSTR({0}, INSTR({0}, ':') + 4) AS REAL) END
                    Spark        EXTRACT(SECOND FROM {0})
                    Spark [DATE] EXTRACT(SECOND FROM CAST({0} AS TIMESTAMP_NTZ))
                    MySQL        (SECOND({0}) + MICROSECOND({0}) * 0.000001)
                    """));

    public static final ScalarFunction EPOCH = FAMILY.add(epoch("Epoch", """
                    PostgreSQL        EXTRACT(EPOCH FROM {0})
                    DuckDB            CASE WHEN ISINF({0}) THEN ERROR('the epoch of an infinite date is no number') ELSE EPOCH({0}) END
                    DuckDB [INTERVAL] EPOCH({0})
                    MySQL [DATE]      (TO_SECONDS({0}) - 62167219200)
                    MySQL [TIMESTAMP] (TO_SECONDS({0}) - 62167219200 + MICROSECOND({0}) * 0.000001)
                    """));

    /** NULL for an infinite date. */
    public static final ScalarFunction FINITE_EPOCH = FAMILY.add(epoch("FiniteEpoch", """
                    PostgreSQL NULLIF(NULLIF(EXTRACT(EPOCH FROM {0}), 'Infinity'), '-Infinity')
                    DuckDB     EPOCH({0})
                    """));

    /** The function that gives a field of SQL's EXTRACT, or null. */
    public static @Nullable ScalarFunction ofField(String field) {
        return switch (field) {
            case "year" -> YEAR;
            case "isoyear" -> ISO_YEAR;
            case "century" -> CENTURY;
            case "quarter" -> QUARTER;
            case "month" -> MONTH;
            case "week" -> WEEK;
            case "day" -> DAY;
            case "dow", "dayofweek" -> DAY_OF_WEEK;
            case "isodow" -> ISO_DAY_OF_WEEK;
            case "doy", "dayofyear" -> DAY_OF_YEAR;
            case "hour" -> HOUR;
            case "minute" -> MINUTE;
            case "second" -> SECOND;
            case "epoch" -> EPOCH;
            default -> null;
        };
    }

    /** Whether a call gives the seconds since 1970. */
    public static boolean isEpoch(FunctionCall call) {
        return call.is(EPOCH) || call.is(FINITE_EPOCH);
    }

    private static ScalarFunction century(String name, String ownSpellings) {
        return strict(name, ofDate(), a -> withNoYearZero(Math.floorDiv(get(a, ChronoField.YEAR) + 99, 100)))
                .within(YEARS)
                .spelled("""
                        PostgreSQL CAST(CASE WHEN EXTRACT(MONTH FROM {0}) IS NOT NULL THEN EXTRACT(CENTURY FROM {0}) END AS BIGINT)
                        SQLite     ((STRFTIME('%Y', {0}) + 99) / 100)
                        Spark      CASE WHEN YEAR({0}) > 0 THEN CEIL(YEAR({0}) / 100) ELSE CEIL(YEAR({0}) / 100) - 1 END
                        """ + ownSpellings);
    }

    private static ScalarFunction epoch(String name, String ownSpellings) {
        return strict(name, field(Type.NUMBER, Type.INTERVAL), DateFields::sinceEpoch)
                .cases(Cases.TYPE_OF_FIRST)
                .spelled("""
                        SQLite              (UNIXEPOCH(SUBSTR({0}, 1, 19)) + CAST(SUBSTR({0}, 20) AS REAL))
                        Spark [DATE]        (UNIX_DATE({0}) * 86400L)
                        Spark [TIMESTAMP]   CAST({0} - TIMESTAMP_NTZ '1970-01-01 00:00:00' AS DECIMAL(20,6))
                        Spark [TIMESTAMPTZ] (UNIX_MICROS({0}) * 0.000001)
                        """ + ownSpellings);
    }

    private static Typing ofDate() {
        return field(Type.BIGINT, Type.DATE);
    }

    /** Takes a date, a timestamp, or a value of one more type. */
    static Typing field(Type result, Type also) {
        return arguments -> {
            Type given = arguments.size() == 1 ? arguments.get(0).type() : Type.UNRESOLVED;
            Type taken = given.kind() == TypeKind.NULL ? Type.TIMESTAMP : given;
            return (taken.equals(also) || CommonTypes.widens(taken, Type.TIMESTAMPTZ))
                    ? new Signature(List.of(taken), result, STRICT)
                    : null;
        };
    }

    static LocalDateTime timestamp(Object value) {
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
    private static Object sinceEpoch(Arguments arguments) {
        if (arguments.get(0) instanceof Interval interval) {
            return Intervals.length(interval)
                    .movePointLeft(MICROS_SCALE)
                    .add(BigDecimal.valueOf(interval.months() / 12 * 453_600L));
        }
        long whole = timestamp(arguments.get(0)).toEpochSecond(ZoneOffset.UTC);
        return arguments.get(0) instanceof LocalDate ? BigDecimal.valueOf(whole) : seconds(whole, arguments);
    }
}
