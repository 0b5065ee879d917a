package com.darkcollective.relix.analysis.check.database;

import com.darkcollective.relix.analysis.value.Moments;
import com.darkcollective.relix.analysis.value.Numbers;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The values on which a test against a constant changes its mind. */
final class Neighbours {
    private static final int LONGEST_TEXT = 300;

    private Neighbours() {}

    /** A constant, and the values on either side of it. */
    static List<Object> of(Object constant) {
        if (constant instanceof Long || constant instanceof BigDecimal) {
            BigDecimal number = Numbers.exact(constant);
            return Stream.of(BigDecimal.ZERO, number.ulp(), number.ulp().movePointLeft(1), new BigDecimal("0.01"))
                    .<Object>flatMap(step -> Stream.of(number.subtract(step), number.add(step)))
                    .distinct()
                    .toList();
        }
        if (constant instanceof Double number) {
            return List.of(number, number - 1, number + 1, Math.nextDown(number), Math.nextUp(number));
        }
        if (constant instanceof String text) {
            return List.of(
                    text,
                    text + "a",
                    text.isEmpty() ? " " : text.substring(0, text.offsetByCodePoints(text.length(), -1)),
                    text.toUpperCase(Locale.ROOT),
                    text.toLowerCase(Locale.ROOT));
        }
        if (constant instanceof LocalTime time) {
            return List.of(time, time.minusSeconds(1), time.plusSeconds(1));
        }
        if (!(constant instanceof LocalDate || constant instanceof LocalDateTime || constant instanceof Instant)) {
            return List.of(constant);
        }
        try {
            LocalDateTime moment = Moments.of(constant);
            return List.of(
                    constant,
                    moment.minusDays(1),
                    moment.plusDays(1),
                    moment.minusSeconds(1),
                    moment.plusSeconds(1),
                    moment.plusNanos(500_000_000));
        } catch (DateTimeException atTheEndOfTime) {
            return List.of(constant);
        }
    }

    /** The neighbours of the constants of one test, and of the values that would make its expression reach them. */
    static List<Object> inTest(Operand test, List<Object> constants) {
        List<Object> targets = new ArrayList<>(constants);
        if (test.contains(Kind.ARITHMETIC) && constants.size() <= 3) {
            constants.forEach(first -> constants.forEach(second -> solve(first, second, targets)));
        }
        for (Object constant : constants) {
            if (constant instanceof String pattern && test instanceof LikePredicate like) {
                Stream.of("", "x").forEach(filler -> targets.add(matching(pattern, like.escape(), filler)));
            } else if (constant instanceof String text && test.contains(Kind.FUNCTION_CALL)) {
                targets.addAll(List.of("x" + text, " " + text + " "));
            } else if (constant instanceof Long number && test.contains(Kind.FUNCTION_CALL)) {
                targets.addAll(withProperty(number));
            }
        }
        return targets.stream().flatMap(target -> of(target).stream()).toList();
    }

    /** For {@code x + a > b} and the like. */
    private static void solve(Object first, Object second, List<Object> targets) {
        if (first != second && isExact(first) && isExact(second)) {
            BigDecimal a = Numbers.exact(first);
            BigDecimal b = Numbers.exact(second);
            targets.addAll(List.of(a.add(b), a.subtract(b), a.multiply(b)));
            if (b.signum() != 0) {
                targets.add(a.divide(b, Math.max(0, a.scale()), RoundingMode.HALF_UP));
            }
        }
    }

    private static boolean isExact(Object value) {
        return value instanceof Long || value instanceof BigDecimal;
    }

    /** Values that have a number as their length, year, month, day, hour or minute. */
    private static List<Object> withProperty(long number) {
        List<Object> values = new ArrayList<>();
        if (number > 0 && number <= LONGEST_TEXT) {
            values.add("x".repeat((int) number));
        }
        if (number >= 0 && number < 60) {
            values.add(LocalDateTime.of(2024, 1, 31, (int) number % 24, (int) number));
        }
        if (number > 0 && number <= 31) {
            values.add(
                    number <= 12
                            ? LocalDate.of(2024, (int) number, (int) number)
                            : LocalDate.of(2024, 1, (int) number));
        } else if (number >= 1000 && number <= 9998) {
            values.addAll(
                    List.of(LocalDate.of((int) number, 1, 1), LocalDateTime.of((int) number, 12, 31, 23, 59, 59)));
        }
        return values;
    }

    /** A text that a LIKE pattern matches, with this in place of each {@code %}. */
    private static String matching(String pattern, String escape, String filler) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < pattern.length(); i++) {
            char c = pattern.charAt(i);
            if (!escape.isEmpty() && pattern.startsWith(escape, i) && i + escape.length() < pattern.length()) {
                i += escape.length();
                text.append(pattern.charAt(i));
            } else {
                text.append(c == '%' ? filler : c == '_' ? "x" : String.valueOf(c));
            }
        }
        return text.toString();
    }
}
