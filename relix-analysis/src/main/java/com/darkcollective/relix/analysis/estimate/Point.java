package com.darkcollective.relix.analysis.estimate;

import com.darkcollective.relix.analysis.value.Values;
import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A value's place on the line along which a histogram lies. A number has no text, and a text's number is 0. Time is in days. */
record Point(double number, String text) implements Comparable<Point> {
    private static final double FARTHEST = 1e150;
    private static final double SECONDS_IN_A_DAY = 86_400;
    private static final double DAYS_IN_A_MONTH = 365.25 / 12;
    private static final int TELLING_CHARACTERS = 6;

    static Point of(double number) {
        return new Point(Double.isNaN(number) ? FARTHEST : Math.max(-FARTHEST, Math.min(FARTHEST, number)) + 0.0, "");
    }

    static Point ofValue(Object value) {
        if (value instanceof Number number) {
            return of(number.doubleValue());
        } else if (value instanceof Boolean truth) {
            return of(truth ? 1 : 0);
        } else if (value instanceof LocalDate date) {
            return of((double) date.toEpochDay());
        } else if (value instanceof LocalDateTime moment) {
            return ofValue(moment.toInstant(ZoneOffset.UTC));
        } else if (value instanceof Instant instant) {
            return of((instant.getEpochSecond() + instant.getNano() / 1e9) / SECONDS_IN_A_DAY);
        } else if (value instanceof LocalTime time) {
            return of(time.toNanoOfDay() / 1e9 / SECONDS_IN_A_DAY);
        } else if (value instanceof Interval span) {
            return of(span.months() * DAYS_IN_A_MONTH + span.days() + span.micros() / 1e6 / SECONDS_IN_A_DAY);
        }
        return new Point(0, Values.unpadded(value.toString()));
    }

    /** The place of a literal, or of a sum or a difference of literals. Null for anything else. */
    static @Nullable Point ofConstant(Operand constant) {
        Operand bare = uncast(constant);
        if (bare instanceof LiteralOperand literal) {
            Object value = literal.value();
            return value == null ? null : ofValue(value);
        }
        if (bare instanceof ArithmeticOperand sum
                && (sum.operator() == ArithmeticOperator.ADD || sum.operator() == ArithmeticOperator.SUBTRACT)) {
            Point left = ofConstant(sum.left());
            Point right = left == null ? null : ofConstant(sum.right());
            if (left != null && right != null) {
                return of(left.number + (sum.operator() == ArithmeticOperator.ADD ? right.number : -right.number));
            }
        }
        return null;
    }

    /** An expression without the casts that leave its values where they are on the line. */
    static Operand uncast(Operand expression) {
        Operand bare = expression;
        while (bare instanceof CastOperand cast
                && (cast.isImplicit() || cast.isRelabeling())
                && cast.type().isText() == cast.value().type().isText()) {
            bare = cast.value();
        }
        return bare;
    }

    /** How far this is along the way between two points, from 0 to 1. */
    double between(Point low, Point high) {
        if (compareTo(low) <= 0 || compareTo(high) >= 0) {
            return compareTo(high) >= 0 ? 1 : 0;
        }
        if (low.number < high.number) {
            return (number - low.number) / (high.number - low.number);
        }
        int shared = Arrays.mismatch(low.text.toCharArray(), high.text.toCharArray());
        double width = high.digits(shared) - low.digits(shared);
        return width > 0 ? Figures.share((digits(shared) - low.digits(shared)) / width) : 0.5;
    }

    /** The characters from a position on, as the digits of a fraction. */
    private double digits(int from) {
        double fraction = 0;
        for (int i = Math.min(text.length(), from + TELLING_CHARACTERS) - 1; i >= from; i--) {
            fraction = (fraction + Math.min(text.charAt(i), 127)) / 128;
        }
        return fraction;
    }

    @Override
    public int compareTo(Point other) {
        int order = Double.compare(number, other.number);
        return order != 0 ? order : text.compareTo(other.text);
    }
}
