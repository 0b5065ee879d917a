package com.darkcollective.relix.jdbc.federation;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.Calendar;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A federation's values as the classes that JDBC asks for. One that does not fit is an error. */
final class Values {
    private Values() {}

    /** As the class that JDBC has for its type, or else, if that would change it, as it is. */
    static Object natural(Object value, Type type, ZoneId zone) throws SQLException {
        boolean fits = switch (type.kind()) {
            case DATE -> LegacyTimes.holds(((LocalDate) value).atStartOfDay());
            case TIME -> value.equals(((LocalTime) value).withNano(0));
            case TIMESTAMP -> LegacyTimes.holds((LocalDateTime) value);
            case DECIMAL -> value instanceof BigDecimal;
            default -> true;
        };
        return fits ? as(JdbcType.of(type).javaClass(), value, type, zone, null) : value;
    }

    /**
     * @param zone the connection's, in which an instant has its fields
     * @param calendar has the zone in which fields become one of the classes of {@code java.sql}
     */
    static Object as(Class<?> wanted, Object value, Type type, ZoneId zone, @Nullable Calendar calendar)
            throws SQLException {
        if (wanted.isInstance(value)) {
            return value;
        }
        if (wanted == String.class) {
            return LiteralText.format(type, value);
        }
        Object converted = Number.class.isAssignableFrom(wanted)
                ? number(wanted, value, type)
                : Temporal.class.isAssignableFrom(wanted) || java.util.Date.class.isAssignableFrom(wanted)
                        ? time(wanted, value, zone, calendar)
                        : other(wanted, value, type);
        if (converted == null) {
            throw new SQLDataException(shown(value, type) + " cannot be read as " + wanted.getSimpleName(), "22018");
        }
        return converted;
    }

    private static @Nullable Object other(Class<?> wanted, Object value, Type type) throws SQLException {
        String text = LiteralText.format(type, value);
        if (wanted == Boolean.class) {
            return parse(Type.BOOLEAN, text);
        }
        if (wanted == UUID.class && text.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) {
            return UUID.fromString(text);
        }
        if (wanted == byte[].class && Bytes.areOf(type)) {
            return Bytes.of(text, type);
        }
        return null;
    }

    private static @Nullable Object number(Class<?> wanted, Object value, Type type) throws SQLException {
        if (value instanceof String text) {
            return number(wanted, parse(Type.NUMBER, text), Type.NUMBER);
        }
        if (value instanceof Boolean truth) {
            return number(wanted, truth ? 1L : 0L, Type.INTEGER);
        }
        if (!(value instanceof Number number)) {
            return null;
        }
        return switch (wanted.getSimpleName()) {
            case "Byte" -> (Object) (byte) whole(number, type, Byte.MIN_VALUE, Byte.MAX_VALUE);
            case "Short" -> (Object) (short) whole(number, type, Short.MIN_VALUE, Short.MAX_VALUE);
            case "Integer" -> (Object) (int) whole(number, type, Integer.MIN_VALUE, Integer.MAX_VALUE);
            case "Long" -> (Object) whole(number, type, Long.MIN_VALUE, Long.MAX_VALUE);
            case "Float" -> (Object) (float) finite(number.floatValue(), number, type);
            case "Double" -> (Object) finite(number.doubleValue(), number, type);
            case "BigDecimal" -> decimal(number, type);
            case "BigInteger" -> decimal(number, type).toBigInteger();
            default -> null;
        };
    }

    /** Drops any fraction, as JDBC's getters do. */
    static long whole(Number number, Type type, long least, long most) throws SQLException {
        try {
            long whole = number instanceof Long exact
                    ? exact
                    : decimal(number, type).toBigInteger().longValueExact();
            if (whole >= least && whole <= most) {
                return whole;
            }
        } catch (ArithmeticException tooLong) {
            throw outOfRange(number, type);
        }
        throw outOfRange(number, type);
    }

    private static double finite(double rounded, Number number, Type type) throws SQLException {
        if (Double.isInfinite(rounded) && !number.equals(rounded)) {
            throw outOfRange(number, type);
        }
        return rounded;
    }

    private static BigDecimal decimal(Number number, Type type) throws SQLException {
        if (number instanceof BigDecimal decimal) {
            return decimal;
        }
        if (!Double.isFinite(number.doubleValue())) {
            throw outOfRange(number, type);
        }
        return new BigDecimal(type.kind() == TypeKind.REAL ? Float.toString(number.floatValue()) : number.toString());
    }

    private static @Nullable Object time(Class<?> wanted, Object value, ZoneId zone, @Nullable Calendar calendar)
            throws SQLException {
        if (value instanceof String text) {
            Type type = wanted == Time.class || wanted == LocalTime.class
                    ? Type.TIME
                    : LiteralText.lacksZone(text) ? Type.TIMESTAMP : Type.TIMESTAMPTZ;
            return as(wanted, parse(type, text), type, zone, calendar);
        }
        if (value instanceof Instant instant) {
            return instant(wanted, instant, zone, calendar);
        }
        if (value instanceof LocalTime time) {
            return wanted == Time.class ? fields(wanted, time.atDate(LocalDate.EPOCH), calendar) : null;
        }
        if (value instanceof LocalDate date) {
            return fields(wanted, date.equals(LocalDate.MAX) ? LocalDateTime.MAX : date.atStartOfDay(), calendar);
        }
        return value instanceof LocalDateTime local ? fields(wanted, local, calendar) : null;
    }

    private static @Nullable Object instant(
            Class<?> wanted, Instant instant, ZoneId zone, @Nullable Calendar calendar) {
        if (instant.equals(Instant.MAX) || instant.equals(Instant.MIN)) {
            return wanted != OffsetDateTime.class
                    ? null
                    : instant.equals(Instant.MAX) ? OffsetDateTime.MAX : OffsetDateTime.MIN;
        }
        return switch (wanted.getSimpleName()) {
            case "OffsetDateTime" -> instant.atOffset(ZoneOffset.UTC);
            case "ZonedDateTime" -> instant.atZone(zone);
            case "Timestamp" -> Timestamp.from(instant);
            default -> fields(wanted, LocalDateTime.ofInstant(instant, zone), calendar);
        };
    }

    private static @Nullable Object fields(Class<?> wanted, LocalDateTime local, @Nullable Calendar calendar) {
        if (LegacyTimes.isInfinite(local) && !Temporal.class.isAssignableFrom(wanted)) {
            return null;
        }
        return switch (wanted.getSimpleName()) {
            case "LocalDate" -> local.toLocalDate();
            case "LocalTime" -> local.toLocalTime();
            case "LocalDateTime" -> local;
            case "Timestamp" -> LegacyTimes.timestamp(local, calendar);
            case "Date" ->
                new Date(LegacyTimes.timestamp(local.with(LocalTime.MIN), calendar)
                        .getTime());
            case "Time" ->
                new Time(LegacyTimes.timestamp(local.with(LocalDate.EPOCH), calendar)
                        .getTime());
            default -> null;
        };
    }

    static Object parse(Type type, String text) throws SQLException {
        try {
            return LiteralText.parse(type, text);
        } catch (IllegalArgumentException e) {
            throw new SQLDataException(e.getMessage(), "22018", e);
        }
    }

    private static SQLException outOfRange(Number number, Type type) {
        return new SQLDataException(shown(number, type) + " is out of range for the class that was asked for", "22003");
    }

    private static String shown(Object value, Type type) {
        return "the " + JdbcType.of(type).name() + " " + LiteralText.excerpt(LiteralText.format(type, value));
    }
}
