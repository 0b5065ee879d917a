package com.darkcollective.relix.engine.csv.value;

import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.engine.CsvOptions.DateOrder;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A date, a time of day or both, as a cell spells it. */
record Moment(
        @Nullable LocalDate date,
        @Nullable LocalTime time,
        @Nullable ZoneOffset offset) {
    /** As in POSIX, a year of two digits is one from 1969 to 2068. */
    private static final int FIRST_SHORT_YEAR = 1969;

    private static final Pattern IN_DIGITS = Pattern.compile("(\\d{1,4})([-/.])(\\d{1,2})\\2(\\d{1,4})");
    private static final Pattern DAY_FIRST = Pattern.compile("(\\d{1,2})[- ]([A-Za-z]{3,9})[- ](\\d{4}|\\d{2})");
    private static final Pattern MONTH_FIRST = Pattern.compile("([A-Za-z]{3,9})\\.? (\\d{1,2}),? (\\d{4})");

    private static final DateTimeFormatter MINUTES = new DateTimeFormatterBuilder()
            .appendPattern(":mm[:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .toFormatter();

    /** On a clock of 12 hours or of 24, and perhaps with an offset. */
    private static final DateTimeFormatter CLOCK = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("[h")
            .append(MINUTES)
            .appendPattern("[ ][\u00A0][\u202F]a][H")
            .append(MINUTES)
            .appendPattern("][[ ]XXX][[ ]X]")
            .toFormatter(Locale.US)
            .withResolverStyle(ResolverStyle.STRICT);

    /** Whether the order matters to the text: it starts with one or two digits, and more follow a date's mark. */
    static boolean dependsOnOrder(String text) {
        int mark = text.length() > 5 && isDigit(text.charAt(1)) ? 2 : 1;
        return text.length() > 5
                && isDigit(text.charAt(0))
                && "-/.".indexOf(text.charAt(mark)) >= 0
                && isDigit(text.charAt(mark + 1));
    }

    /** Null if the text is no date or time in this order. */
    static @Nullable Moment parse(String text, DateOrder order) {
        try {
            if (startsWithIsoDate(text)) {
                return at(LocalDate.of(number(text, 0, 4), number(text, 5, 7), number(text, 8, 10)), text, 10);
            }
            Matcher date = IN_DIGITS.matcher(text);
            if (date.lookingAt()) {
                return at(inDigits(date, order), text, date.end());
            }
            if (date.usePattern(DAY_FIRST).lookingAt()) {
                return at(date(date.group(3), monthNamed(date.group(2)), date.group(1)), text, date.end());
            }
            if (date.usePattern(MONTH_FIRST).lookingAt()) {
                return at(date(date.group(3), monthNamed(date.group(1)), date.group(2)), text, date.end());
            }
            return withClock(null, text, 0);
        } catch (DateTimeException notOnTheCalendar) {
            return null;
        }
    }

    TypeKind kind() {
        if (date == null || time == null) {
            return date == null ? TypeKind.TIME : TypeKind.DATE;
        }
        return offset == null ? TypeKind.TIMESTAMP : TypeKind.TIMESTAMPTZ;
    }

    /** The value in a column of the given kind. Among timestamps, a date is its midnight. */
    Object as(TypeKind kind) {
        if (date == null || kind == TypeKind.DATE) {
            return date == null ? Objects.requireNonNull(time) : date;
        }
        LocalDateTime local = date.atTime(time == null ? LocalTime.MIDNIGHT : time);
        return offset == null ? local : local.toInstant(offset);
    }

    private static @Nullable LocalDate inDigits(Matcher parts, DateOrder order) {
        String first = parts.group(1);
        String middle = parts.group(3);
        String last = parts.group(4);
        if (first.length() == 4) {
            return date(first, Integer.parseInt(middle), last);
        }
        // 1.2.10 is a version.
        if (first.length() == 3 || (parts.group(2).equals(".") && last.length() < 4 && parts.end() < 8)) {
            return null;
        }
        return switch (order) {
            case DMY -> date(last, Integer.parseInt(middle), first);
            case MDY -> date(last, Integer.parseInt(first), middle);
            case YMD -> date(first, Integer.parseInt(middle), last);
        };
    }

    private static @Nullable LocalDate date(String year, int month, String day) {
        if ((year.length() != 2 && year.length() != 4) || day.length() > 2) {
            return null;
        }
        int written = Integer.parseInt(year);
        int full = year.length() == 4 ? written : FIRST_SHORT_YEAR + Math.floorMod(written - FIRST_SHORT_YEAR, 100);
        return LocalDate.of(full, month, Integer.parseInt(day));
    }

    /** The month whose English name starts so, or 0. */
    private static int monthNamed(String start) {
        for (Month month : Month.values()) {
            if (month.name().regionMatches(true, 0, start, 0, start.length())) {
                return month.getValue();
            }
        }
        return 0;
    }

    private static @Nullable Moment at(@Nullable LocalDate date, String text, int end) {
        if (date == null || end == text.length()) {
            return date == null ? null : new Moment(date, null, null);
        }
        if (text.startsWith(", ", end)) {
            return withClock(date, text, end + 2);
        }
        return text.charAt(end) == ' ' || text.charAt(end) == 'T' ? withClock(date, text, end + 1) : null;
    }

    private static @Nullable Moment withClock(@Nullable LocalDate date, String text, int start) {
        if (text.indexOf(':', start) < 0) {
            return null;
        }
        TemporalAccessor clock =
                CLOCK.parse(text.substring(start).replace(',', '.').replace("UTC", "Z"));
        LocalTime time = LocalTime.from(clock);
        ZoneOffset offset = clock.query(TemporalQueries.offset());
        // The engines would drop any digit beyond the microsecond.
        return (time.toNanoOfDay() % 1_000 != 0 || (offset != null && date == null))
                ? null
                : new Moment(date, time, offset);
    }

    private static boolean startsWithIsoDate(String text) {
        if (text.length() < 10) {
            return false;
        }
        for (int i = 0; i < 10; i++) {
            if ((i == 4 || i == 7) ? text.charAt(i) != '-' : !isDigit(text.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    private static int number(String text, int start, int end) {
        return Integer.parseInt(text, start, end, 10);
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
