package com.darkcollective.relix.bench.report;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lays out a table whose first row is its header, leaving out the columns that hold nothing. */
public final class Columns {
    private Columns() {}

    /** Text is set to the left, and figures to the right. */
    public static String align(List<List<String>> rows, Set<Integer> textColumns) {
        String layout = IntStream.range(0, rows.get(0).size())
                .filter(column ->
                        rows.stream().skip(1).anyMatch(row -> !row.get(column).isEmpty()))
                .mapToObj(column ->
                        "%" + (column + 1) + (textColumns.contains(column) ? "$-" : "$") + width(rows, column) + "s")
                .collect(Collectors.joining("  "));
        return rows.stream()
                .map(row -> layout.formatted(row.toArray()).stripTrailing() + "\n")
                .collect(Collectors.joining());
    }

    private static int width(List<List<String>> rows, int column) {
        return rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
    }
}
