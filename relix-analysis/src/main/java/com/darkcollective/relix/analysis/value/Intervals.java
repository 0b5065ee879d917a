package com.darkcollective.relix.analysis.value;

import com.darkcollective.relix.ast.Interval;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Arithmetic on intervals. Where units must be converted, a month is 30 days and a day is 24 hours. */
public final class Intervals {
    public static final long MICROS_A_DAY = 86_400_000_000L;
    private static final int DAYS_A_MONTH = 30;

    private Intervals() {}

    /** The length in microseconds. */
    public static BigDecimal length(Interval interval) {
        return BigDecimal.valueOf((long) interval.months() * DAYS_A_MONTH + interval.days())
                .multiply(BigDecimal.valueOf(MICROS_A_DAY))
                .add(BigDecimal.valueOf(interval.micros()));
    }

    public static Interval add(Interval first, Interval second) {
        return new Interval(
                Math.addExact(first.months(), second.months()),
                Math.addExact(first.days(), second.days()),
                Math.addExact(first.micros(), second.micros()));
    }

    public static Interval negate(Interval interval) {
        return new Interval(
                Math.negateExact(interval.months()),
                Math.negateExact(interval.days()),
                Math.negateExact(interval.micros()));
    }

    /** Multiplies by a fraction. What is left of a month goes to the days, and of a day to the microseconds. */
    public static Interval scale(Interval interval, double numerator, double denominator) {
        if (Double.isInfinite(denominator) && Double.isFinite(numerator)) {
            return new Interval(0, 0, 0);
        }
        if (!Double.isFinite(numerator) || !Double.isFinite(denominator)) {
            throw new ArithmeticException("the interval is out of range");
        }
        BigDecimal factor = BigDecimal.valueOf(numerator);
        BigDecimal divisor = BigDecimal.valueOf(denominator);
        BigDecimal[] months =
                factor.multiply(BigDecimal.valueOf(interval.months())).divideAndRemainder(divisor);
        BigDecimal[] days = factor.multiply(BigDecimal.valueOf(interval.days()))
                .add(months[1].multiply(BigDecimal.valueOf(DAYS_A_MONTH)))
                .divideAndRemainder(divisor);
        BigDecimal micros = factor.multiply(BigDecimal.valueOf(interval.micros()))
                .add(days[1].multiply(BigDecimal.valueOf(MICROS_A_DAY)))
                .divide(divisor, 0, RoundingMode.HALF_EVEN);
        return new Interval(months[0].intValueExact(), days[0].intValueExact(), micros.longValueExact());
    }
}
