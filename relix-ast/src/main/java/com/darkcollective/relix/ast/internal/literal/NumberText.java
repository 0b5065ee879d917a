package com.darkcollective.relix.ast.internal.literal;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Pattern;

/** The text of numbers. A malformed one is an IllegalArgumentException, and one out of range an ArithmeticException. */
final class NumberText {
    /** On either side of the point. Reading a decimal takes time in proportion to the square of its length. */
    private static final int MOST_DIGITS = 16_383;

    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d++");
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");
    private static final Pattern NOT_ZERO = Pattern.compile("[+\\-0.]*+[1-9]");

    private NumberText() {}

    static long parseInteger(Type type, String text) {
        require(INTEGER, text);
        long value = exact(text).longValueExact();
        if ((type.kind() == TypeKind.SMALLINT && value != (short) value)
                || (type.kind() == TypeKind.INTEGER && value != (int) value)) {
            throw new ArithmeticException();
        }
        return value;
    }

    static BigDecimal parseDecimal(Type type, String text) {
        require(DECIMAL, text);
        BigDecimal value = exact(text);
        int scale = type.precision() == 0 ? Math.max(value.scale(), 0) : type.scale();
        if (scale > MOST_DIGITS) {
            throw new ArithmeticException();
        }
        BigDecimal rounded = value.setScale(scale, RoundingMode.HALF_UP);
        if (rounded.signum() != 0 && rounded.precision() - scale > type.integerDigits()) {
            throw new ArithmeticException();
        }
        return rounded;
    }

    static double parseFloating(Type type, String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan" -> Double.NaN;
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> parseFinite(type, text);
        };
    }

    /** The shortest digits that read back, with an exponent where PostgreSQL writes one. */
    static String formatFloating(Type type, double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        if (value == 0) {
            return 1 / value < 0 ? "-0" : "0";
        }
        boolean single = type.kind() == TypeKind.REAL;
        BigDecimal digits = shortest(single ? (float) value : value, single);
        int exponent = digits.precision() - digits.scale() - 1;
        if (exponent >= -4 && exponent < (single ? 6 : 15)) {
            return digits.toPlainString();
        }
        return digits.scaleByPowerOfTen(-exponent).toPlainString() + String.format(Locale.ROOT, "e%+03d", exponent);
    }

    /** Before JDK 19, {@code Double.toString} sometimes gives a digit too many. */
    private static BigDecimal shortest(double value, boolean single) {
        BigDecimal exact = new BigDecimal(value);
        for (int precision = 1; ; precision++) {
            BigDecimal digits = exact.round(new MathContext(precision, RoundingMode.HALF_EVEN));
            if (nearest(digits.toString(), single) == value) {
                return digits.stripTrailingZeros();
            }
        }
    }

    private static double parseFinite(Type type, String text) {
        require(DECIMAL, text);
        double value = nearest(text, type.kind() == TypeKind.REAL);
        if (Double.isInfinite(value) || (value == 0 && NOT_ZERO.matcher(text).lookingAt())) {
            throw new ArithmeticException();
        }
        return value;
    }

    private static double nearest(String text, boolean single) {
        return single ? Float.parseFloat(text) : Double.parseDouble(text);
    }

    private static BigDecimal exact(String text) {
        if (text.length() > 2 * MOST_DIGITS + 2) {
            throw new ArithmeticException();
        }
        BigDecimal value = new BigDecimal(text);
        if (value.scale() > MOST_DIGITS || (long) value.precision() - value.scale() > MOST_DIGITS) {
            throw new ArithmeticException();
        }
        return value;
    }

    private static void require(Pattern form, String text) {
        if (!form.matcher(text).matches()) {
            throw new IllegalArgumentException();
        }
    }
}
