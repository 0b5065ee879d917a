package com.darkcollective.relix.testkit.sql;

import com.darkcollective.relix.testkit.random.Dice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The tables of {@link TableText}, each with more columns of a theme's types, and views over them. */
final class ThemedTables {
    private record ColumnType(String name, List<String> values) {
        ColumnType(String name, String values) {
            this(name, List.of(values.split(", ", -1)));
        }
    }

    private static final List<List<Sort>> THEMES = List.of(
            List.of(),
            List.of(Sort.DECIMAL),
            List.of(Sort.DECIMAL),
            List.of(Sort.EXTREME),
            List.of(Sort.DECIMAL, Sort.EXTREME),
            List.of(Sort.FLOAT),
            List.of(Sort.FLOAT, Sort.DECIMAL),
            List.of(Sort.PADDED),
            List.of(Sort.DATE, Sort.TIMESTAMP),
            List.of(Sort.DATE, Sort.TIMESTAMP, Sort.INSTANT));

    private final Dice dice;
    private final List<Sort> theme;
    private final Map<Sort, List<ColumnType>> types = new LinkedHashMap<>();
    private final List<RelationText> relations = new ArrayList<>();
    /** The values that each CHECK and foreign key lets in. */
    private final Map<String, List<String>> allowed = new HashMap<>();

    private final StringBuilder script = new StringBuilder();

    ThemedTables(Dice dice) {
        this.dice = dice;
        this.theme = dice.pick(THEMES);
        theme.forEach(sort -> types.put(sort, dice.some(typesOf(sort), 1, 3)));
        table("t1", Map.of("k", " PRIMARY KEY"), dice.between(2, 4));
        table("t2", Map.of("k", " UNIQUE", "b", " NOT NULL" + reference("t1"), "c", check("c")), dice.between(3, 5));
        table("t3", Map.of("a", reference("t2"), "b", check("b")), dice.between(3, 5));
        table("t4", Map.of("c", reference("t1")), dice.chance(10) ? 0 : dice.between(3, 5));
        view("v1", " WITH (security_barrier)");
        view("v2", dice.oneOf("", " WITH (security_barrier)"));
    }

    Vocabulary vocabulary(boolean own) {
        return new Vocabulary(true, own, theme, List.copyOf(relations));
    }

    String script() {
        return script.toString();
    }

    /** Some databases lack it, and then have rows that would break it. */
    private String reference(String parent) {
        return dice.chance(75) ? " REFERENCES " + parent + " (k)" : "";
    }

    private String check(String column) {
        int bound = dice.between(1, 3);
        String check =
                " CHECK (" + column + dice.oneOf(" < " + bound, " <> " + bound, " BETWEEN -1 AND " + (bound - 1)) + ")";
        allowed.put(check, IntStream.range(-1, bound).mapToObj(String::valueOf).toList());
        return dice.chance(50) ? check : "";
    }

    private void table(String name, Map<String, String> constraints, int count) {
        Map<String, ColumnType> columns = new LinkedHashMap<>();
        for (String column : TableText.TABLES.get(relations.size()).columns()) {
            columns.put(column, dice.pick(typesOf(Sort.ofColumn(column))));
        }
        types.forEach((sort, choices) -> Sort.names(dice, theme.size() == 1 ? List.of(sort, sort) : List.of(sort))
                .forEach(column -> columns.put(column, dice.pick(choices))));
        relations.add(new RelationText(name, List.copyOf(columns.keySet())));
        script.append(columns.entrySet().stream()
                .map(column -> column.getKey() + " " + column.getValue().name()
                        + constraints.getOrDefault(column.getKey(), ""))
                .collect(Collectors.joining(", ", "CREATE TABLE " + name + " (", ");\n")));
        List<String> rows = IntStream.range(0, count)
                .mapToObj(row -> columns.entrySet().stream()
                        .map(column ->
                                cell(name, column.getValue(), constraints.getOrDefault(column.getKey(), ""), row))
                        .collect(Collectors.joining(", ", "(", ")")))
                .collect(Collectors.toList());
        if (count > 0) {
            String duplicate = !constraints.containsKey("k") ? ", " + rows.get(0) : "";
            script.append("INSERT INTO " + name + " VALUES " + String.join(", ", rows) + duplicate + ";\n");
        }
    }

