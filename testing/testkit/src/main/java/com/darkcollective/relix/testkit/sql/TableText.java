package com.darkcollective.relix.testkit.sql;

import com.darkcollective.relix.testkit.random.Dice;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The tables: two with a key, of which one refers to the other, and two with none. */
final class TableText {
    static final List<RelationText> TABLES = List.of(
            new RelationText("t1", List.of("k", "a", "s")),
            new RelationText("t2", List.of("k", "b", "c")),
            new RelationText("t3", List.of("a", "b", "s")),
            new RelationText("t4", List.of("a", "c", "t", "p")));

    private TableText() {}

    static String script(Dice dice) {
        int parents = dice.between(2, 4);
        return """
                CREATE TABLE t1 (k INTEGER PRIMARY KEY, a INTEGER, s VARCHAR);
                CREATE TABLE t2 (k INTEGER UNIQUE, b INTEGER NOT NULL REFERENCES t1 (k), c INTEGER);
                CREATE TABLE t3 (a INTEGER, b INTEGER, s VARCHAR);
                CREATE TABLE t4 (a INTEGER, c INTEGER, t VARCHAR, p BOOLEAN);
                """
                + insert("t1", parents, row -> row + ", " + cells(dice, "a", "s"))
                + insert(
                        "t2",
                        dice.between(3, 5),
                        row -> (dice.chance(30) ? "NULL" : String.valueOf(row)) + ", " + dice.between(0, parents - 1)
                                + ", " + cells(dice, "c"))
                + withDuplicate(dice, TABLES.get(2))
                + (dice.chance(10) ? "" : withDuplicate(dice, TABLES.get(3)));
    }

    private static String withDuplicate(Dice dice, RelationText table) {
        List<String> rows = dice.repeat(2, 4, () -> cells(dice, table.columns().toArray(String[]::new)));
        return insert(table.text(), rows.size() + 1, row -> rows.get(row % rows.size()));
    }

    private static String insert(String table, int rows, IntFunction<String> row) {
        return IntStream.range(0, rows)
                .mapToObj(row)
                .collect(Collectors.joining("), (", "INSERT INTO " + table + " VALUES (", ");\n"));
    }

    private static String cells(Dice dice, String... columns) {
        return Arrays.stream(columns)
                .map(column -> dice.chance(25) ? "NULL" : Sort.ofColumn(column).literal(dice))
                .collect(Collectors.joining(", "));
    }
}
