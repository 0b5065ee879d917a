package com.darkcollective.relix.testkit.answer;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares rows across engines, which hold one value in many classes, and floating point to nine digits. */
public final class Rows {
    private static final double TOLERANCE = 1e-9;
    private static final Pattern TIMESTAMP = Pattern.compile("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(\\.\\d+)?");

    private Rows() {}

    /** Whether two results are the same bag of rows, or with {@code ordered}, the same list. */
    public static boolean same(List<? extends List<?>> first, List<? extends List<?>> second, boolean ordered) {
        List<List<Object>> left = plain(first, ordered);
        List<List<Object>> right = plain(second, ordered);
        return left.size() == right.size()
                && IntStream.range(0, left.size()).allMatch(i -> sameRow(left.get(i), right.get(i)));
    }

    public static void assertSame(
            List<? extends List<?>> actual, List<? extends List<?>> expected, boolean ordered, String context) {
        if (!same(actual, expected, ordered)) {
            throw new AssertionError("expected " + excerpt(plain(expected, ordered)) + "\n but got "
                    + excerpt(plain(actual, ordered)) + "\n" + context);
        }
    }

    private static String excerpt(List<List<Object>> rows) {
        return rows.size() + " rows " + rows.subList(0, Math.min(rows.size(), 20));
    }

    private static List<List<Object>> plain(List<? extends List<?>> rows, boolean ordered) {
        Stream<List<Object>> plain =
                rows.stream().map(row -> row.stream().map(Rows::plain).toList());
        return (ordered ? plain : plain.sorted(Comparator.comparing(Rows::sortKey))).toList();
    }

    /** A number or a boolean as a BigDecimal, and anything else as text. */
    private static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof Boolean truth) {
            return truth ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        if (value instanceof Number number) {
            return Double.isFinite(number.doubleValue())
                    ? new BigDecimal(number.toString()).stripTrailingZeros()
                    : number.toString();
        }
        if (value instanceof java.sql.Timestamp timestamp) {
            return plain(timestamp.toLocalDateTime());
        }
        if (value instanceof java.sql.Time time) {
            return plain(time.toLocalTime());
        }
        if (value instanceof OffsetDateTime time) {
            return plain(time.toInstant());
        }
        if (value instanceof Instant instant) {
            return plain(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
        }
        if (value instanceof String text && TIMESTAMP.matcher(text).matches()) {
            return plain(LocalDateTime.parse(text.replace(' ', 'T')));
        }
        return value == null
                ? null
                : value instanceof LocalTime time ? LiteralText.format(Type.TIME, time) : value.toString();
    }

    private static String sortKey(List<Object> row) {
        return row.stream()
                .map(value -> value instanceof BigDecimal number && number.scale() > 0
                        ? number.setScale(6, RoundingMode.HALF_DOWN).stripTrailingZeros()
                        : value)
                .toList()
                .toString();
    }

    private static boolean sameRow(List<Object> first, List<Object> second) {
        return first.size() == second.size()
                && IntStream.range(0, first.size()).allMatch(i -> sameValue(first.get(i), second.get(i)));
    }

    private static boolean sameValue(Object first, Object second) {
        if (first instanceof BigDecimal left
                && second instanceof BigDecimal right
                && (left.scale() > 0 || right.scale() > 0 || left.precision() - left.scale() > 15)) {
            return left.subtract(right).abs().doubleValue() <= TOLERANCE * Math.max(1, Math.abs(left.doubleValue()));
        }
        return Objects.equals(first, second);
    }
}
