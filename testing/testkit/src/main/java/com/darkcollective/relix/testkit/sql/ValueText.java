package com.darkcollective.relix.testkit.sql;

import static com.darkcollective.relix.testkit.random.Dice.weight;

import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.testkit.random.Dice;
import java.util.List;

/** Values and conditions. None can fail, and none is approximate. */
final class ValueText {
    private final Dice dice;
    private final Vocabulary vocabulary;
    private final QueryText queries;
    private final OperationText operations;
    final OwnText own;

    ValueText(Dice dice, Vocabulary vocabulary, QueryText queries) {
        this.vocabulary = vocabulary;
        this.operations = new OperationText(dice, this);
        this.own = new OwnText(dice, this, operations, queries);
        this.dice = dice;
        this.queries = queries;
    }

    String value(TermScope scope, Sort sort) {
        if (dice.chance(62)) {
            return term(scope, sort);
        }
        return dice.choose(
                weight(5, () -> operation(scope, sort)),
                weight(
                        vocabulary.ifOwn(sort == Sort.NUMBER || sort == Sort.TEXT ? 4 : 0),
                        () -> own.value(scope, sort)),
                weight(vocabulary.ifPostgres(3), () -> operations.within(scope, sort)),
                weight(
                        vocabulary.ifPostgres(sort == Sort.NUMBER || sort == Sort.TEXT ? 2 : 0),
                        () -> operations.from(scope, vocabulary.anySort(dice), sort)),
                weight(
                        vocabulary.ifPostgres(sort == Sort.NUMBER ? 3 : 0),
                        () -> Hazard.among(dice, Lists.concat(scope.local(), scope.outer()))
                                .map(hazard -> hazard.guarded(dice))
                                .orElseGet(() -> term(scope, sort))),
                weight(2, () -> "COALESCE(" + value(scope, sort) + ", " + operand(scope, sort) + ")"),
                weight(1, () -> "NULLIF(" + value(scope, sort) + ", " + operand(scope, sort) + ")"),
                weight(
                        2,
                        () -> "CASE WHEN " + condition(scope) + " THEN " + operand(scope, sort)
                                + otherwise(scope, sort)),
                weight(
                        1,
                        () -> "CASE " + term(scope, Sort.NUMBER) + " WHEN " + operand(scope, Sort.NUMBER) + " THEN "
                                + operand(scope, sort) + otherwise(scope, sort)),
                weight(1, () -> sort.literalOrNull(dice)),
                weight(scope.depth() > 0 ? 4 : 0, () -> "(" + queries.scalar(scope.inner(), sort) + ")"));
    }

    private String otherwise(TermScope scope, Sort sort) {
        return (dice.chance(60) ? " ELSE " + operand(scope, sort) : "") + " END";
    }

    private String operation(TermScope scope, Sort sort) {
        return switch (sort) {
            case NUMBER ->
                dice.choose(
                        weight(
                                4,
                                () -> "(" + value(scope, sort) + dice.oneOf(" + ", " - ") + operand(scope, sort) + ")"),
                        weight(2, () -> "(" + value(scope, sort) + dice.oneOf(" * 2", " * 0", " % 2") + ")"),
                        weight(1, () -> dice.oneOf("ABS(", "(- ") + value(scope, sort) + ")"),
                        weight(
                                1,
                                () -> dice.oneOf("GREATEST(", "LEAST(") + term(scope, sort) + ", "
                                        + operand(scope, sort) + ")"),
                        weight(1, () -> "CAST(FLOOR(" + value(scope, sort) + " / 2) AS INTEGER)"),
                        weight(1, () -> "LENGTH(" + value(scope, Sort.TEXT) + ")"));
            case TEXT -> "(" + value(scope, sort) + " || " + operand(scope, sort) + ")";
            case TRUTH -> "(" + condition(scope) + ")";
            default -> operations.within(scope, sort);
        };
    }

