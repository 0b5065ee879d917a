package com.darkcollective.relix.testkit.sql;

import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.testkit.random.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Queries whose columns are of the sorts asked for. */
final class QueryText {
    private final Dice dice;
    private final Vocabulary vocabulary;
    private final ValueText values;
    private final SummaryText summaries;
    private final FromText froms;
    private int withQueries;

    QueryText(Dice dice, Vocabulary vocabulary) {
        this.dice = dice;
        this.vocabulary = vocabulary;
        this.values = new ValueText(dice, vocabulary, this);
        this.summaries = new SummaryText(dice, vocabulary, values);
        this.froms = new FromText(dice, vocabulary, this, values);
    }

    List<Sort> sorts() {
        List<Sort> sorts = new ArrayList<>(dice.repeat(0, 3, () -> vocabulary.anySort(dice)));
        sorts.add(dice.between(0, sorts.size()), Sort.NUMBER);
        return sorts;
    }

    RelationText query(TermScope scope, List<Sort> sorts) {
        if (vocabulary.postgres() && scope.depth() > 0 && dice.chance(12)) {
            String name = "w" + ++withQueries;
            boolean recursive = dice.chance(40);
            RelationText named = recursive ? recursion(scope.inner(), name) : guarded(scope.inner());
            RelationText body = limited(scope.naming(named.withText(name)), sorts);
            String head = recursive ? "RECURSIVE " + name + " AS (" : name + " AS MATERIALIZED (";
            return body.withText("WITH " + head + named.text() + ") " + body.text());
        }
        if (scope.depth() > 0 && dice.chance(15)) {
            RelationText named = query(scope.inner(), sorts());
            String name = "w" + ++withQueries;
            RelationText body = limited(scope.naming(new RelationText(name, named.columns())), sorts);
            return new RelationText("WITH " + name + " AS (" + named.text() + ") " + body.text(), body.columns());
        }
        return limited(scope, sorts);
    }

    /** The rows that pass a hazard's guard. Its value is safe above them once they are fenced. */
    RelationText guarded(TermScope scope) {
        FromText.From from = froms.from(scope);
        TermScope rows = scope.over(from.terms());
        List<Sort> sorts = sorts();
        List<String> names = Sort.names(dice, sorts);
        List<String> items = sorts.stream()
                .map(sort -> values.term(rows.uncorrelated(), sort))
                .toList();
        int number = sorts.indexOf(Sort.NUMBER);
        Hazard hazard = Hazard.of(dice, new Term("#", Sort.NUMBER, true));
        return new RelationText(
                "SELECT " + named(items, names) + " FROM " + from.text() + " WHERE "
                        + hazard.on(items.get(number)).guard(),
                names,
                List.of(hazard.on("#." + names.get(number)).value()));
    }

    /** Three steps, counted by {@code k}. PostgreSQL wants a step to have the types of the seed. */
    private RelationText recursion(TermScope scope, String name) {
        Sort sort = vocabulary.anySort(dice);
        String column =
                sort == Sort.NUMBER ? "a" : Sort.names(dice, List.of(sort)).get(0);
        FromText.From seed = froms.table(scope);
        String first = sort == Sort.DECIMAL && dice.chance(50)
                ? sort.literal(dice)
                : "CAST(" + values.term(scope.over(seed.terms()), sort) + " AS " + sort.type() + ")";
        FromText.From other = froms.table(scope);
        TermScope step = scope.over(Lists.concat(other.columns(), List.of(new Term(name + "." + column, sort, true))));
        String next =
                sort == Sort.DECIMAL && dice.chance(50) ? name + "." + column + " * 1.05" : values.value(step, sort);
        return new RelationText(
                "SELECT 0 AS k, " + first + " AS " + column + " FROM " + seed.text()
                        + dice.oneOf(" UNION ", " UNION ALL ")
                        + "SELECT " + name + ".k + 1, CAST(" + next + " AS " + sort.type() + ") FROM " + name + " JOIN "
                        + other.text() + " ON " + values.among(other.columns(), Sort.NUMBER) + " = " + name
                        + ".k + 1 WHERE " + name + ".k < 3",
                List.of("k", column));
    }

    /** A query of every column of its FROM. */
    String star(TermScope scope) {
        FromText.From from = froms.from(scope);
        String column = dice.pick(from.columns()).text();
        String oneTable = dice.chance(40) ? ", " + column.substring(0, column.indexOf('.')) + ".*" : "";
        return "SELECT *" + oneTable + " FROM " + from.text() + where(scope.over(from.terms()));
    }

