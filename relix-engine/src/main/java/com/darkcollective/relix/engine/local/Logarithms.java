package com.darkcollective.relix.engine.local;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.Function;

/** Powers, roots and logarithms of decimals. As in PostgreSQL, each has 16 digits or more, and the places of its operands. */
final class Logarithms {
    private static final int LEAST_DIGITS = 16;
    private static final int MOST_PLACES = 1_000;
    private static final int GUARD_DIGITS = 30;

    /** A power with more digits than this is out of range. */
    private static final int MOST_EXPONENT = 2_606;

    private static final int MOST_WHOLE_EXPONENT = 131_072;
    private static final BigDecimal TWO = BigDecimal.valueOf(2);

    private Logarithms() {}

    static BigDecimal power(BigDecimal base, BigDecimal exponent) {
        boolean whole = exponent.stripTrailingZeros().scale() <= 0;
        if ((base.signum() == 0 && exponent.signum() < 0) || (base.signum() < 0 && !whole)) {
            throw new ArithmeticException("the power is not a real number");
        }
        int places = Math.max(base.scale(), exponent.scale());
        if (base.signum() == 0) {
            return BigDecimal.valueOf(exponent.signum() == 0 ? 1 : 0).setScale(LEAST_DIGITS);
        }
        double digits = exponent.doubleValue() * log10(base.abs());
        if (whole && exponent.abs().doubleValue() < 1e9 && Math.abs(digits) < MOST_WHOLE_EXPONENT) {
            int scale = Math.min(MOST_PLACES, Math.max(LEAST_DIGITS, base.scale()));
            return base.pow(exponent.intValue(), context(digits, scale)).setScale(scale, RoundingMode.HALF_UP);
        }
        BigDecimal magnitude = raised(
                digits, places, context -> exponent.multiply(ln(base.abs(), context(context.getPrecision(), 0))));
        return base.signum() < 0 && exponent.toBigInteger().testBit(0) ? magnitude.negate() : magnitude;
    }

    static BigDecimal exp(BigDecimal exponent) {
        return raised(exponent.doubleValue() * Math.log10(Math.E), exponent.scale(), context -> exponent);
    }

    /** The power of e that has about so many digits before its point. */
    private static BigDecimal raised(double digits, int places, Function<MathContext, BigDecimal> exponent) {
        if (digits > MOST_EXPONENT) {
            throw new ArithmeticException("a NUMERIC is out of range");
        }
        int scale = scale(digits, places);
        if (digits < -MOST_EXPONENT) {
            return BigDecimal.ZERO.setScale(scale);
        }
        MathContext context = context(digits, scale);
        return exp(exponent.apply(context), context).setScale(scale, RoundingMode.HALF_UP);
    }

    static BigDecimal sqrt(BigDecimal number) {
        if (number.signum() < 0) {
            throw new ArithmeticException("a negative number has no square root");
        }
        int digits = 2 * Numerics.weight(number) + 1;
        int scale = scale(digits, number.scale());
        return number.sqrt(context(digits, scale)).setScale(scale, RoundingMode.HALF_UP);
    }

    static BigDecimal ln(BigDecimal number) {
        return rounded(ln(number, context(LEAST_DIGITS, 2 * number.scale())), number.scale());
    }

    static BigDecimal log(BigDecimal base, BigDecimal number) {
        int places = Math.max(base.scale(), number.scale());
        MathContext context = context(LEAST_DIGITS, 2 * places);
        BigDecimal divisor = ln(base, context);
        if (divisor.signum() == 0) {
            throw new ArithmeticException("division by zero");
        }
        return rounded(ln(number, context).divide(divisor, context), places);
    }

    private static BigDecimal rounded(BigDecimal result, int places) {
        return result.setScale(scale(result.signum() == 0 ? 0 : log10(result.abs()), places), RoundingMode.HALF_UP);
    }

    private static int scale(double digits, int places) {
        return (int) Math.min(MOST_PLACES, Math.max(LEAST_DIGITS - (double) (long) digits, places));
    }

    private static MathContext context(double digits, int scale) {
        return new MathContext((int) Math.max(0, digits) + Math.min(scale, 2 * MOST_PLACES) + GUARD_DIGITS);
    }

    private static double log10(BigDecimal positive) {
        int exponent = positive.precision() - positive.scale() - 1;
        return exponent + Math.log10(positive.scaleByPowerOfTen(-exponent).doubleValue());
    }

    /** Taylor's series of a small fraction of the exponent, squared back. */
    private static BigDecimal exp(BigDecimal exponent, MathContext context) {
        int halvings = exponent.toBigInteger().bitLength() + 4;
        BigDecimal small = exponent.divide(TWO.pow(halvings), context);
        BigDecimal sum = BigDecimal.ONE;
        BigDecimal term = BigDecimal.ONE;
        for (int n = 1; term.signum() != 0 && term.scale() - term.precision() < context.getPrecision(); n++) {
            term = term.multiply(small).divide(BigDecimal.valueOf(n), context);
            sum = sum.add(term, context);
        }
        return sum.pow(1 << halvings, context);
    }

    /** Halley's method from a floating-point guess. Each step triples the digits that are right. */
    private static BigDecimal ln(BigDecimal number, MathContext context) {
        if (number.signum() <= 0) {
            throw new ArithmeticException("only a positive number has a logarithm");
        }
        BigDecimal guess = BigDecimal.valueOf(log10(number) * Math.log(10));
        for (int digits = 8; digits < context.getPrecision(); digits *= 3) {
            BigDecimal power = exp(guess, context);
            guess = guess.add(TWO.multiply(number.subtract(power)).divide(number.add(power), context), context);
        }
        return guess;
    }
}
