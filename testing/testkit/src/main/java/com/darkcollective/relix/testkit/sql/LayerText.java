package com.darkcollective.relix.testkit.sql;

import static com.darkcollective.relix.testkit.random.Dice.weight;

import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.testkit.random.Dice;
import java.util.List;

/** Queries as a semantic layer writes them, in the shapes that its rewrites need and with few surprises besides. */
final class LayerText {
    private final Dice dice;
    private final ValueText values;
    private final FromText froms;

    LayerText(Dice dice, ValueText values, FromText froms) {
        this.dice = dice;
        this.values = values;
        this.froms = froms;
    }

    String any() {
        return dice.choose(
                weight(5, () -> report(dice.chance(75) ? froms.alongKeys() : froms.table(TermScope.top(0)))),
                weight(2, this::overAUnion),
                weight(2, this::sharedWith),
                weight(1, this::recursion),
                weight(3, this::top),
                weight(1, this::withItself),
                weight(3, this::correlated));
    }

    /** Plain aggregates over joins along the keys, as a dashboard asks for them. */
    private String report(FromText.From from) {
        List<Term> columns = from.columns();
        List<String> keys = Lists.map(
                dice.some(columns, 0, 2),
                key -> key.sort() == Sort.TIMESTAMP || key.sort() == Sort.INSTANT
                        ? "date_trunc('" + dice.oneOf("day", "month", "year") + "', " + key.text() + ")"
                        : key.text());
        List<String> measures = Lists.map(dice.some(columns, 1, 3), column -> switch (column.sort()) {
            case NUMBER, EXTREME, DECIMAL -> dice.oneOf("SUM(", "SUM(", "AVG(", "COUNT(", "MAX(") + column.text() + ")";
            case TRUTH -> "COUNT(*)";
            default -> dice.oneOf("COUNT(", "COUNT(DISTINCT ", "MIN(") + column.text() + ")";
        });
        List<String> filters = Lists.map(
                dice.some(columns, 0, 2),
                column -> column.text() + values.comparison() + column.sort().literal(dice));
        return "SELECT " + String.join(", ", Lists.concat(keys, measures)) + " FROM " + from.text()
                + (filters.isEmpty() ? "" : " WHERE " + String.join(" AND ", filters))
                + (keys.isEmpty() ? "" : " GROUP BY " + String.join(", ", keys));
    }

    /** Numbers named a and b, which need no join. */
    private String pairs() {
        return dice.oneOf(
                "SELECT k AS a, a AS b FROM t1",
                "SELECT b AS a, c AS b FROM t2",
                "SELECT a, b FROM t3",
                "SELECT a, c AS b FROM t4");
    }

    private String test(String column) {
        return column + (dice.chance(40) ? " = " : values.comparison()) + Sort.NUMBER.literal(dice);
    }

    private String measure(String column) {
        return dice.oneOf("SUM(", "SUM(", "COUNT(", "MIN(", "MAX(", "AVG(") + column + ")";
    }

    private String overAUnion() {
        String rows = dice.chance(70)
                ? pairs() + " UNION ALL " + pairs()
                : "SELECT a, " + dice.oneOf("SUM(b)", "COUNT(*)", "MAX(b)") + " AS b FROM (" + pairs()
                        + ") AS p GROUP BY a, p.b";
        String from = " FROM (" + rows + ") AS u" + (dice.chance(40) ? " WHERE " + test(dice.oneOf("a", "b")) : "");
        return dice.chance(70)
                ? "SELECT a, " + measure("b") + from + " GROUP BY a"
                : "SELECT " + measure("b") + ", COUNT(*)" + from;
    }

    private String sharedWith() {
        String body = dice.chance(50)
                ? pairs()
                : "SELECT a, " + measure("b") + " AS b FROM (" + pairs() + ") AS p GROUP BY a";
        return "WITH w AS (" + body + ") SELECT x.a, y.b FROM w AS x" + dice.oneOf(" JOIN ", " JOIN ", " LEFT JOIN ")
                + "w AS y ON x.a" + dice.oneOf(" = ", " <= ") + "y.b AND " + test("y.a")
                + (dice.chance(85) ? " WHERE " + test(dice.oneOf("x.a", "x.a", "x.b")) : "");
    }

    private String recursion() {
        return "WITH RECURSIVE r AS (SELECT a, b, 0 AS n FROM (" + pairs() + ") AS p"
                + dice.oneOf(" UNION ", " UNION ALL ")
                + "SELECT r.a, e.b, n + 1 FROM r JOIN (" + pairs()
                + ") AS e ON e.a = r.b WHERE n < 2) SELECT * FROM r WHERE "
                + test(dice.oneOf("a", "a", "b", "n"));
    }

    /** Only the sort keys are returned, so ties leave one answer. */
    private String top() {
        String order = " ORDER BY a" + dice.oneOf("", " DESC", " NULLS FIRST") + ", b";
        String limit = dice.oneOf(" LIMIT 1", " LIMIT 2", " LIMIT 2 OFFSET 1", " LIMIT 3", " LIMIT 0");
        String rows = "(" + pairs() + ") AS p";
        return dice.oneOf(
                "SELECT p.a, p.b FROM " + rows + " LEFT JOIN t3 ON t3.a = p.b" + order + limit,
                "SELECT b AS a, c AS b, t1.s FROM t2 JOIN t1 ON t1.k = b ORDER BY t2.b, t2.c" + limit,
                pairs() + " UNION ALL " + pairs() + order + limit,
                "SELECT * FROM (" + pairs() + order + " LIMIT 3) AS p" + order + limit,
                "SELECT * FROM (SELECT a, b, ROW_NUMBER() OVER (" + dice.oneOf("", "", "PARTITION BY a") + order
                        + ") AS n FROM " + rows + ") AS q WHERE " + test("n"),
                "SELECT DISTINCT ON (a) a, b FROM " + rows + " WHERE " + test("a") + order);
    }

    private String withItself() {
        String rows = "SELECT * FROM (" + pairs() + ") AS p";
        return rows
                + dice.oneOf("", "", " WHERE " + test("b"))
                + dice.oneOf(" UNION ", " INTERSECT ", " EXCEPT ", " EXCEPT ALL ", " INTERSECT ALL ")
                + rows
                + dice.oneOf("", " WHERE " + test("a"), " WHERE FALSE");
    }

    private String correlated() {
        String inner =
                " FROM (" + pairs() + ") AS i WHERE i.a" + (dice.chance(50) ? " = " : values.comparison()) + "o.a";
        String outer = " FROM (" + pairs() + ") AS o";
        String lateral = dice.oneOf(
                "SELECT " + measure("i.b") + inner,
                "SELECT i.b" + inner + " ORDER BY 1 LIMIT 2",
                "SELECT RANK() OVER (ORDER BY i.b)" + inner);
        return dice.oneOf(
                "SELECT *, (SELECT " + measure("i.b") + inner + ")" + outer,
                "SELECT *, o.b" + dice.oneOf(" IN", " NOT IN", " > ALL") + " (SELECT i.b" + inner + ")" + outer,
                "SELECT *" + outer + " WHERE " + test("o.b") + dice.oneOf(" OR ", " OR NOT ", " AND ")
                        + "EXISTS (SELECT 1" + inner + ")",
                "SELECT *" + outer + dice.oneOf(" JOIN", " LEFT JOIN") + " LATERAL (" + lateral + ") AS l ON TRUE");
    }
}
