package com.darkcollective.relix.analysis.reference;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.notation.Notation;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs queries in the notation on a few tables, and writes rows as {@code 1,a; 2,NULL}. */
final class Queries {
    static final SymbolTable SYMBOLS = SymbolTable.of(Notation.parse("""
            table L (k: INTEGER, v: STRING) := [
            | k | v |
            |---|---|
            | 1 | a |
            | 1 | a |
            | 2 | b |
            |   | c |
            ];
            table R (k: INTEGER, w: INTEGER) := [
            | k | w |
            |---|---|
            | 1 | 5 |
            | 3 | 0 |
            |   | 7 |
            ];
            table S (g: STRING, x: INTEGER) := [
            | g | x |
            |---|---|
            | p | 1 |
            | p | 2 |
            | p | 2 |
            | p | 5 |
            | q |   |
            | q | 4 |
            ];
            table N (n: NUMBER, f: DOUBLE) := [
            | n    | f    |
            |------|------|
            | 1.0  | 0.0  |
            | 1.00 | -0.0 |
            | 2    | NaN  |
            | 2    | NaN  |
            ];
            table None (k: INTEGER);
            Big := { σ w > 5 (R) };
            def above(least: INTEGER): relation := { π w (σ w > least (R)) };
            """));

    static final ReferenceEvaluator EVALUATOR = ReferenceEvaluator.over(SYMBOLS);

    private Queries() {}

    static String rows(String query) {
        return rows(EVALUATOR, query);
    }

    static String rows(ReferenceEvaluator evaluator, String query) {
        Answer answer = evaluator.evaluate(Notation.parseRelation(query));
        StringJoiner rows = new StringJoiner("; ");
        for (List<Object> row : answer.rows()) {
            rows.add(IntStream.range(0, row.size())
                    .mapToObj(i -> cell(row.get(i), answer.columns().get(i).type()))
                    .collect(Collectors.joining(",")));
        }
        return answer.rows().isEmpty() ? "none" : rows.toString();
    }

    static String value(String expression) {
        return rows("π " + expression + " → it (VALUES () {()})");
    }

    private static String cell(Object value, Type type) {
        if (value == null) {
            return "NULL";
        }
        assertThat(value).isInstanceOf(type.kind().valueClass());
        return LiteralText.format(type, value);
    }
}
