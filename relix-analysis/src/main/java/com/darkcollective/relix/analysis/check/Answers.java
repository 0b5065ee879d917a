package com.darkcollective.relix.analysis.check;

import com.darkcollective.relix.analysis.coercion.CommonTypes;
import com.darkcollective.relix.analysis.reference.Answer;
import com.darkcollective.relix.analysis.value.Values;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares two answers, column by column. */
final class Answers {
    /** To this many digits, a floating-point number can stand for an exact one. */
    private static final MathContext SURE_DIGITS = new MathContext(12);

    private Answers() {}

    /** How an answer falls short of the expected one, or null if it is as good. */
    static @Nullable String difference(Answer expected, Answer actual) {
        if (expected.columns().size() != actual.columns().size()) {
            return "the numbers of columns differ: " + expected.columns().size() + " and "
                    + actual.columns().size();
        }
        List<List<@Nullable Object>> wanted = keys(expected, actual);
        List<List<@Nullable Object>> found = keys(actual, expected);
        if (!bag(wanted).equals(bag(found))) {
            return IntStream.range(0, expected.columns().size())
                    .filter(i -> CommonTypes.of(
                                    expected.columns().get(i).type(),
                                    actual.columns().get(i).type())
                            == null)
                    .mapToObj(i -> "column " + (i + 1) + " is "
                            + expected.columns().get(i).type() + " in one and "
                            + actual.columns().get(i).type() + " in the other")
                    .findFirst()
                    .orElse("the rows differ");
        }
        int start = 0;
        for (int end = 1; end < wanted.size(); end++) {
            if (isBoundary(expected, end)) {
                if (!bag(wanted.subList(start, end)).equals(bag(found.subList(start, end)))) {
                    return "the order differs";
                }
                if (!isBoundary(actual, end) && tiesDiffer(actual, found, end)) {
                    return "the order is right only by chance, since only the first query asks for it";
                }
                start = end;
            }
        }
        return null;
    }

    /** Whether the query puts the row at a position strictly after the one before it. */
    private static boolean isBoundary(Answer answer, int position) {
        return !answer.ranks().get(position).equals(answer.ranks().get(position - 1));
    }

    /** Whether the rows that tie with the one at a position are not all alike. */
    private static boolean tiesDiffer(Answer answer, List<List<@Nullable Object>> rows, int position) {
        Integer rank = answer.ranks().get(position);
        return bag(rows.subList(answer.ranks().indexOf(rank), answer.ranks().lastIndexOf(rank) + 1))
                        .size()
                > 1;
    }

    private static List<List<@Nullable Object>> keys(Answer answer, Answer other) {
        return Lists.map(answer.rows(), row -> {
            List<@Nullable Object> key = new ArrayList<>();
            for (int i = 0; i < row.size(); i++) {
                Object value = row.get(i);
                key.add(
                        value == null
                                ? null
                                : key(
                                        value,
                                        answer.columns().get(i).type(),
                                        other.columns().get(i).type()));
            }
            return key;
        });
    }

    private static Object key(Object value, Type type, Type other) {
        if (type.isFloatingPoint() != other.isFloatingPoint()
                && value instanceof Number number
                && Double.isFinite(number.doubleValue())) {
            return new BigDecimal(number.toString(), SURE_DIGITS).stripTrailingZeros();
        }
        return Values.key(
                value,
                type.kind() == TypeKind.STRING && !type.collation().equalsIgnoreCase("nocase") ? Type.STRING : type);
    }

    private static Map<List<@Nullable Object>, Integer> bag(List<List<@Nullable Object>> rows) {
        Map<List<@Nullable Object>, Integer> counts = new HashMap<>();
        rows.forEach(row -> counts.merge(row, 1, Integer::sum));
        return counts;
    }
}
