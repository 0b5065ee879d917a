package com.darkcollective.relix.testkit.sql;

import static com.darkcollective.relix.testkit.random.Dice.weight;

import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.testkit.random.Dice;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** FROM clauses. */
final class FromText {
    /** A table or a join: its qualified columns, the names that {@code *} stands for, and the values that its fences make safe. */
    record From(String text, List<Term> columns, List<String> names, List<Term> fenced) {
        /** The names that can stand alone. */
        List<String> unique() {
            return names.stream()
                    .filter(name -> Collections.frequency(names, name) == 1)
                    .toList();
        }

        List<Term> terms() {
            return Lists.concat(
                    Lists.concat(columns, fenced),
                    unique().stream()
                            .map(name -> new Term(name, Sort.ofColumn(name), false))
                            .toList());
        }
    }

    private final Dice dice;
    private final Vocabulary vocabulary;
    private final QueryText queries;
    private final ValueText values;
    private int aliases;

    FromText(Dice dice, Vocabulary vocabulary, QueryText queries, ValueText values) {
        this.vocabulary = vocabulary;
        this.dice = dice;
        this.queries = queries;
        this.values = values;
    }

    From from(TermScope enclosing) {
        TermScope scope =
                !enclosing.outer().isEmpty() && dice.chance(30) ? TermScope.top(enclosing.depth()) : enclosing;
        if (vocabulary.postgres() && dice.chance(12)) {
            return alongKeys();
        }
        From from = table(scope);
        for (int joins = scope.depth() > 0 ? dice.oneOf(0, 0, 1, 1, 2) : dice.oneOf(0, 0, 0, 1); joins > 0; joins--) {
            from = scope.depth() > 0 && dice.chance(15) ? lateral(scope, from) : join(scope, from);
        }
        return dice.chance(6) ? pair(from, ", ", table(scope), "") : from;
    }

    From table(TermScope scope) {
        return dice.choose(
                weight(12, () -> aliased(dice.pick(vocabulary.tables()))),
                weight(scope.named().isEmpty() ? 0 : 20, () -> aliased(dice.pick(scope.named()))),
                weight(1, this::literalRows),
                weight(vocabulary.ifOwn(1), () -> function(scope.over(List.of()))),
                weight(vocabulary.ifOwn(1), () -> {
                    RelationText table = vocabulary.tables().get(dice.between(0, 3));
                    return aliased(table.withText(values.own.scan(table.text())));
                }),
                weight(vocabulary.ifPostgres(scope.depth() > 0 ? 2 : 0), () -> fenced(scope.inner())),
                weight(scope.depth() > 0 ? 6 : 0, () -> derived(scope.inner())));
    }

    /** Joins a table to its parents, or to itself on its key. Often only the first table's columns are offered. */
    From alongKeys() {
        int table = dice.between(1, 3);
        From first = aliased(vocabulary.tables().get(table));
        From from = first;
        From child = first;
        do {
            boolean itself = table == 1 && dice.chance(20);
            String column = itself ? "k" : List.of("b", "a", "c").get(table - 1);
            table = itself || table == 2 ? 1 : 0;
            From parent = aliased(vocabulary.tables().get(table));
            String link = child.columns().get(child.names().indexOf(column)).text() + " = "
                    + parent.columns().get(0).text();
            from = pair(from, dice.oneOf(" JOIN ", " JOIN ", " JOIN ", " LEFT JOIN "), parent, " ON " + link);
            child = parent;
        } while (table > 0 && dice.chance(60));
        return dice.chance(60) ? new From(from.text(), first.columns(), from.names(), List.of()) : from;
    }

    private From literalRows() {
        List<Sort> sorts = queries.sorts();
        List<String> rows = dice.repeat(
                1,
                3,
                () -> sorts.stream().map(sort -> sort.literalOrNull(dice)).collect(Collectors.joining(", ", "(", ")")));
        return renamed("(VALUES " + String.join(", ", rows) + ")", sorts);
    }

    private From derived(TermScope scope) {
        List<Sort> sorts = queries.sorts();
        RelationText query = queries.query(scope, sorts);
        String text = "(" + query.text() + ")";
        return dice.chance(15) ? renamed(text, sorts) : aliased(new RelationText(text, query.columns()));
    }

    private From function(TermScope scope) {
        RelationText call = values.own.function(scope);
        From from = aliased(call);
        return new From(
                from.text() + " (" + String.join(", ", call.columns()) + ")",
                from.columns(),
                from.names(),
                from.fenced());
    }

