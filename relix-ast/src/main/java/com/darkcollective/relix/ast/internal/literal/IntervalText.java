package com.darkcollective.relix.ast.internal.literal;

import com.darkcollective.relix.ast.Interval;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of an interval: {@code 1 year 2 mons 3 days 04:05:06.7}, {@code 1-2 3 4:05} or {@code P1Y2M3DT4H}. */
final class IntervalText {
    private static final long SECOND = 1_000_000;
    private static final long MINUTE = 60 * SECOND;
    private static final long HOUR = 60 * MINUTE;
    private static final long DAY = 24 * HOUR;

    private static final String AMOUNT = "[+-]?(?:\\d{1,30}+(?:\\.\\d{0,30}+)?+|\\.\\d{1,30}+)";
    private static final Pattern FIELD = Pattern.compile("\\s*+(?:"
            + "(?<sign>[+-]?)(?:(?<hours>\\d{1,12}):(?<minutes>[0-5]?\\d)(?::(?<seconds>[0-5]?\\d(?:\\.\\d{0,30})?))?"
            + "|(?<years>\\d{1,10})-(?<months>1[01]|0?\\d))(?!\\S)"
            + "|(?<amount>" + AMOUNT + ")(?![\\d.])\\s*+(?<unit>[a-z]*+),?)");
    private static final Pattern ISO = Pattern.compile(
            "p(?=.)(?:#y)?(?:#m)?(?:#w)?(?:#d)?(?:t(?=.)(?:#h)?(?:#m)?(?:#s)?)?".replace("#", "(" + AMOUNT + ")"));
    private static final List<String> ISO_UNITS = List.of("y", "mon", "w", "d", "h", "m", "s");

    private final Set<Interval> unitsSeen = new HashSet<>();
    private int months;
    private int days;
    private long micros;

    private IntervalText() {}

    static Interval parse(String text) {
        IntervalText sum = new IntervalText();
        String fields = text.toLowerCase(Locale.ROOT);
        boolean ago = fields.endsWith(" ago");
        Matcher iso = ISO.matcher(fields);
        if (iso.matches()) {
            sum.addIso(iso);
        } else {
            sum.addFields(fields.substring(fields.startsWith("@") ? 1 : 0, fields.length() - (ago ? 4 : 0))
                    .strip());
        }
        return ago
                ? new Interval(Math.negateExact(sum.months), Math.negateExact(sum.days), Math.negateExact(sum.micros))
                : new Interval(sum.months, sum.days, sum.micros);
    }

    /** A positive field that follows a negative one shows its sign. */
    static String format(Interval interval) {
        StringJoiner out = new StringJoiner(" ");
        int[] amounts = {interval.months() / 12, interval.months() % 12, interval.days()};
        String[] units = {" year", " mon", " day"};
        String plus = "";
        for (int i = 0; i < amounts.length; i++) {
            if (amounts[i] != 0) {
                out.add((amounts[i] > 0 ? plus : "") + amounts[i] + units[i] + (amounts[i] == 1 ? "" : "s"));
                plus = amounts[i] < 0 ? "+" : "";
            }
        }
        long time = interval.micros();
        if (time != 0 || out.length() == 0) {
            out.add((time < 0 ? "-" : plus)
                    + DateTimeText.clock(Math.abs(time / SECOND), Math.abs(time % SECOND) * 1000));
        }
        return out.toString();
    }

    private void addIso(Matcher iso) {
        for (int i = 0; i < ISO_UNITS.size(); i++) {
            if (iso.group(i + 1) != null) {
                add(iso.group(i + 1), ISO_UNITS.get(i));
            }
        }
    }

    private void addFields(String text) {
        Matcher field = FIELD.matcher(text);
        int position = 0;
        do {
            if (!field.region(position, text.length()).lookingAt()) {
                throw new IllegalArgumentException();
            }
            position = field.end();
            String sign = field.group("sign");
            if (field.group("hours") != null) {
                add(sign + field.group("hours"), "h");
                add(sign + field.group("minutes"), "m");
                add(sign + Objects.requireNonNullElse(field.group("seconds"), "0"), "s");
            } else if (field.group("years") != null) {
                add(sign + field.group("years"), "y");
                add(sign + field.group("months"), "mon");
            } else if (field.group("unit").isEmpty()) {
                // A bare number counts days before a time of day, and seconds at the end.
                add(field.group("amount"), text.indexOf(':', position) < 0 ? "s" : "d");
            } else {
                add(field.group("amount"), field.group("unit"));
            }
        } while (position < text.length());
    }

    /** A fraction of a year rounds to months. One of a month runs on into days, at 30, and one of a day into hours. */
    private void add(String amountText, String unitName) {
        Interval unit = unit(unitName);
        if (!unitsSeen.add(unit)) {
            throw new IllegalArgumentException();
        }
        BigDecimal amount = new BigDecimal(amountText);
        BigDecimal inMonths = times(amount, unit.months());
        BigDecimal wholeMonths = inMonths.setScale(0, unit.months() > 1 ? RoundingMode.HALF_EVEN : RoundingMode.DOWN);
        BigDecimal inDays = unit.months() == 1 ? times(inMonths.subtract(wholeMonths), 30) : times(amount, unit.days());
        BigDecimal wholeDays = inDays.setScale(0, RoundingMode.DOWN);
        BigDecimal inMicros = times(inDays.subtract(wholeDays), DAY).add(times(amount, unit.micros()));
        months = Math.addExact(months, wholeMonths.intValueExact());
        days = Math.addExact(days, wholeDays.intValueExact());
        micros = Math.addExact(
                micros, inMicros.setScale(0, RoundingMode.HALF_EVEN).longValueExact());
    }

    private static BigDecimal times(BigDecimal amount, long factor) {
        return amount.multiply(BigDecimal.valueOf(factor));
    }

    private static Interval unit(String name) {
        return switch (name) {
            case "millennium", "millennia", "millenniums", "mil", "mils" -> new Interval(12_000, 0, 0);
            case "century", "centuries", "cent", "c" -> new Interval(1200, 0, 0);
            case "decade", "decades", "dec", "decs" -> new Interval(120, 0, 0);
            case "year", "years", "yr", "yrs", "y" -> new Interval(12, 0, 0);
            case "quarter", "quarters" -> new Interval(3, 0, 0);
            case "month", "months", "mon", "mons" -> new Interval(1, 0, 0);
            case "week", "weeks", "w" -> new Interval(0, 7, 0);
            case "day", "days", "d" -> new Interval(0, 1, 0);
            case "hour", "hours", "hr", "hrs", "h" -> new Interval(0, 0, HOUR);
            case "minute", "minutes", "min", "mins", "m" -> new Interval(0, 0, MINUTE);
            case "second", "seconds", "sec", "secs", "s" -> new Interval(0, 0, SECOND);
            case "millisecond", "milliseconds", "msec", "msecs", "ms" -> new Interval(0, 0, 1000);
            case "microsecond", "microseconds", "usec", "usecs", "us" -> new Interval(0, 0, 1);
            default -> throw new IllegalArgumentException();
        };
    }
}
