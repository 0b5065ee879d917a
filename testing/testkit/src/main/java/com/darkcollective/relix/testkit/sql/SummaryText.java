package com.darkcollective.relix.testkit.sql;

import static com.darkcollective.relix.testkit.random.Dice.weight;

import com.darkcollective.relix.testkit.random.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Aggregates, groupings and windows. */
final class SummaryText {
    /** A GROUP BY clause, and what may be named after it. */
    record Grouping(String clause, List<Term> terms) {
        boolean inSets() {
            return clause.matches(".*(ROLLUP|CUBE|GROUPING SETS).*");
        }
    }

    private final Dice dice;
    private final Vocabulary vocabulary;
    private final ValueText values;

    SummaryText(Dice dice, Vocabulary vocabulary, ValueText values) {
        this.vocabulary = vocabulary;
        this.dice = dice;
        this.values = values;
    }

    Grouping grouping(TermScope scope) {
        List<Term> keys =
                dice.some(scope.local().stream().filter(Term::qualified).toList(), dice.chance(20) ? 0 : 1, 2);
        List<Term> terms = new ArrayList<>(keys);
        List<String> texts = new ArrayList<>(keys.stream().map(Term::text).toList());
        String list = String.join(", ", texts);
        String clause = "";
        if (!keys.isEmpty() && dice.chance(30)) {
            // In a correlated subquery, DuckDB loses the row that the empty grouping set gives for no input.
            boolean total = vocabulary.postgres() || scope.outer().isEmpty();
            clause = " GROUP BY "
                    + dice.choose(
                            weight(total ? 2 : 0, () -> dice.oneOf("ROLLUP (", "CUBE (") + list + ")"),
                            weight(1, () -> texts.get(0) + ", ROLLUP (" + texts.get(texts.size() - 1) + ")"),
                            weight(
                                    1,
                                    () -> "GROUPING SETS ((" + list + "), ("
                                            + String.join(", ", dice.some(texts, total ? 0 : 1, 1)) + "))"));
            terms.add(new Term("GROUPING(" + String.join(", ", dice.some(texts, 1, 2)) + ")", Sort.NUMBER, false));
        } else if (!keys.isEmpty()) {
            List<Term> numbers = scope.local().stream()
                    .filter(term -> term.qualified() && term.sort() == Sort.NUMBER)
                    .toList();
            if (!numbers.isEmpty() && dice.chance(20)) {
                String key = "(" + dice.pick(numbers).text() + " % 2)";
                texts.add(key);
                terms.add(new Term(key, Sort.NUMBER, false));
            }
            clause = " GROUP BY " + String.join(", ", texts);
        }
        for (Sort sort : List.of(Sort.NUMBER, vocabulary.anySort(dice))) {
            // A window may be ordered by this, and there DuckDB allows no outer column and no other window.
            terms.add(new Term(aggregate(scope.uncorrelated().withoutSubqueries(), sort), sort, false));
        }
        return new Grouping(clause, terms);
    }

    String aggregate(TermScope scope, Sort sort) {
        return call(scope, sort, dice.chance(20) ? "DISTINCT " : "", "");
    }

