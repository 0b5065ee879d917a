package com.darkcollective.relix.engine.local;

import com.darkcollective.relix.ast.internal.literal.LiteralText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The arithmetic of unbounded decimals, where PostgreSQL's needs more than BigDecimal's. */
final class Numerics {
    private static final int MOST_INTEGER_DIGITS = 131_072;
    private static final int MOST_PLACES = 16_383;
    private static final int MOST_ROUNDED_PLACES = 2_000;
    private static final int MOST_QUOTIENT_PLACES = 1_000;
    private static final int QUOTIENT_DIGITS = 16;

    /** PostgreSQL holds a number in base 10,000. */
    private static final int GROUP = 4;

    private static final Pattern NUMERAL =
            Pattern.compile("\\s*+([-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d{1,9})?)\\s*+");
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)\\s*+[-+]?(nan|inf|infinity)\\s*+");

    private Numerics() {}

    static BigDecimal parse(String text) {
        Matcher numeral = NUMERAL.matcher(text);
        if (!numeral.matches()) {
            throw new ArithmeticException(LiteralText.excerpt(text)
                    + (NOT_FINITE.matcher(text).matches()
                            ? " is a NUMERIC only in PostgreSQL"
                            : " is not a valid NUMERIC"));
        }
        BigDecimal number = new BigDecimal(numeral.group(1));
        if (number.scale() > MOST_PLACES) {
            throw overflow();
        }
        return checked(number);
    }

    /** The floating-point number that this text spells, to so many digits. */
    static BigDecimal significant(String text, int digits) {
        return new BigDecimal(parse(text).doubleValue())
                .round(new MathContext(digits, RoundingMode.HALF_EVEN))
                .stripTrailingZeros();
    }

    static BigDecimal checked(BigDecimal number) {
        if (number.signum() != 0 && integerDigits(number) > MOST_INTEGER_DIGITS) {
            throw overflow();
        }
        return number.scale() > MOST_PLACES ? number.setScale(MOST_PLACES, RoundingMode.HALF_UP) : number;
    }

    static BigDecimal within(BigDecimal number, int integerDigits) {
        if (number.signum() != 0 && integerDigits(number) > integerDigits) {
            throw overflow();
        }
        return number;
    }

    private static ArithmeticException overflow() {
        return new ArithmeticException("a NUMERIC is out of range");
    }

    private static int integerDigits(BigDecimal number) {
        return number.precision() - number.scale();
    }

    /** A quotient has the places of its operands, and enough for 16 digits by an estimate from their first groups. */
    static BigDecimal divide(BigDecimal dividend, BigDecimal divisor) {
        int weight = weight(dividend) - weight(divisor) - (firstGroup(dividend) <= firstGroup(divisor) ? 1 : 0);
        int places = Math.max(QUOTIENT_DIGITS - GROUP * weight, Math.max(dividend.scale(), divisor.scale()));
        return dividend.divide(nonZero(divisor), Math.min(places, MOST_QUOTIENT_PLACES), RoundingMode.HALF_UP);
    }

    static BigDecimal quotient(BigDecimal dividend, BigDecimal divisor) {
        return dividend.divide(nonZero(divisor), 0, RoundingMode.DOWN);
    }

    private static BigDecimal nonZero(BigDecimal divisor) {
        if (divisor.signum() == 0) {
            throw new ArithmeticException("division by zero");
        }
        return divisor;
    }

    static int weight(BigDecimal number) {
        return number.signum() == 0 ? 0 : Math.floorDiv(integerDigits(number) - 1, GROUP);
    }

    private static int firstGroup(BigDecimal number) {
        return number.abs().scaleByPowerOfTen(-GROUP * weight(number)).intValue();
    }

    static BigDecimal round(BigDecimal number, BigDecimal places, RoundingMode mode) {
        return number.setScale(
                (int) Math.max(-MOST_ROUNDED_PLACES, Math.min(MOST_ROUNDED_PLACES, places.longValue())), mode);
    }

    /** The sign, the exponent and the digits. Those of a negative number are complemented, and closed by a high mark. */
    static String key(BigDecimal number) {
        if (number.signum() == 0) {
            return "1";
        }
        BigDecimal bare = number.stripTrailingZeros();
        String magnitude =
                (500_000 + integerDigits(bare)) + bare.unscaledValue().abs().toString();
        if (number.signum() > 0) {
            return "2" + magnitude;
        }
        StringBuilder key = new StringBuilder("0");
        magnitude.chars().forEach(digit -> key.append((char) ('0' + '9' - digit)));
        return key.append('~').toString();
    }
}
