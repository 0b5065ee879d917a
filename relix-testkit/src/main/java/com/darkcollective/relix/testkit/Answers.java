package com.darkcollective.relix.testkit;

import com.darkcollective.relix.analysis.reference.Answer;
import com.darkcollective.relix.analysis.value.Values;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.testkit.cases.RowText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compares two answers under one heading. */
final class Answers {
    private Answers() {}

    /** How an answer falls short of the expected one, or null if it is as good. */
    static @Nullable String difference(Answer expected, Answer actual) {
        List<List<@Nullable Object>> wanted = keys(expected);
        List<List<@Nullable Object>> found = keys(actual);
        if (!bag(wanted).equals(bag(found))) {
            return "the rows differ" + both(expected, actual);
        }
        if (bag(wanted).size() < 2) {
            return null; // No order can be seen.
        }
        int start = 0;
        for (int end = 1; end < wanted.size(); end++) {
            if (isBoundary(expected, end)) {
                if (!bag(wanted.subList(start, end)).equals(bag(found.subList(start, end)))) {
                    return "the order differs" + both(expected, actual);
                }
                if (!isBoundary(actual, end) && tiesDiffer(actual, found, end)) {
                    return "the order is right only by chance" + both(expected, actual);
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

    private static List<List<@Nullable Object>> keys(Answer answer) {
        List<List<@Nullable Object>> keys = new ArrayList<>();
        for (List<@Nullable Object> row : answer.rows()) {
            List<@Nullable Object> key = new ArrayList<>();
            for (int i = 0; i < row.size(); i++) {
                Object value = row.get(i);
                key.add(
                        value == null
                                ? null
                                : Values.key(value, answer.columns().get(i).type()));
            }
            keys.add(key);
        }
        return keys;
    }

    private static Map<List<@Nullable Object>, Integer> bag(List<List<@Nullable Object>> rows) {
        Map<List<@Nullable Object>, Integer> counts = new HashMap<>();
        rows.forEach(row -> counts.merge(row, 1, Integer::sum));
        return counts;
    }

    private static String both(Answer expected, Answer actual) {
        return "\nexpected: " + Lists.map(expected.rows(), RowText::of) + "\nfound:    "
                + Lists.map(actual.rows(), RowText::of);
    }
}