    private String call(TermScope scope, Sort sort, String distinct, String over) {
        // An aggregate of outer columns alone would belong to the outer query.
        TermScope own = (dice.chance(90) ? scope.withoutSubqueries() : scope).uncorrelated();
        String value = sort == Sort.NUMBER && over.isEmpty() && !scope.outer().isEmpty() && dice.chance(15)
                ? "CASE WHEN " + dice.pick(scope.local()).text() + " IS NOT NULL THEN "
                        + values.among(scope.outer(), sort) + " END"
                : values.value(own, sort);
        if (vocabulary.postgres() && sort == Sort.NUMBER && dice.chance(10)) {
            Optional<Hazard> hazard = Hazard.among(dice, scope.local());
            if (hazard.isPresent()) {
                return "SUM(" + distinct + hazard.get().value() + ") FILTER (WHERE "
                        + hazard.get().guard() + ")" + over;
            }
        }
        String argument = "(" + distinct + value + ")";
        // A window's FILTER may not hold an aggregate of its own query.
        TermScope tested = vocabulary.postgres()
                ? own.over(own.local().stream().filter(Term::qualified).toList())
                : own;
        String rest = (dice.chance(15) ? " FILTER (WHERE " + values.condition(tested) + ")" : "") + over;
        return switch (sort) {
            case NUMBER ->
                dice.choose(
                        weight(vocabulary.ifOwn(over.isEmpty() ? 2 : 0), () -> values.own.aggregate(value, rest)),
                        weight(3, () -> "COUNT(*)" + rest),
                        weight(8, () -> dice.oneOf("COUNT", "SUM", "SUM", "MIN", "MAX") + argument + rest),
                        weight(1, () -> "CAST(FLOOR(AVG" + argument + rest + " * 4) AS INTEGER)"));
            case TEXT ->
                vocabulary.postgres() && over.isEmpty() && distinct.isEmpty() && dice.chance(30)
                        ? "STRING_AGG(" + value + ", '>' ORDER BY " + value + " || ''" + direction() + ")" + rest
                        : dice.oneOf("MIN", "MAX") + argument + rest;
            case DECIMAL ->
                dice.choose(
                        weight(4, () -> dice.oneOf("SUM", "SUM", "MIN", "MAX") + argument + rest),
                        weight(
                                2,
                                () -> dice.oneOf("ROUND", "TRUNC") + "(AVG" + argument + rest
                                        + dice.oneOf(")", ", 3)")),
                        weight(1, () -> "CAST(SUM(" + values.term(own, Sort.EXTREME) + ")" + rest + " AS NUMERIC)"));
            // A sum of whole numbers is the same in any order.
            case FLOAT ->
                dice.chance(30)
                        ? "SUM(FLOOR(CAST(" + values.term(own, sort) + " AS DOUBLE PRECISION)))" + rest
                        : dice.oneOf("MIN", "MAX") + argument + rest;
            case EXTREME, PADDED, DATE, TIMESTAMP, INSTANT -> dice.oneOf("MIN", "MAX") + argument + rest;
            case TRUTH -> dice.oneOf("BOOL_AND", "BOOL_OR") + argument + rest;
        };
    }

    /** A window call that gives peers the same value. */
    String windowOverPeers(TermScope scope, Sort sort) {
        String order = "ORDER BY " + dice.pick(scope.local()).text() + direction();
        if (sort == Sort.NUMBER && dice.chance(30)) {
            return dice.oneOf("RANK()", "DENSE_RANK()") + over(scope, order);
        }
        return call(
                scope,
                sort,
                "",
                over(
                        scope,
                        dice.choose(
                                weight(2, () -> ""),
                                weight(2, () -> order),
                                weight(1, () -> order + frame("GROUPS")),
                                weight(
                                        1,
                                        () -> "ORDER BY " + values.among(scope.local(), Sort.NUMBER) + direction()
                                                + frame("RANGE")))));
    }

    /** A window call that tells rows apart. It orders by every term in scope, so rows that tie are interchangeable. */
    String windowOverRows(TermScope scope, Sort sort) {
        int size = scope.local().size();
        String order = dice.some(scope.local(), size, size).stream()
                .map(term -> term.text() + direction())
                .collect(Collectors.joining(", ", "ORDER BY ", ""));
        // PostgreSQL cannot tell the type of a bare string here.
        String argument = values.among(scope.local(), sort).replaceFirst("^'.*", "CAST($0 AS VARCHAR)");
        return dice.choose(
                weight(
                        sort == Sort.NUMBER ? 3 : 0,
                        () -> dice.oneOf("ROW_NUMBER()", "ROW_NUMBER()", "NTILE(2)") + over(scope, order)),
                weight(
                        2,
                        () -> dice.oneOf("LAG(", "LEAD(") + argument + dice.oneOf("", ", 2", ", 1, " + argument) + ")"
                                + over(scope, order)),
                weight(
                        2,
                        () -> dice.oneOf("FIRST_VALUE(", "LAST_VALUE(") + argument + ")"
                                + over(scope, order + frame("ROWS"))),
                weight(3, () -> call(scope, sort, "", over(scope, order + frame("ROWS")))));
    }

    private String over(TermScope scope, String order) {
        return " OVER ("
                + (dice.chance(55) ? "PARTITION BY " + dice.pick(scope.local()).text() + " " : "") + order + ")";
    }

    private String frame(String unit) {
        List<String> bounds = List.of(
                "UNBOUNDED PRECEDING",
                "2 PRECEDING",
                "1 PRECEDING",
                "CURRENT ROW",
                "1 FOLLOWING",
                "UNBOUNDED FOLLOWING");
        int start = dice.between(0, 4);
        return " " + unit + " BETWEEN " + bounds.get(start) + " AND " + bounds.get(dice.between(Math.max(start, 1), 5));
    }

    String direction() {
        return dice.oneOf("", " DESC") + dice.oneOf("", "", " NULLS FIRST", " NULLS LAST");
    }
}
