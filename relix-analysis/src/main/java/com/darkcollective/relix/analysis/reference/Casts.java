package com.darkcollective.relix.analysis.reference;

import com.darkcollective.relix.analysis.value.Intervals;
import com.darkcollective.relix.analysis.value.Moments;
import com.darkcollective.relix.analysis.value.Numbers;
import com.darkcollective.relix.analysis.value.Values;
import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/** Converts values between types. */
final class Casts {
    private Casts() {}

    static @Nullable Object cast(@Nullable Object value, Type from, Type to) {
        if (value == null || from.equals(to)) {
            return value;
        }
        if (from.isText() || to.isText() || from.isOpaque() || to.isOpaque()) {
            String text = LiteralText.format(from, value);
            return LiteralText.parse(
                    to, from.kind() == TypeKind.CHAR && to.kind() != TypeKind.CHAR ? Values.unpadded(text) : text);
        }
        if (value instanceof Number number && to.isNumeric()) {
            return number(number, from, to);
        }
        if (value instanceof Number && to.kind() == TypeKind.BOOLEAN) {
            return Values.compare(Numbers.fit(0L, from), value, from) != 0;
        }
        if (value instanceof Boolean truth && to.isNumeric()) {
            return number(truth ? 1L : 0L, from, to);
        }
        if (value instanceof LocalDate || value instanceof LocalDateTime || value instanceof Instant) {
            return Moments.as(to, Moments.of(value));
        }
        if (value instanceof LocalTime time && to.kind() == TypeKind.INTERVAL) {
            return new Interval(0, 0, Moments.micros(time));
        }
        if (value instanceof Interval interval && to.kind() == TypeKind.TIME) {
            return LocalTime.ofNanoOfDay(Math.floorMod(interval.micros(), Intervals.MICROS_A_DAY) * 1_000);
        }
        throw new IllegalArgumentException(from + " cannot be cast to " + to);
    }

    /** A cast that narrows is known to be able to fail, so its failure is not excused as an overflow. */
    private static Object number(Number number, Type from, Type to) {
        try {
            if (from.isFloatingPoint() && to.kind() == TypeKind.DECIMAL && Double.isFinite(number.doubleValue())) {
                // The digits that the number shows are rounded, as a decimal's would be.
                return Numbers.fit(new BigDecimal(LiteralText.format(from, number)), to);
            }
            return Numbers.fit(number, to);
        } catch (ArithmeticException outOfRange) {
            throw from.alwaysCastsTo(to)
                    ? outOfRange
                    : new IllegalArgumentException(outOfRange.getMessage(), outOfRange);
        }
    }
}
