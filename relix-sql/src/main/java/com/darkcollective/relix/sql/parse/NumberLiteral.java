package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.semantics.Semantics;
import java.math.BigDecimal;

/** Works out the value of a number: a Long if it is an integer that fits, else a BigDecimal or a Double. */
final class NumberLiteral {
    private static final int LONG_DIGITS = 18;
    private static final int DECIMAL_DIGITS = 38;

    private NumberLiteral() {}

    /** The sign is part of the literal, so that the least INTEGER is an INTEGER. */
    static Object of(String written, boolean negative, Semantics semantics, SourceLocation location) {
        String sign = negative ? "-" : "";
        if (written.length() <= LONG_DIGITS && isDigits(written)) {
            return Long.parseLong(sign + written);
        }
        int radix = semantics.has(Convention.RADIX_PREFIXES) ? radix(written) : 10;
        String digits = withoutSeparators(written, radix);
        try {
            return radix == 10 ? decimal(sign + digits, semantics) : Long.valueOf(sign + digits.substring(2), radix);
        } catch (IllegalArgumentException e) {
            throw new SyntaxException(LiteralText.excerpt(written) + " is not a number, or is out of range", location);
        }
    }

    private static Object decimal(String text, Semantics semantics) {
        boolean exponent = text.indexOf('e') >= 0 || text.indexOf('E') >= 0;
        if (exponent && !semantics.has(Convention.UNBOUNDED_DECIMALS)) {
            return LiteralText.parse(Type.DOUBLE, text);
        }
        BigDecimal value = (BigDecimal) LiteralText.parse(Type.NUMBER, text);
        if (!exponent && text.indexOf('.') < 0 && value.unscaledValue().bitLength() < Long.SIZE) {
            return value.longValueExact();
        }
        boolean exact = semantics.has(Convention.UNBOUNDED_DECIMALS)
                || Math.max(value.precision(), value.scale()) <= DECIMAL_DIGITS;
        return exact ? value : LiteralText.parse(Type.DOUBLE, text);
    }

    private static boolean isDigits(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (!Characters.isDigit(text.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    private static int radix(String text) {
        if (text.length() < 2 || text.charAt(0) != '0') {
            return 10;
        }
        return switch (text.charAt(1)) {
            case 'x', 'X' -> 16;
            case 'o', 'O' -> 8;
            case 'b', 'B' -> 2;
            default -> 10;
        };
    }

    /** Drops each underscore that stands between two digits. Any other makes the number invalid. */
    private static String withoutSeparators(String text, int radix) {
        StringBuilder digits = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) != '_' || !isDigit(text, i - 1, radix) || !isDigit(text, i + 1, radix)) {
                digits.append(text.charAt(i));
            }
        }
        return digits.toString();
    }

    private static boolean isDigit(String text, int offset, int radix) {
        return offset < text.length() && Character.digit(text.charAt(offset), radix) >= 0;
    }
}
