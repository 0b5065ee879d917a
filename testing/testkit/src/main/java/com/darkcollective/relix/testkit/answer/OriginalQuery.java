package com.darkcollective.relix.testkit.answer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A query as the judge of an answer. Rows that its ORDER BY does not tell apart may come in any order, and its LIMIT may
 * keep any of them. Nothing else may differ. The engine finds the ties, so the judgement owes nothing to relix.
 */
public final class OriginalQuery {
    private static final Pattern ENDING = Pattern.compile("(?i)(\\bLIMIT\\s+\\d+)?[\\s;]*\\z");
    private static final Pattern INNERMOST_BRACKETS = Pattern.compile("\\([^()]*\\)");
    private static final Pattern ORDER_BY = Pattern.compile("(?i)\\bORDER\\s+BY\\b");

    private final String sql;
    private final Function<String, List<List<Object>>> engine;

    /** The engine gives the rows of a query. */
    public OriginalQuery(String sql, Function<String, List<List<Object>>> engine) {
        this.sql = sql;
        this.engine = engine;
    }

    public void check(List<List<Object>> answer, String context) {
        List<List<Object>> expected = engine.apply(sql);
        if (!allows(answer, expected)) {
            Rows.assertSame(answer, expected, true, context);
        }
    }

    /** Whether the answer is as right as {@code expected}, which this query gave. */
    public boolean allows(List<List<Object>> answer, List<List<Object>> expected) {
        return answer.size() == expected.size()
                && (Rows.same(answer, expected, true)
                        || fitsTies(answer, expected.get(0).size()));
    }

    private boolean fitsTies(List<List<Object>> answer, int width) {
        Iterator<List<Object>> rows = answer.iterator();
        for (List<List<Object>> tie : ties(width)) {
            while (!tie.isEmpty() && rows.hasNext()) {
                if (!remove(rows.next(), tie)) {
                    return false;
                }
            }
        }
        return !rows.hasNext();
    }

    private static boolean remove(List<Object> row, List<List<Object>> tie) {
        OptionalInt found = IntStream.range(0, tie.size())
                .filter(i -> Rows.same(List.of(row), List.of(tie.get(i)), true))
                .findFirst();
        found.ifPresent(tie::remove);
        return found.isPresent();
    }

    /** With ties broken one way and then the opposite way, a tie ends where both results have held the same rows so far. */
    private List<List<List<Object>>> ties(int width) {
        List<List<Object>> rising = unlimited(width, " ASC NULLS LAST");
        List<List<Object>> falling = unlimited(width, " DESC NULLS FIRST");
        List<List<List<Object>>> ties = new ArrayList<>();
        Map<List<Object>, Integer> surplus = new HashMap<>();
        int start = 0;
        for (int i = 0; i < rising.size(); i++) {
            surplus.merge(rising.get(i), 1, OriginalQuery::sumUnlessZero);
            surplus.merge(falling.get(i), -1, OriginalQuery::sumUnlessZero);
            if (surplus.isEmpty()) {
                ties.add(new ArrayList<>(rising.subList(start, i + 1)));
                start = i + 1;
            }
        }
        return ties;
    }

    private static @Nullable Integer sumUnlessZero(int first, int second) {
        return first + second == 0 ? null : first + second;
    }

    /** Every row, in the query's order and then by each column in this direction. */
    private List<List<Object>> unlimited(int width, String direction) {
        return engine.apply(ENDING.matcher(sql).replaceFirst("")
                + (isOrdered() ? "\n, " : "\nORDER BY ")
                + IntStream.rangeClosed(1, width)
                        .mapToObj(column -> column + direction)
                        .collect(Collectors.joining(", ")));
    }

    private boolean isOrdered() {
        String outermost = sql;
        while (INNERMOST_BRACKETS.matcher(outermost).find()) {
            outermost = INNERMOST_BRACKETS.matcher(outermost).replaceAll(" ");
        }
        return ORDER_BY.matcher(outermost).find();
    }
}
