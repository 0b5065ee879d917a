package com.darkcollective.relix.conformance.oracle;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * What a reply must share with PostgreSQL's reply to the original query.
 *
 * @param ordered whether the order of the rows is part of the answer
 * @param quotients whether the query divides decimals, so that a long one may end in other digits
 */
public record Agreement(boolean ordered, boolean quotients) {
    /** PostgreSQL cuts an endless quotient after 16 digits or more, of which the last few may be zeros. */
    private static final int QUOTIENT_DIGITS = 14;

    private static final double LAST_DIGITS = 1e-14;

    /** How a reply of PostgreSQL's differs in names, types or text. */
    public Optional<String> inText(Reply expected, Reply found) {
        return inValues(expected, found)
                .or(() -> difference("texts", expected.texts(), found.texts(), (a, b) -> same(a, b, Objects::equals)))
                .or(() -> IntStream.range(0, expected.types().size())
                        .filter(i ->
                                !expected.types().get(i).equals(found.types().get(i)))
                        .mapToObj(i -> "a column of " + expected.types().get(i) + " is "
                                + found.types().get(i))
                        .findFirst());
    }

    /** How any reply differs in names or values. */
    public Optional<String> inValues(Reply expected, Reply found) {
        return difference("names", expected.names(), found.names(), List::equals)
                .or(() -> difference("rows", expected.rows(), found.rows(), (a, b) -> same(a, b, this::sameValue)));
    }

    private static <T> Optional<String> difference(String what, T expected, T found, BiPredicate<T, T> same) {
        return same.test(expected, found)
                ? Optional.empty()
                : Optional.of("the " + what + " differ\nexpected: " + expected + "\nfound:    " + found);
    }

    private <T> boolean same(List<List<T>> expected, List<List<T>> found, BiPredicate<T, T> sameCell) {
        if (expected.size() != found.size()) {
            return false;
        }
        List<List<T>> unmatched = new ArrayList<>(found);
        for (List<T> row : expected) {
            int match = IntStream.range(0, ordered ? 1 : unmatched.size())
                    .filter(i -> IntStream.range(0, row.size())
                            .allMatch(c ->
                                    sameCell.test(row.get(c), unmatched.get(i).get(c))))
                    .findFirst()
                    .orElse(-1);
            if (match < 0) {
                return false;
            }
            unmatched.remove(match);
        }
        return true;
    }

    /** The expected value's class says how the other is read: SQLite has truths as numbers, and times as text. */
    private boolean sameValue(Object expected, Object found) {
        if (expected == null || found == null) {
            return expected == null && found == null;
        }
        if (expected instanceof Boolean truth && found instanceof Number bit) {
            return bit.doubleValue() == (truth ? 1 : 0);
        }
        if (expected instanceof Number number) {
            return found instanceof Number other && sameNumber(number, other);
        }
        if (expected instanceof LocalDate) {
            return expected.toString().equals(found.toString());
        }
        if (expected instanceof LocalDateTime || expected instanceof OffsetDateTime) {
            return instant(expected).equals(instant(found));
        }
        return expected.equals(found);
    }

    private boolean sameNumber(Number expected, Number found) {
        if (expected instanceof Float real) {
            return real == found.floatValue() || real.equals(found.floatValue());
        }
        if (expected instanceof Double floating) {
            return floating.equals(found.doubleValue()) || near(floating, found);
        }
        if (!Double.isFinite(found.doubleValue())) {
            return false;
        }
        BigDecimal exact = new BigDecimal(expected.toString());
        return exact.compareTo(new BigDecimal(found.toString())) == 0
                || (quotients
                        && expected instanceof BigDecimal
                        && exact.stripTrailingZeros().precision() >= QUOTIENT_DIGITS
                        && near(exact.doubleValue(), found));
    }

    private static boolean near(double expected, Number found) {
        return Double.isFinite(expected)
                && Math.abs(expected - found.doubleValue()) <= LAST_DIGITS * Math.abs(expected);
    }

    private static Object instant(Object time) {
        if (time instanceof OffsetDateTime zoned) {
            return zoned.toInstant();
        }
        if (time instanceof String text) {
            try {
                return instant(LocalDateTime.parse(text.replace(' ', 'T')));
            } catch (DateTimeParseException noTime) {
                return text;
            }
        }
        return time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : time;
    }
}
