package com.darkcollective.relix.cli.output;

import com.darkcollective.relix.analysis.reference.Answer;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Quoting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An answer as an aligned table. The spool has a line for each row, with tabs between its cells, which hold none. */
public final class TableRows implements RowReport {
    private final String title;
    private final List<Column> columns;
    private final Spool spool;
    private final Terminal terminal;
    private final List<String> heading;
    private final int[] widths;
    private long count;

    public TableRows(String title, List<Column> columns, Spool spool, Terminal terminal) {
        this.title = title;
        this.columns = columns;
        this.spool = spool;
        this.terminal = terminal;
        heading = heading(columns);
        widths = new int[columns.size()];
        Aligned.widen(widths, heading);
    }

    @Override
    public void add(List<@Nullable Object> row) {
        List<String> cells = cells(columns, row);
        Aligned.widen(widths, cells);
        spool.append(String.join("\t", cells) + "\n");
        count++;
    }

    /** A small answer, all at once. */
    static List<String> lines(Answer answer) {
        List<Column> columns = answer.columns();
        List<List<String>> rows =
                Lists.concat(List.of(heading(columns)), Lists.map(answer.rows(), row -> cells(columns, row)));
        int[] widths = new int[columns.size()];
        rows.forEach(row -> Aligned.widen(widths, row));
        List<String> lines = Lists.map(rows, row -> line(columns, widths, row));
        lines.add(1, rule(widths));
        lines.add(FetchReport.rows(answer.rows().size()));
        return lines;
    }

    private static List<String> heading(List<Column> columns) {
        return Lists.map(columns, column -> unmistakable(column.name().text()));
    }

    private static String rule(int[] widths) {
        return Arrays.stream(widths).mapToObj("-"::repeat).collect(Collectors.joining("-|-", "|-", "-|"));
    }

    private static List<String> cells(List<Column> columns, List<@Nullable Object> row) {
        List<String> cells = new ArrayList<>(row.size());
        for (int i = 0; i < row.size(); i++) {
            Object value = row.get(i);
            cells.add(
                    value == null
                            ? "NULL"
                            : unmistakable(ValueText.of(columns.get(i).type(), value)));
        }
        return cells;
    }

    @Override
    public void print(Traffic traffic) {
        spool.read(text -> {
            terminal.section(title, List.of(line(columns, widths, heading), rule(widths)));
            terminal.print(text.lines().map(cells -> line(columns, widths, Arrays.asList(cells.split("\t", -1)))));
        });
        terminal.print(List.of(FetchReport.rows(count)));
    }

    private static String line(List<Column> columns, int[] widths, List<String> cells) {
        return "| "
                + String.join(
                        " | ",
                        Aligned.padded(cells, widths, i -> columns.get(i).type().isNumeric())) + " |";
    }

    /** Quotes text that could be taken for NULL, for two cells, or for other text. */
    private static String unmistakable(String text) {
        boolean plain = !text.isEmpty()
                && !text.equals("NULL")
                && !text.contains("|")
                && !text.startsWith("'")
                && !text.startsWith("E'")
                && text.equals(text.strip())
                && Visible.text(text).equals(text);
        return plain ? text : Quoting.quote(text, '\'');
    }
}
