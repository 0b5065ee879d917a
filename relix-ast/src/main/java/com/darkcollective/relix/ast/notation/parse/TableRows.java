package com.darkcollective.relix.ast.notation.parse;

import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.notation.parse.Grid.Cell;
import com.darkcollective.relix.ast.notation.syntax.Words;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SyntaxException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns cells into the rows of a table. Rewrites rely on what a table promises, so its rows are held to it. */
final class TableRows {
    private TableRows() {}

    static void checkWidth(int cells, int width, SourceLocation row) {
        if (cells != width) {
            throw new SyntaxException(
                    "this row has " + count(cells, "cell") + ", but the heading has " + count(width, "column"), row);
        }
    }

    static Table fill(Table table, List<List<Cell>> cells) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (List<Cell> line : cells) {
            List<@Nullable Object> row = new ArrayList<>();
            for (Cell cell : line) {
                row.add(value(cell, table.columns().get(row.size())));
            }
            rows.add(row);
        }
        for (List<Integer> key : table.uniqueKeys()) {
            Set<List<Object>> seen = new HashSet<>();
            for (int i = 0; i < rows.size(); i++) {
                List<Object> values = key.stream()
                        .map(rows.get(i)::get)
                        .filter(Objects::nonNull)
                        .map(TableRows::canonical)
                        .toList();
                if (values.size() == key.size() && !seen.add(values)) {
                    throw new SyntaxException(
                            "an earlier row has the same key",
                            cells.get(i).get(key.get(0)).location());
                }
            }
        }
        return table.withRows(rows);
    }

    private static @Nullable Object value(Cell cell, TableColumn column) {
        if (cell.isNull()) {
            if (!column.nullable()) {
                throw new SyntaxException("column " + Words.column(column.name()) + " is NOT NULL", cell.location());
            }
            return null;
        }
        Type type = column.type();
        Object value =
                Literals.value(type, type.isNumeric() ? cell.text().replace('−', '-') : cell.text(), cell.location());
        if (value instanceof String kept && !kept.startsWith(cell.text().stripTrailing())) {
            throw new SyntaxException(LiteralText.excerpt(cell.text()) + " is too long for " + type, cell.location());
        }
        return value;
    }

    /** One object for all values that compare as equal. */
    private static Object canonical(Object value) {
        if (value instanceof Interval span) {
            return BigInteger.valueOf(span.months() * 30L + span.days())
                    .multiply(BigInteger.valueOf(86_400_000_000L))
                    .add(BigInteger.valueOf(span.micros()));
        }
        if (value instanceof Double number) {
            return number + 0.0; // Loses the sign of zero.
        }
        return value instanceof BigDecimal decimal ? decimal.stripTrailingZeros() : value;
    }

    private static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
