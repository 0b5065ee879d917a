package com.darkcollective.relix.analysis.value;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Brings numbers to the form that their type gives them. */
public final class Numbers {
    private Numbers() {}

    /** The value of an integer or a decimal. */
    public static BigDecimal exact(Object number) {
        return number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf((Long) number);
    }

    /** A quotient to 34 significant digits, which does not depend on the scales of its operands. */
    public static BigDecimal divide(BigDecimal dividend, BigDecimal divisor) {
        return dividend.divide(divisor, MathContext.DECIMAL128).stripTrailingZeros();
    }

    /** A number as a value of a numeric type, if that can hold it. Any other value is returned as it is. */
    public static Object fit(Object value, Type type) {
        if (!(value instanceof Number number) || !type.isNumeric()) {
            return value;
        }
        if (number instanceof Integer whole) {
            return fit(whole.longValue(), type);
        }
        if (type.isInteger() && number instanceof Long whole && whole == whole.shortValue()) {
            return value;
        }
        if (type.isFloatingPoint()) {
            double fitted = type.kind() == TypeKind.REAL ? (double) number.floatValue() : number.doubleValue();
            if (Double.isInfinite(fitted) && !(number instanceof Double given && given.isInfinite())) {
                throw outOfRange(number, type);
            }
            return fitted;
        }
        if (number instanceof Double floating) {
            if (!Double.isFinite(floating)) {
                throw outOfRange(number, type);
            }
            return fitExact(BigDecimal.valueOf(floating), type, RoundingMode.HALF_EVEN);
        }
        return fitExact(exact(number), type, RoundingMode.HALF_UP);
    }

    private static Object fitExact(BigDecimal number, Type type, RoundingMode rounding) {
        if (type.equals(Type.NUMBER)) {
            return number.scale() < 0 ? number.setScale(0) : number;
        }
        BigDecimal rounded = number.setScale(type.scale(), rounding);
        if (!type.isInteger()) {
            if (rounded.precision() > type.precision()) {
                throw outOfRange(number, type);
            }
            return rounded;
        }
        int bits = type.kind() == TypeKind.SMALLINT
                ? Short.SIZE
                : type.kind() == TypeKind.INTEGER ? Integer.SIZE : Long.SIZE;
        if (rounded.unscaledValue().bitLength() >= bits) {
            throw outOfRange(number, type);
        }
        return rounded.longValue();
    }

    private static ArithmeticException outOfRange(Number number, Type type) {
        return new ArithmeticException(number + " is out of range for " + type);
    }
}
