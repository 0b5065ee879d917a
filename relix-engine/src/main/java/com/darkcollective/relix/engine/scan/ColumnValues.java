package com.darkcollective.relix.engine.scan;

import com.darkcollective.relix.analysis.value.Values;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Holds values to their columns' types. Nothing is rounded or cut to make it fit. */
public final class ColumnValues {
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** They stand for the infinities, and for 24:00:00. */
    private static final Set<Object> EXTREMES =
            Set.of(LocalDate.MIN, LocalDate.MAX, LocalTime.MAX, LocalDateTime.MAX, Instant.MAX);

    private ColumnValues() {}

    /** The same value as a column of this type holds it, or null if none can. */
    public static @Nullable Object fitted(Object given, Type type) {
        Object value = widened(given);
        if (type.isExactNumeric()) {
            return exact(value, type);
        }
        if (!type.kind().valueClass().isInstance(value)) {
            return null;
        }
        return switch (type.kind()) {
            case REAL -> value.equals((double) ((Double) value).floatValue()) ? value : null;
            case DATE ->
                Math.abs(((LocalDate) value).toEpochDay()) < Integer.MAX_VALUE || EXTREMES.contains(value)
                        ? value
                        : null;
            case TIME, TIMESTAMP, TIMESTAMPTZ ->
                ((TemporalAccessor) value).get(ChronoField.NANO_OF_SECOND) % 1_000 == 0 || EXTREMES.contains(value)
                        ? value
                        : null;
            case STRING -> isUnicode((String) value) ? value : null;
            case CHAR -> padded((String) value, type);
            case UUID -> UUID_TEXT.matcher((String) value).matches() ? ((String) value).toLowerCase(Locale.ROOT) : null;
            case ENUM -> type.labels().contains(value) ? value : null;
            default -> value;
        };
    }

    private static Object widened(Object value) {
        if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        }
        if (value instanceof Float single) {
            return single.doubleValue();
        }
        return value instanceof UUID ? value.toString() : value;
    }

    private static @Nullable Object exact(Object value, Type type) {
        if (value instanceof Long whole && type.isInteger()) {
            boolean fits = switch (type.kind()) {
                case SMALLINT -> whole == whole.shortValue();
                case INTEGER -> whole == whole.intValue();
                default -> true;
            };
            return fits ? value : null;
        }
        if (value instanceof Double special) {
            return type.equals(Type.NUMBER) && !Double.isFinite(special) ? value : null;
        }
        BigDecimal number = value instanceof Long whole
                ? BigDecimal.valueOf(whole)
                : value instanceof BigDecimal decimal ? decimal : null;
        if (number == null || (type.precision() == 0 && !type.isInteger())) {
            return number;
        }
        BigDecimal bare = number.scale() == type.scale() ? number : number.stripTrailingZeros();
        if (bare.scale() > type.scale()
                || (bare.signum() != 0 && (long) bare.precision() - bare.scale() > type.integerDigits())) {
            return null;
        }
        if (type.isInteger()) {
            return bare.toBigInteger().bitLength() < Long.SIZE ? exact(bare.longValue(), type) : null;
        }
        return bare.setScale(type.scale());
    }

    /** Half of a surrogate pair has no UTF-8, and would arrive as a question mark. */
    private static boolean isUnicode(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && !Character.isSupplementaryCodePoint(text.codePointAt(i++))) {
                return false;
            }
        }
        return true;
    }

    private static @Nullable Object padded(String text, Type type) {
        String padded = (String) LiteralText.parse(type, text);
        return isUnicode(text) && Values.unpadded(padded).equals(Values.unpadded(text)) ? padded : null;
    }
}