    private String operand(TermScope scope, Sort sort) {
        return dice.chance(45) ? sort.literal(dice) : value(scope, sort);
    }

    String term(TermScope scope, Sort sort) {
        return among(!scope.outer().isEmpty() && dice.chance(15) ? scope.outer() : scope.local(), sort);
    }

    /** One of the terms, or a literal if none is of the sort. */
    String among(List<Term> terms, Sort sort) {
        List<Term> fitting = terms.stream().filter(term -> term.sort() == sort).toList();
        return fitting.isEmpty() ? sort.literalOrNull(dice) : dice.pick(fitting).text();
    }

    String condition(TermScope scope) {
        Sort sort = vocabulary.testedSort(dice);
        return dice.choose(
                weight(9, () -> value(scope, sort) + comparison() + operand(scope, sort.comparable(dice))),
                weight(3, () -> value(scope, sort) + " IS" + not() + " NULL"),
                weight(
                        1,
                        () -> "(" + value(scope, sort) + " IS" + not() + " DISTINCT FROM " + operand(scope, sort)
                                + ")"),
                weight(
                        1,
                        () -> value(scope, sort) + not() + " BETWEEN " + operand(scope, sort) + " AND "
                                + operand(scope, sort)),
                weight(
                        2,
                        () -> value(scope, sort) + not() + " IN ("
                                + String.join(", ", dice.repeat(1, 3, () -> sort.literalOrNull(dice))) + ")"),
                weight(
                        1,
                        () -> value(scope, sort == Sort.PADDED ? sort : Sort.TEXT)
                                + not()
                                + dice.oneOf(" LIKE ", " LIKE ", " ILIKE ")
                                + dice.oneOf("'a%'", "'%b'", "'_'", "'A%'", "'%'")),
                weight(1, () -> term(scope, Sort.TRUTH)),
                weight(vocabulary.ifOwn(5), () -> own.condition(scope)),
                weight(1, () -> "(" + condition(scope) + ") IS" + not() + dice.oneOf(" TRUE", " FALSE", " UNKNOWN")),
                weight(2, () -> "NOT (" + condition(scope) + ")"),
                weight(5, () -> "(" + condition(scope) + dice.oneOf(" AND ", " OR ", " OR ") + condition(scope) + ")"),
                weight(scope.depth() > 0 ? 10 : 0, () -> subqueryTest(scope, sort)));
    }

    private String subqueryTest(TermScope scope, Sort sort) {
        return dice.choose(
                weight(3, () -> dice.oneOf("EXISTS ", "NOT EXISTS ") + subquery(scope, sort)),
                weight(3, () -> term(scope, sort) + not() + " IN " + subquery(scope, sort)),
                weight(1, () -> rowTest(scope, sort)),
                weight(2, () -> term(scope, sort) + comparison() + dice.oneOf("ANY ", "ALL ") + subquery(scope, sort)),
                weight(2, () -> term(scope, sort) + comparison() + "(" + queries.scalar(scope.inner(), sort) + ")"));
    }

    /** DuckDB calls two rows' comparison unknown if a field is NULL, even when another field tells them apart. */
    private String rowTest(TermScope scope, Sort sort) {
        return "((" + term(scope, sort) + ", " + term(scope, Sort.NUMBER) + ") IN ("
                + queries.query(TermScope.top(scope.depth() - 1), List.of(sort, Sort.NUMBER))
                        .text() + "))" + (vocabulary.postgres() && dice.chance(50) ? "" : " IS" + not() + " TRUE");
    }

    private String subquery(TermScope scope, Sort sort) {
        return "(" + queries.query(scope.inner(), List.of(sort)).text() + ")";
    }

    String comparison() {
        return dice.oneOf(" = ", " = ", " <> ", " <> ", " < ", " <= ", " > ", " >= ");
    }

    private String not() {
        return dice.chance(45) ? " NOT" : "";
    }
}
