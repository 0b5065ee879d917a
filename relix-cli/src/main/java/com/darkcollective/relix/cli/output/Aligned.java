package com.darkcollective.relix.cli.output;

import com.darkcollective.relix.ast.internal.Lists;
import java.util.ArrayList;
import java.util.List;

/** Sets cells in columns. */
public final class Aligned {
    /** A longer cell runs over, so that one long value does not pad every row. */
    private static final int WIDEST = 60;

    private Aligned() {}

    /** Rows of equal length, with two spaces between their cells. */
    public static List<String> lines(List<List<String>> rows) {
        int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
        rows.forEach(row -> widen(widths, row));
        return Lists.map(
                rows,
                row -> String.join("  ", padded(row, widths, column -> false)).stripTrailing());
    }

    /** Makes room for a row. */
    static void widen(int[] widths, List<String> row) {
        for (int i = 0; i < widths.length; i++) {
            widths[i] = Math.max(widths[i], Math.min(Visible.width(row.get(i)), WIDEST));
        }
    }

    static List<String> padded(List<String> row, int[] widths, java.util.function.IntPredicate toTheRight) {
        List<String> cells = new ArrayList<>();
        for (int i = 0; i < widths.length; i++) {
            String padding = " ".repeat(Math.max(0, widths[i] - Visible.width(row.get(i))));
            cells.add(toTheRight.test(i) ? padding + row.get(i) : row.get(i) + padding);
        }
        return cells;
    }
}
