package com.darkcollective.relix.testkit.sql;

import com.darkcollective.relix.testkit.random.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Queries whose columns are of the sorts asked for. */
final class QueryText {
    private final Dice dice;
    private final ValueText values;
    private final SummaryText summaries;
    private final FromText froms;
    private int withQueries;

    QueryText(Dice dice) {
        this.dice = dice;
        this.values = new ValueText(dice, this);
        this.summaries = new SummaryText(dice, values);
        this.froms = new FromText(dice, this, values);
    }

    List<Sort> sorts() {
        List<Sort> sorts = new ArrayList<>(dice.repeat(0, 3, () -> Sort.any(dice)));
        sorts.add(dice.between(0, sorts.size()), Sort.NUMBER);
        return sorts;
    }

    RelationText query(TermScope scope, List<Sort> sorts) {
        if (scope.depth() > 0 && dice.chance(15)) {
            RelationText named = query(scope.inner(), sorts());
            String name = "w" + ++withQueries;
            RelationText body = limited(scope.naming(new RelationText(name, named.columns())), sorts);
            return new RelationText("WITH " + name + " AS (" + named.text() + ") " + body.text(), body.columns());
        }
        return limited(scope, sorts);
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
        if (dice.chance(30)) {
            return body(scope, List.of(sort)).text() + totalOrder(1) + " LIMIT 1";
        }
        FromText.From from = froms.from(scope);
        TermScope rows = scope.over(from.terms());
        return "SELECT " + summaries.aggregate(rows, sort) + " FROM " + from.text() + where(rows);
    }

    private RelationText limited(TermScope scope, List<Sort> sorts) {
        if (dice.chance(8)) {
            return dice.chance(50) ? firstByUnselected(scope, sorts) : groupedByPosition(scope, sorts);
        }
        RelationText body = body(scope, sorts);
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

    private RelationText select(TermScope scope, List<Sort> sorts) {
        FromText.From from = froms.from(scope);
        TermScope rows = scope.over(from.terms());
        String clauses = " FROM " + from.text() + where(rows);
        if (dice.chance(28)) {
            SummaryText.Grouping grouping = summaries.grouping(rows);
            rows = scope.over(grouping.terms());
            String having = dice.chance(30) ? " HAVING " + values.condition(rows) : "";
            clauses += grouping.clause().isEmpty() ? oneGroup(scope, having) : grouping.clause() + having;
        }
        List<String> names = Sort.names(dice, sorts);
        return new RelationText(
                (dice.chance(15) ? "SELECT DISTINCT " : "SELECT ") + named(items(rows, sorts), names) + clauses, names);
    }

    /** Under DISTINCT or a set operation, DuckDB loses the one row of a correlated aggregate unless it has a COUNT. */
    private static String oneGroup(TermScope scope, String having) {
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
            conditions.add(values.among(rows.local(), Sort.NUMBER)
                    + (dice.chance(60) ? " = " : values.comparison())
                    + values.among(rows.outer(), Sort.NUMBER));
        }
        if (dice.chance(conditions.isEmpty() ? 45 : 15)) {
            conditions.add(values.condition(rows));
        }
        return conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions);
    }
}