    /** A query of one column and at most one row. */
    String scalar(TermScope scope, Sort sort) {
        if (vocabulary.postgres() && dice.chance(12)) {
            RelationText body = body(scope, List.of(sort));
            String column = "sorted." + body.columns().get(0);
            String from = " FROM (" + body.text() + totalOrder(1) + ") AS sorted";
            return sort == Sort.TEXT
                    ? "SELECT STRING_AGG(" + column + ", '>')" + from
                    : "SELECT " + column + from + " LIMIT 1";
        }
        if (dice.chance(30)) {
            return body(scope, List.of(sort)).text() + totalOrder(1) + " LIMIT 1";
        }
        FromText.From from = froms.from(scope);
        TermScope rows = scope.over(from.terms());
        if (vocabulary.postgres() && sort == Sort.NUMBER && !rows.outer().isEmpty() && dice.chance(15)) {
            // Only the groups that an outer row asks for are safe.
            String key = values.among(from.columns(), sort);
            Hazard hazard = Hazard.of(dice, new Term("#", sort, true));
            String outer = values.among(rows.outer(), sort);
            return "SELECT " + dice.oneOf("SUM(", "MAX(") + hazard.on(key).value() + ") FROM " + from.text() + " WHERE "
                    + key + " = CASE WHEN " + hazard.on(outer).guard() + " THEN " + outer + " END";
        }
        return "SELECT " + summaries.aggregate(rows, sort) + " FROM " + from.text() + where(rows);
    }

    private RelationText limited(TermScope scope, List<Sort> sorts) {
        if (dice.chance(8)) {
            return dice.chance(50) ? firstByUnselected(scope, sorts) : groupedByPosition(scope, sorts);
        }
        RelationText body = body(scope, sorts);
        if (vocabulary.own() && dice.chance(15)) {
            return new RelationText(values.own.around(body, totalOrder(sorts.size())), body.columns());
        }
        return dice.chance(87)
                ? body
                : new RelationText(
                        body.text()
                                + totalOrder(sorts.size())
                                + dice.oneOf(" LIMIT 1", " LIMIT 2", " LIMIT 4", " LIMIT 3 OFFSET 1", " OFFSET 1"),
                        body.columns());
    }

    private RelationText firstByUnselected(TermScope scope, List<Sort> sorts) {
        FromText.From from = froms.from(scope);
        TermScope rows = scope.over(from.terms());
        List<String> names = Sort.names(dice, sorts);
        List<String> items =
                sorts.stream().map(sort -> values.value(rows, sort)).toList();
        String key = dice.pick(from.columns()).text() + summaries.direction();
        return new RelationText(
                "SELECT " + named(items, names) + " FROM " + from.text() + where(rows) + " ORDER BY " + key + ", "
                        + String.join(", ", names) + " LIMIT 2",
                names);
    }

    private RelationText groupedByPosition(TermScope scope, List<Sort> sorts) {
        FromText.From from = froms.from(scope);
        TermScope rows = scope.over(from.terms());
        List<String> names = Sort.names(dice, sorts);
        List<String> items = new ArrayList<>(List.of(values.value(rows.uncorrelated(), sorts.get(0))));
        sorts.stream().skip(1).forEach(sort -> items.add(summaries.aggregate(rows, sort)));
        return new RelationText(
                "SELECT " + named(items, names) + " FROM " + from.text() + where(rows) + " GROUP BY 1", names);
    }

    private static String named(List<String> items, List<String> names) {
        return IntStream.range(0, names.size())
                .mapToObj(i -> items.get(i) + " AS " + names.get(i))
                .collect(Collectors.joining(", "));
    }

    /** Orders by every column, so that rows which tie are equal. */
    String totalOrder(int columns) {
        return dice.some(IntStream.rangeClosed(1, columns).boxed().toList(), columns, columns).stream()
                .map(position -> position + summaries.direction())
                .collect(Collectors.joining(", ", " ORDER BY ", ""));
    }

    private RelationText body(TermScope scope, List<Sort> sorts) {
        if (scope.depth() == 0 || dice.chance(82)) {
            return select(scope, sorts);
        }
        RelationText first = branch(scope.inner(), sorts);
        List<String> others = dice.repeat(
                1,
                2,
                () -> dice.oneOf(" UNION ", " UNION ", " EXCEPT ", " INTERSECT ")
                        + dice.oneOf("", "ALL ")
                        + branch(scope.inner(), sorts).text());
        return new RelationText(first.text() + String.join("", others), first.columns());
    }

    private RelationText branch(TermScope scope, List<Sort> sorts) {
        if (dice.chance(75)) {
            return select(scope, sorts);
        }
        RelationText query = query(scope, sorts);
        return new RelationText("(" + query.text() + ")", query.columns());
    }

