package com.darkcollective.relix.ast.internal.literal;

import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Quoting;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Pattern;

/** The text of a value of each type, read and written as PostgreSQL does. */
public final class LiteralText {
    private static final Pattern INFINITY = Pattern.compile(" *-?infinity *", Pattern.CASE_INSENSITIVE);

    private LiteralText() {}

    /**
     * Reads a value of the type's {@link TypeKind#valueClass()}, as a cast from a string would. So a decimal is rounded
     * to its scale, a time to microseconds, and a CHAR is padded or cut to its length.
     *
     * @throws IllegalArgumentException if the text is no such value; the message is fit for a user
     */
    public static Object parse(Type type, String text) {
        if (type.isOpaque()) {
            return text;
        }
        try {
            return switch (type.kind()) {
                case STRING -> text;
                case CHAR -> type.precision() == 0 ? text : pad(text, type.precision());
                case BOOLEAN -> parseBoolean(text.strip().toLowerCase(Locale.ROOT));
                case SMALLINT, INTEGER, BIGINT -> NumberText.parseInteger(type, text.strip());
                case DECIMAL -> NumberText.parseDecimal(type, text.strip());
                case REAL, DOUBLE -> NumberText.parseFloating(type, text.strip());
                case DATE, TIMESTAMP, TIMESTAMPTZ -> DateTimeText.parseMoment(type, text.strip());
                case TIME -> DateTimeText.parseTime(text.strip());
                case INTERVAL -> IntervalText.parse(text.strip());
                default -> throw new IllegalArgumentException();
            };
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException(excerpt(text) + " is out of range for " + type, e);
        } catch (IllegalArgumentException | DateTimeException e) {
            boolean special = isInfinite(type, text)
                    || (isMoment(type) && text.strip().matches("(?i)epoch|now|today|tomorrow|yesterday"));
            throw new IllegalArgumentException(
                    special
                            ? "the special value " + excerpt(text) + " is not supported as a " + type
                            : excerpt(text) + " is not a valid " + type,
                    e);
        }
    }

    /** Whether a text spells an infinite date or timestamp of this type. */
    public static boolean isInfinite(Type type, String text) {
        return isMoment(type) && INFINITY.matcher(text).matches();
    }

    private static boolean isMoment(Type type) {
        return type.kind() == TypeKind.DATE || type.kind() == TypeKind.TIMESTAMP || type.kind() == TypeKind.TIMESTAMPTZ;
    }

    /** Whether a text spells a date or a timestamp, with no zone or offset. */
    public static boolean lacksZone(String text) {
        return DateTimeText.lacksZone(text.strip());
    }

    /** The text that {@link #parse} reads as this value. A TIMESTAMPTZ is shown in UTC. */
    public static String format(Type type, Object value) {
        String special = SpecialValues.text(type, value);
        if (special != null) {
            return special;
        }
        return switch (type.kind()) {
            case DECIMAL -> ((BigDecimal) value).toPlainString();
            case REAL, DOUBLE -> NumberText.formatFloating(type, (Double) value);
            case DATE -> DateTimeText.format((LocalDate) value, "");
            case TIME -> DateTimeText.format((LocalTime) value);
            case TIMESTAMP -> DateTimeText.format((LocalDateTime) value, "");
            case TIMESTAMPTZ -> DateTimeText.format(LocalDateTime.ofInstant((Instant) value, ZoneOffset.UTC), "+00");
            case INTERVAL -> IntervalText.format((Interval) value);
            default -> value.toString();
        };
    }

    /** The start of a user's text, quoted so that it is safe in a one-line message. */
    public static String excerpt(String text) {
        return Quoting.quote(text.length() > 40 ? text.substring(0, 40) + "…" : text, '\'');
    }

    private static String pad(String text, int length) {
        int missing = length - text.codePointCount(0, text.length());
        return missing >= 0 ? text + " ".repeat(missing) : text.substring(0, text.offsetByCodePoints(0, length));
    }

    private static boolean parseBoolean(String word) {
        return switch (word) {
            case "t", "tr", "tru", "true", "y", "ye", "yes", "on", "1" -> true;
            case "f", "fa", "fal", "fals", "false", "n", "no", "of", "off", "0" -> false;
            default -> throw new IllegalArgumentException();
        };
    }
}