    private String cell(String table, ColumnType type, String constraint, int row) {
        boolean isKey = constraint.endsWith("KEY") || constraint.endsWith("UNIQUE");
        // The first row has its key, so that there is one to refer to.
        if (!constraint.endsWith("KEY")
                && !constraint.contains("NOT NULL")
                && !(isKey && row == 0)
                && dice.chance(20)) {
            return "NULL";
        }
        if (isKey) {
            allowed.computeIfAbsent(" REFERENCES " + table + " (k)", any -> new ArrayList<>())
                    .add(String.valueOf(row));
            return String.valueOf(row);
        }
        return dice.pick(allowed.getOrDefault(constraint.replace(" NOT NULL", ""), type.values()));
    }

    private void view(String name, String options) {
        RelationText table = relations.get(dice.between(0, 3));
        List<Term> columns = table.columns().stream()
                .map(column -> new Term("@." + column, Sort.ofColumn(column), true))
                .toList();
        Hazard hazard = Hazard.among(dice, columns).orElseThrow();
        script.append("CREATE VIEW " + name + options + " AS SELECT * FROM " + table.text() + " WHERE "
                + hazard.guard().replace("@", table.text()) + ";\n");
        relations.add(new RelationText(
                name,
                table.columns(),
                options.isEmpty() ? List.of() : List.of(hazard.value().replace('@', '#'))));
    }

    private static List<ColumnType> typesOf(Sort sort) {
        return switch (sort) {
            case NUMBER -> List.of(new ColumnType("INTEGER", "0, 1, 1, 2, 2, 3, -1"));
            case TEXT ->
                List.of(
                        new ColumnType("VARCHAR", "'', 'a', 'a', 'ab', 'b', 'B', '1', '12', 'a '"),
                        new ColumnType("TEXT", "'', 'a', 'a', 'ab', 'b', 'A', '1', '2'"));
            case TRUTH -> List.of(new ColumnType("BOOLEAN", "TRUE, FALSE"));
            case EXTREME ->
                List.of(
                        new ColumnType("SMALLINT", "0, 1, -1, 32767, -32768"),
                        new ColumnType("INTEGER", "0, 1, -1, 32767, 2147483647, 2147483600, -2147483648"),
                        new ColumnType(
                                "BIGINT",
                                "0, 1, -1, 2147483647, 9007199254740993, 9223372036854775807, -9223372036854775808"));
            case DECIMAL ->
                List.of(
                        new ColumnType("NUMERIC(8,2)", "0.00, 0.10, 0.35, 1.05, 2.50, 3.00, 10.70, -1.05, 999999.99"),
                        new ColumnType("NUMERIC(12,4)", "0.0001, 0.1000, 0.3500, 1.0500, 2.5000, -0.1250, 1234.5678"),
                        new ColumnType("NUMERIC(5,0)", "0, 1, 2, 3, -7, 100"),
                        new ColumnType("NUMERIC(30,10)", "0.35, 1.05, 3, 0.0000000001, -2.5, 1234567.0123456789"),
                        new ColumnType("NUMERIC", "0, 0.1, 0.35, 1.05, 2.50, 3.0, -0.125, 0.000001, 98765432.1"));
            case FLOAT ->
                List.of(
                        new ColumnType("REAL", "0, 0.1, 0.5, 2.5, -1, 1.05, 1234567, 1234568"),
                        new ColumnType("DOUBLE PRECISION", "0, 0.1, 0.5, 2.5, -1, 1.05, 3.5, 1234567"),
                        new ColumnType("DOUBLE PRECISION", "0, 0.1, 2.5, -1, 1, 'NaN', 'Infinity'"));
            case PADDED ->
                List.of(
                        new ColumnType("CHAR(3)", "'', 'a', 'a', 'ab', 'B', 'abc'"),
                        new ColumnType("CHAR(2)", "'a', 'ab', 'b', ' a'"));
            case DATE ->
                List.of(new ColumnType(
                        "DATE", "'2024-01-31', '2024-02-29', '2024-03-10', '2024-11-03', '2021-01-03', '1969-12-31'"));
            case TIMESTAMP ->
                List.of(
                        new ColumnType(
                                "TIMESTAMP",
                                "'2024-03-10 00:00:00', '2024-03-10 02:30:00', '2024-11-03 01:30:00', '2024-01-31 23:59:59.999999', '1969-12-31 12:00:00.5'"));
            case INSTANT ->
                List.of(
                        new ColumnType(
                                "TIMESTAMPTZ",
                                "'2024-03-10 00:00:00+00', '2024-03-10 07:00:00+00', '2024-11-03 05:30:00+00', '2024-11-03 01:30:00-05', '2024-01-31 23:30:00.25+00'"));
        };
    }
}