    private From fenced(TermScope scope) {
        RelationText query = queries.guarded(scope);
        return aliased(
                query.withText("(" + query.text() + dice.oneOf(" OFFSET 0", " OFFSET 0", " LIMIT 100000") + ")"));
    }

    private From renamed(String text, List<Sort> sorts) {
        From from = aliased(new RelationText(text, Sort.names(dice, sorts)));
        return new From(
                from.text() + " (" + String.join(", ", from.names()) + ")",
                from.columns(),
                from.names(),
                from.fenced());
    }

    private From aliased(RelationText relation) {
        String alias = "x" + ++aliases;
        return new From(
                relation.text() + " AS " + alias,
                relation.columns().stream()
                        .map(name -> new Term(alias + "." + name, Sort.ofColumn(name), true))
                        .toList(),
                relation.columns(),
                relation.fenced().stream()
                        .map(value -> new Term(value.replace("#", alias), Sort.NUMBER, false))
                        .toList());
    }

    private From lateral(TermScope scope, From left) {
        From right = vocabulary.own() && dice.chance(40)
                ? function(scope.over(left.columns()))
                : derived(scope.over(left.columns()).inner());
        return dice.choose(
                weight(1, () -> pair(left, " CROSS JOIN LATERAL ", right, "")),
                weight(1, () -> pair(left, " JOIN LATERAL ", right, " ON " + link(left, right, values.comparison()))),
                weight(2, () -> pair(left, " LEFT JOIN LATERAL ", right, " ON TRUE")));
    }

    private From join(TermScope scope, From left) {
        From right = dice.chance(10) ? bracketed(join(scope, table(scope))) : table(scope);
        if (dice.chance(6)) {
            return pair(left, " CROSS JOIN ", right, "");
        }
        // DuckDB cannot run a FULL JOIN whose inputs are correlated, or read a WITH query from outside the subquery.
        String kind = (vocabulary.postgres() || scope.outer().isEmpty()) && dice.chance(20)
                ? " FULL JOIN "
                : dice.oneOf(" JOIN ", " JOIN ", " LEFT JOIN ", " LEFT JOIN ", " RIGHT JOIN ");
        List<String> shared =
                left.unique().stream().filter(right.unique()::contains).toList();
        if (!shared.isEmpty() && dice.chance(30)) {
            boolean natural = dice.chance(25)
                    && left.names().stream().filter(right.names()::contains).allMatch(shared::contains);
            List<String> merged = natural ? shared : dice.some(shared, 1, 2);
            From join = natural
                    ? pair(left, " NATURAL" + kind, right, "")
                    : pair(left, kind, right, " USING (" + String.join(", ", merged) + ")");
            return new From(
                    join.text(),
                    join.columns(),
                    Lists.concat(
                            merged,
                            join.names().stream()
                                    .filter(name -> !merged.contains(name))
                                    .toList()),
                    join.fenced());
        }
        if (vocabulary.postgres() && kind.equals(" FULL JOIN ")) {
            // PostgreSQL has no other kind of FULL JOIN.
            return pair(
                    left,
                    kind,
                    right,
                    " ON " + values.among(left.columns(), Sort.NUMBER) + " = "
                            + values.among(right.columns(), Sort.NUMBER));
        }
        // DuckDB allows neither a subquery nor an outer column in the condition of an outer join.
        TermScope both = scope.over(Lists.concat(left.columns(), right.columns()));
        TermScope on = vocabulary.postgres() || kind.equals(" JOIN ")
                ? both
                : both.withoutSubqueries().uncorrelated();
        return pair(
                left,
                kind,
                right,
                " ON "
                        + dice.choose(
                                weight(5, () -> link(left, right, " = ")),
                                weight(2, () -> link(left, right, " = ") + " AND " + values.condition(on)),
                                weight(2, () -> link(left, right, values.comparison())),
                                weight(1, () -> values.condition(on))));
    }

    private String link(From left, From right, String comparison) {
        Sort key = vocabulary.keySort(dice);
        return values.among(left.columns(), key) + comparison + values.among(right.columns(), key.comparable(dice));
    }

    private static From bracketed(From join) {
        return new From("(" + join.text() + ")", join.columns(), join.names(), join.fenced());
    }

    private static From pair(From left, String joiner, From right, String condition) {
        return new From(
                left.text() + joiner + right.text() + condition,
                Lists.concat(left.columns(), right.columns()),
                Lists.concat(left.names(), right.names()),
                Lists.concat(left.fenced(), right.fenced()));
    }
}
