package com.darkcollective.relix.ast.internal.literal;

import com.darkcollective.relix.ast.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The ISO text of dates and times. A part that the type does not have, such as the time of a DATE, is checked and dropped. */
final class DateTimeText {
    private static final long NANOS_IN_DAY = 86_400_000_000_000L;

    private static final String DAY = "(?<year>\\d{4,9})[-/](?<month>\\d\\d?)[-/](?<day>\\d\\d?)";
    private static final String CLOCK =
            "(?<hour>\\d\\d?):(?<minute>\\d\\d?)(?::(?<second>\\d\\d?(?:\\.\\d{0,30})?))?(?:\\s*+(?<half>[ap]m))?";
    private static final String ZONE = "(?:\\s*+(?<zone>z|utc|gmt|[+-]\\d\\d?(?::?\\d\\d){0,2}|[a-z]++/[\\w/+-]++))?";

    private static final Pattern COMPACT_DAY = Pattern.compile("^(\\d{4})(\\d\\d)(\\d\\d)(?![\\d/-])");
    private static final Pattern MOMENT = Pattern.compile(
            DAY + "(?:(?:t|\\s++)" + CLOCK + ")?" + ZONE + "(?:\\s++(?<era>bc|ad))?", Pattern.CASE_INSENSITIVE);
    private static final Pattern TIME =
            Pattern.compile("(?:" + DAY + "(?:t|\\s++))?" + CLOCK + ZONE, Pattern.CASE_INSENSITIVE);

    private DateTimeText() {}

    /** A DATE, a TIMESTAMP or a TIMESTAMPTZ. */
    static Object parseMoment(Type type, String text) {
        Matcher parts = match(MOMENT, COMPACT_DAY.matcher(text).replaceFirst("$1-$2-$3"));
        LocalDate date = date(parts, "bc".equalsIgnoreCase(parts.group("era")));
        LocalDateTime local = date.atStartOfDay().plusNanos(parts.group("hour") == null ? 0 : nanoOfDay(parts));
        ZoneId zone = zone(parts.group("zone"));
        return switch (type.kind()) {
            case DATE -> date;
            case TIMESTAMP -> local;
            default -> local.atZone(zone).withLaterOffsetAtOverlap().toInstant();
        };
    }

    static boolean lacksZone(String text) {
        Matcher parts = MOMENT.matcher(COMPACT_DAY.matcher(text).replaceFirst("$1-$2-$3"));
        return parts.matches() && parts.group("zone") == null;
    }

    static LocalTime parseTime(String text) {
        Matcher parts = match(TIME, text);
        if (parts.group("year") != null) {
            date(parts, false);
        }
        zone(parts.group("zone"));
        return LocalTime.ofNanoOfDay(nanoOfDay(parts));
    }

    static String format(LocalDate date, String time) {
        int year = date.getYear();
        return digits(year > 0 ? year : 1 - year, 4) + "-" + digits(date.getMonthValue(), 2) + "-"
                + digits(date.getDayOfMonth(), 2)
                + time
                + (year > 0 ? "" : " BC");
    }

    static String format(LocalDateTime moment, String offset) {
        return format(moment.toLocalDate(), " " + format(moment.toLocalTime()) + offset);
    }

    static String format(LocalTime time) {
        return clock(time.toSecondOfDay(), time.toNanoOfDay() % 1_000_000_000);
    }

    /** Hours, minutes and seconds, and the fraction if there is one. */
    static String clock(long seconds, long nanos) {
        String fraction = BigDecimal.valueOf(nanos, 9)
                .stripTrailingZeros()
                .toPlainString()
                .substring(1);
        return digits(seconds / 3600, 2) + ":" + digits(seconds / 60 % 60, 2) + ":" + digits(seconds % 60, 2)
                + fraction;
    }

    private static String digits(long number, int least) {
        String text = Long.toString(number);
        return "0".repeat(Math.max(0, least - text.length())) + text;
    }

    private static LocalDate date(Matcher parts, boolean beforeChrist) {
        int year = number(parts, "year");
        if (year == 0) {
            throw new IllegalArgumentException();
        }
        return LocalDate.of(beforeChrist ? 1 - year : year, number(parts, "month"), number(parts, "day"));
    }

    /** Up to and including 24:00:00. A leap second runs on into the next minute. */
    private static long nanoOfDay(Matcher parts) {
        int hour = number(parts, "hour");
        int minute = number(parts, "minute");
        String half = parts.group("half");
        BigDecimal second = new BigDecimal(Objects.requireNonNullElse(parts.group("second"), "0"));
        if (minute > 59 || second.intValue() > 60 || (half != null && hour > 12)) {
            throw new IllegalArgumentException();
        }
        if (half != null) {
            hour = hour % 12 + (half.equalsIgnoreCase("pm") ? 12 : 0);
        }
        long nanos = (hour * 60L + minute) * 60_000_000_000L
                + second.setScale(6, RoundingMode.HALF_EVEN).movePointRight(9).longValue();
        if (nanos > NANOS_IN_DAY) {
            throw new IllegalArgumentException();
        }
        return nanos;
    }

    private static ZoneId zone(@Nullable String zone) {
        if (zone == null) {
            return ZoneOffset.UTC;
        }
        return ZoneId.of(
                zone.contains("/")
                        ? zone
                        : zone.toUpperCase(Locale.ROOT).replaceFirst("^([+-])(\\d:|\\d{3}$)", "$10$2"));
    }

    private static int number(Matcher parts, String group) {
        return Integer.parseInt(parts.group(group));
    }

    private static Matcher match(Pattern form, String text) {
        Matcher parts = form.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException();
        }
        return parts;
    }
}
