package com.darkcollective.relix.cli.output;

import com.darkcollective.relix.analysis.reference.Answer;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.LiteralText;
import com.darkcollective.relix.ast.internal.Quoting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of an answer, as a table. */
public final class RowReport {
    private RowReport() {}

    public static List<String> lines(Answer answer) {
        List<Column> columns = answer.columns();
        List<List<String>> cells = new ArrayList<>();
        cells.add(Lists.map(columns, column -> unmistakable(column.name().text())));
        for (List<@Nullable Object> row : answer.rows()) {
            cells.add(IntStream.range(0, row.size())
                    .mapToObj(i -> cell(columns.get(i).type(), row.get(i)))
                    .toList());
        }
        int[] widths = Aligned.widths(cells);
        List<String> lines = new ArrayList<>();
        for (List<String> row : cells) {
            lines.add("| "
                    + String.join(
                            " | ",
                            Aligned.padded(
                                    row, widths, i -> columns.get(i).type().isNumeric())) + " |");
        }
        lines.add(1, Arrays.stream(widths).mapToObj("-"::repeat).collect(Collectors.joining("-|-", "|-", "-|")));
        lines.add(answer.rows().size() == 1 ? "1 row" : answer.rows().size() + " rows");
        return lines;
    }

    private static String cell(Type type, @Nullable Object value) {
        return value == null ? "NULL" : unmistakable(LiteralText.format(type, value));
    }

    /** Quotes text that could be taken for NULL, for two cells, or for other text. */
    private static String unmistakable(String text) {
        boolean plain = !text.isEmpty()
                && !text.equals("NULL")
                && !text.contains("|")
                && !text.startsWith("'")
                && !text.startsWith("E'")
                && text.equals(text.strip())
                && text.codePoints().noneMatch(Quoting::isHidden);
        return plain ? text : Quoting.quote(text, '\'');
    }
}
