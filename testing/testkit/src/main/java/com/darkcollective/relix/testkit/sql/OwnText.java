package com.darkcollective.relix.testkit.sql;

import static com.darkcollective.relix.testkit.random.Dice.weight;

import com.darkcollective.relix.testkit.random.Dice;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What only PostgreSQL has: arrays, JSON, rows, ranges, patterns, set-returning functions and its clauses. Each form is
 * made from small integers and texts, and gives one, so that it fits anywhere in a query. None can fail.
 */
final class OwnText {
    private static final List<String> NUMBERS = List.of(
            "(ARRAY[<NUMBER>, <NUMBER>])[{1|2|3}]",
            "cardinality(array_remove(ARRAY[@, @], @))",
            "array_position(ARRAY[@, @] || @, @)",
            "array_length((ARRAY[@, 1, 2])[{2:|:1|4:5}], 1)",
            "CAST(jsonb_build_object('n', @) ->> '{n|m}' AS INTEGER)",
            "jsonb_array_length(to_jsonb(ARRAY[@]) || '[1]')",
            "(ROW(@, <TEXT>)).f1",
            "upper(int4range(LEAST(@, 0), 2) * int4range(0, GREATEST(@, 0)))",
            "(@ {#|&} 1)",
            "num_nulls(<NUMBER>, <TEXT>)",
            "bit_count(CAST(@ AS BIT(3)))",
            "CAST(EXTRACT(DAY FROM make_interval(days => @)) AS INTEGER)");

    private static final List<String> TEXTS = List.of(
            "array_to_string(ARRAY[<TEXT>, <TEXT>], '{b|}')",
            "(string_to_array(<TEXT>, 'a'))[{1|2}]",
            "regexp_replace(<TEXT>, '{a+|^.|b$}', 'b'{, 'g'|})",
            "substring(<TEXT> FROM 'a(.)')",
            "(to_jsonb(CAST(<TEXT> AS TEXT)) #>> ARRAY[]::text[])",
            "(json_build_array(<TEXT>, <NUMBER>) ->> {0|1|2})",
            "format('%s%s', <TEXT>, @)",
            "overlay(<TEXT> PLACING 'b' FROM 2)",
            "encode(convert_to(<TEXT>, 'UTF8'), 'escape')");

    private static final List<String> TESTS = List.of(
            "<NUMBER> {= ANY|<> ALL|< ANY|>= ALL} (ARRAY[@, {@|NULL|2}])",
            "@ {= ANY|<> ALL} (array_remove(ARRAY[@], {1|NULL}))",
            "<TEXT> {~|!~|~*} '{^a|b|a.}'",
            "<TEXT> {NOT |}SIMILAR TO '{a%|_b?}'",
            "<TEXT> LIKE ANY (ARRAY['a%', '_'])",
            "ARRAY[@, 1] {&&|=|<} ARRAY[@, @]",
            "jsonb_contains(jsonb_build_array(@, <TEXT>), '[1]')",
            "jsonb_strip_nulls(jsonb_build_object('a', @)) ? <TEXT>",
            "ROW(<NUMBER>, <TEXT>) IS {NOT |}NULL",
            "elem_contained_by_range(@, int4range(0, 2))",
            "(@, 3) {<|>=} (<NUMBER>, <NUMBER>)");

    private final Dice dice;
    private final ValueText values;
    private final OperationText operations;
    private final QueryText queries;

    OwnText(Dice dice, ValueText values, OperationText operations, QueryText queries) {
        this.dice = dice;
        this.values = values;
        this.operations = operations;
        this.queries = queries;
    }

    /** A small integer or a text. */
    String value(TermScope scope, Sort sort) {
        if (sort == Sort.NUMBER && scope.depth() > 0 && dice.chance(15)) {
            return "cardinality(" + array(scope) + ")";
        }
        return fill(scope, dice.pick(sort == Sort.NUMBER ? NUMBERS : TEXTS));
    }

    String condition(TermScope scope) {
        if (scope.depth() > 0 && dice.chance(15)) {
            return values.term(scope, Sort.NUMBER) + dice.oneOf(" = ANY (", " <> ALL (") + array(scope) + ")";
        }
        return "(" + fill(scope, dice.pick(TESTS)) + ")";
    }

    private String array(TermScope scope) {
        return "ARRAY(" + queries.query(scope.inner(), List.of(Sort.NUMBER)).text() + ")";
    }

    /** An aggregate of a small integer, which gives one. */
    String aggregate(String number, String filter) {
        String value = "CAST(" + number + " AS INTEGER) + 0";
        return dice.oneOf(
                "cardinality(array_agg(" + value + ")" + filter + ")",
                "(array_agg(" + value + " ORDER BY " + value + " DESC)" + filter + ")[1]",
                "percentile_disc(0.5) WITHIN GROUP (ORDER BY " + value + ")" + filter,
                "jsonb_array_length(jsonb_agg(" + value + ")" + filter + ")");
    }

    /** A function in a FROM, and what follows its alias. It may read the tables before it. */
    RelationText function(TermScope scope) {
        TermScope arguments = scope.withoutSubqueries();
        return dice.choose(
                weight(2, () -> new RelationText(fill(arguments, "generate_series({0|1}, LEAST(@, 3))"), List.of("a"))),
                weight(
                        2,
                        () -> new RelationText(
                                fill(arguments, "unnest(ARRAY[@, @]) WITH ORDINALITY"), List.of("b", "k"))),
                weight(
                        1,
                        () -> new RelationText(
                                fill(
                                        arguments,
                                        "ROWS FROM (generate_series(1, LEAST(@, 2)), string_to_table(<TEXT>, 'a'))"),
                                List.of("c", "s"))),
                weight(1, () -> new RelationText(fill(arguments, "abs(@)"), List.of("a"))));
    }

    /** A query over the rows of another, with the same columns. {@code order} lists them all. */
    String around(RelationText rows, String order) {
        String from = " FROM (" + rows.text() + ") AS own";
        String key = dice.pick(rows.columns());
        String number = rows.columns().stream()
                .filter(name -> Sort.ofColumn(name) == Sort.NUMBER)
                .findFirst()
                .orElse("");
        String others = rows.columns().stream()
                .map(name -> name.equals(number)
                        ? "generate_series(1, LEAST(CAST(" + name + " AS INTEGER), 2)) AS " + name
                        : name)
                .collect(Collectors.joining(", "));
        return dice.oneOf(
                "SELECT DISTINCT ON (" + key + ") *" + from + order.replace("ORDER BY ", "ORDER BY " + key + ", "),
                "SELECT *" + from + " ORDER BY " + key + dice.oneOf("", " OFFSET 0 + 0") + " FETCH FIRST "
                        + dice.between(1, 2) + " ROWS WITH TIES",
                "SELECT *" + from + order + " LIMIT (SELECT COUNT(*) / 2 FROM t1)",
                "SELECT " + others + from,
                "SELECT *" + from + " WHERE "
                        + dice.oneOf(
                                "own IS NOT NULL", "NOT own IS NULL", "to_jsonb(own) ->> '" + key + "' IS NOT NULL"));
    }

    /** What reads all of a table in another way. */
    String scan(String table) {
        return dice.oneOf("ONLY " + table, table + " *");
    }

    /** {@code @} is an INTEGER. */
    private String fill(TermScope scope, String template) {
        return operations.fill(scope, template.replace("@", "CAST(<NUMBER> AS INTEGER)"));
    }
}