    /** A join or a lateral that is safe only because PostgreSQL tests the WHERE on its left table first. */
    private RelationText filteredJoin(TermScope scope, List<Sort> sorts) {
        FromText.From left = froms.table(TermScope.top(0));
        FromText.From right = froms.table(TermScope.top(0));
        Hazard hazard = Hazard.among(dice, left.columns()).orElseThrow();
        String link = values.among(right.columns(), Sort.NUMBER) + values.comparison() + hazard.value();
        String join = dice.oneOf(" JOIN ", " LEFT JOIN ")
                + dice.oneOf(
                        right.text() + " ON " + link,
                        "LATERAL (SELECT COUNT(*) FROM " + right.text() + " WHERE " + link + ") AS counted ON TRUE");
        List<String> names = Sort.names(dice, sorts);
        List<String> items = sorts.stream()
                .map(sort -> values.value(scope.over(left.columns()), sort))
                .toList();
        return new RelationText(
                "SELECT " + named(items, names) + " FROM " + left.text() + join + " WHERE " + hazard.guard(), names);
    }

    private RelationText select(TermScope scope, List<Sort> sorts) {
        if (vocabulary.postgres() && dice.chance(3)) {
            return filteredJoin(scope, sorts);
        }
        FromText.From from = froms.from(scope);
        TermScope rows = scope.over(from.terms());
        String where = where(rows);
        String clauses = " FROM " + from.text() + where;
        if (vocabulary.postgres() && sorts.contains(Sort.NUMBER) && dice.chance(10)) {
            Hazard hazard = Hazard.among(dice, from.columns()).orElseThrow();
            List<String> items = new ArrayList<>(items(rows, sorts));
            items.set(sorts.indexOf(Sort.NUMBER), hazard.value());
            List<String> names = Sort.names(dice, sorts);
            return new RelationText(
                    "SELECT " + named(items, names) + clauses + (where.isEmpty() ? " WHERE " : " AND ")
                            + hazard.guard(),
                    names);
        }
        boolean inSets = false;
        if (dice.chance(28)) {
            SummaryText.Grouping grouping = summaries.grouping(rows);
            rows = scope.over(grouping.terms());
            inSets = grouping.inSets();
            String having = dice.chance(30) ? " HAVING " + values.condition(rows) : "";
            clauses += grouping.clause().isEmpty() ? oneGroup(scope, having) : grouping.clause() + having;
        }
        List<String> names = Sort.names(dice, sorts);
        // PostgreSQL 15 takes a key that WHERE pins for a constant, and so loses its grouping set's NULL under
        // DISTINCT.
        boolean distinct = dice.chance(15) && !(vocabulary.postgres() && inSets);
        return new RelationText(
                (distinct ? "SELECT DISTINCT " : "SELECT ") + named(items(rows, sorts), names) + clauses, names);
    }

    /** Under DISTINCT or a set operation, DuckDB loses the one row of a correlated aggregate unless it has a COUNT. */
    private String oneGroup(TermScope scope, String having) {
        if (vocabulary.postgres()) {
            return " GROUP BY ()" + having;
        }
        if (!having.isEmpty()) {
            return having + " AND COUNT(*) >= 0";
        }
        return scope.outer().isEmpty() ? " GROUP BY ()" : " HAVING COUNT(*) >= 0";
    }

    /** At most one window tells rows apart, since two could break their ties differently. */
    private List<String> items(TermScope rows, List<Sort> sorts) {
        boolean windowed = dice.chance(18);
        TermScope seen = windowed ? rows.over(dice.some(rows.local(), 2, 4)) : rows;
        int byRow = windowed && dice.chance(55) ? dice.between(0, sorts.size() - 1) : -1;
        return IntStream.range(0, sorts.size())
                .mapToObj(i -> i == byRow
                        ? summaries.windowOverRows(seen, sorts.get(i))
                        : windowed && dice.chance(40)
                                ? summaries.windowOverPeers(seen, sorts.get(i))
                                : values.value(seen, sorts.get(i)))
                .toList();
    }

    private String where(TermScope rows) {
        List<String> conditions = new ArrayList<>();
        if (!rows.outer().isEmpty() && dice.chance(55)) {
            Sort key = vocabulary.keySort(dice);
            conditions.add(values.among(rows.local(), key)
                    + (dice.chance(60) ? " = " : values.comparison())
                    + values.among(rows.outer(), key));
        }
        if (dice.chance(conditions.isEmpty() ? 45 : 15)) {
            conditions.add(values.condition(rows));
        }
        return conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions);
    }

    String ofASemanticLayer() {
        return new LayerText(dice, values, froms).any();
    }
}
