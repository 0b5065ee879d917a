package com.darkcollective.relix.optimizer.internal.materialize;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.optimizer.internal.precondition.Bound;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * A value compared with a constant. Whole numbers and dates have only ≥ and &lt; as ends, so that one range has one form.
 *
 * @param zoned whether the constant is an instant, which has no known place among local times
 */
record Range(Operand subject, Bound bound, boolean zoned) {
    /** A bound is of a column, and here the subject stands for that. */
    private static final Column SUBJECT = Column.named(null, Name.of(""));

    static @Nullable Range of(Operand condition) {
        if (!(condition instanceof ComparisonPredicate comparison
                && comparison.operator().isStrict())) {
            return null;
        }
        Operand subject = Periods.unwidened(comparison.left());
        ComparisonOperator operator = comparison.operator();
        Object value = constant(comparison.right());
        // A collation may take two strings for one, and an exact type may hold NaN.
        if (value == null
                || (value instanceof String && !subject.type().isPlainText())
                || (value instanceof Double && !subject.type().isFloatingPoint())) {
            return null;
        }
        boolean zoned = value instanceof Instant;
        if (subject.type().equals(Type.DATE) && value instanceof LocalDateTime time && isMidnight(time)) {
            value = time.toLocalDate();
        } else if (subject.type().isInteger()
                && value instanceof BigDecimal whole
                && whole.scale() == 0
                && whole.precision() < 19) {
            value = whole.longValue();
        }
        Object next = subject.type().equals(Type.DATE)
                        && value instanceof LocalDate day
                        && day.isBefore(LocalDate.MAX)
                        && day.isAfter(LocalDate.MIN)
                ? day.plusDays(1)
                : subject.type().isInteger() && value instanceof Long whole && whole < Long.MAX_VALUE
                        ? (Object) (whole + 1)
                        : null;
        if (next != null && (operator == ComparisonOperator.GREATER || operator == ComparisonOperator.LESS_OR_EQUAL)) {
            operator = operator == ComparisonOperator.GREATER
                    ? ComparisonOperator.GREATER_OR_EQUAL
                    : ComparisonOperator.LESS;
            value = next;
        }
        LiteralOperand limit;
        if (value instanceof Instant instant) {
            if (instant.equals(Instant.MIN) || instant.equals(Instant.MAX)) {
                return null;
            }
            limit = new LiteralOperand(
                    LocalDateTime.ofInstant(instant, ZoneOffset.UTC), Type.TIMESTAMP, condition.location());
        } else if (value instanceof LocalDate || value instanceof LocalDateTime || value instanceof Long) {
            Type type = value instanceof Long ? Type.BIGINT : value instanceof LocalDate ? Type.DATE : Type.TIMESTAMP;
            limit = new LiteralOperand(value, type, condition.location());
        } else {
            limit = (LiteralOperand) comparison.right();
        }
        return new Range(subject, new Bound(SUBJECT, operator, limit), zoned);
    }

    /** Midnights are in one order in every time zone, which the times around a change of the clocks are not. */
    private static @Nullable Object constant(Operand limit) {
        if (limit instanceof CastOperand cast
                && cast.type().equals(Type.TIMESTAMPTZ)
                && cast.value() instanceof LiteralOperand local) {
            if (local.value() instanceof LocalDate day) {
                return day.atStartOfDay();
            }
            return local.value() instanceof LocalDateTime time && isMidnight(time) ? time : null;
        }
        return limit instanceof LiteralOperand literal ? literal.value() : null;
    }

    private static boolean isMidnight(LocalDateTime time) {
        return time.toLocalTime().equals(LocalTime.MIDNIGHT);
    }

    /** Whether this is within another range, were the two of one subject. */
    boolean isWithin(Range other) {
        return zoned == other.zoned && bound.implies(other.bound);
    }
}
