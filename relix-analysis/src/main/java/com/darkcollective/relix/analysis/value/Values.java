package com.darkcollective.relix.analysis.value;

import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Locale;

/** The order and the equality of values that are not NULL. */
public final class Values {
    private Values() {}

    /** Compares two values of a type, or two exact numbers. NaN is above every other number and equals itself. */
    @SuppressWarnings("unchecked") // Every key is comparable with the other keys of its type.
    public static int compare(Object first, Object second, Type type) {
        Object left = key(first, type);
        Object right = key(second, type);
        if (left.getClass() != right.getClass()) {
            throw new IllegalArgumentException("values of different types cannot be compared");
        }
        if (left instanceof String text) {
            return Arrays.compare(
                    text.codePoints().toArray(), ((String) right).codePoints().toArray());
        }
        return ((Comparable<Object>) left).compareTo(right);
    }

    /** What a value has in common with all that equal it, such as 1, 1.0 and 1.00. */
    public static Object key(Object value, Type type) {
        if (value instanceof Long || value instanceof BigDecimal) {
            return Numbers.exact(value).stripTrailingZeros();
        }
        if (value instanceof Double number) {
            return number + 0.0; // -0.0 + 0.0 is 0.0.
        }
        if (value instanceof Interval interval) {
            return Intervals.length(interval);
        }
        if (value instanceof String text && type.isText()) {
            return type.kind() == TypeKind.CHAR ? unpadded(text) : collated(text, type.collation());
        }
        return value;
    }

    /** A text without its trailing blanks. */
    public static String unpadded(String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        return text.substring(0, end);
    }

    private static String collated(String text, String collation) {
        return switch (collation.toLowerCase(Locale.ROOT)) {
            case "", "c", "posix", "binary", "ucs_basic" -> text;
            case "rtrim" -> unpadded(text);
            case "nocase" -> text.toLowerCase(Locale.ROOT);
            default -> throw new UndecidedException("relix cannot compare text under the collation " + collation);
        };
    }
}
