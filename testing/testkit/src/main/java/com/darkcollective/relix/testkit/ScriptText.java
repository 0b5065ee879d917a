package com.darkcollective.relix.testkit;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.TableFunction;
import com.darkcollective.relix.ast.script.View;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes declarations in the notation, rows included, so that a failure can be run again. */
public final class ScriptText {
    private ScriptText() {}

    public static String of(SymbolTable symbols) {
        return symbols.declarations().stream()
                .map(declaration -> of(declaration) + ";\n")
                .collect(Collectors.joining());
    }

    private static String of(Declaration declaration) {
        if (declaration instanceof View view) {
            return view.name() + " := { " + view.body() + " }";
        }
        if (declaration instanceof TableFunction function) {
            List<String> parameters = Lists.map(function.parameters(), each -> each.name() + ": " + each.type());
            return "def " + function.name() + "(" + String.join(", ", parameters) + "): relation := { "
                    + function.body() + " }";
        }
        return table((Table) declaration);
    }

    private static String table(Table table) {
        List<TableColumn> columns = table.columns();
        List<String> names = Lists.map(columns, column -> column.name().text());
        List<String> elements = Lists.map(
                columns, column -> column.name() + ": " + column.type() + (column.nullable() ? "" : " NOT NULL"));
        table.uniqueKeys()
                .forEach(key -> elements.add("UNIQUE (" + String.join(", ", Lists.map(key, names::get)) + ")"));
        StringBuilder text =
                new StringBuilder("table " + table.name() + " (" + String.join(", ", elements) + ") := [\n");
        text.append(line(names)).append(line(Collections.nCopies(names.size(), "---")));
        for (List<@Nullable Object> row : table.rows()) {
            List<String> cells = new ArrayList<>();
            for (int i = 0; i < row.size(); i++) {
                cells.add(cell(row.get(i), columns.get(i).type()));
            }
            text.append(line(cells));
        }
        text.append("]");
        // The notation cannot declare these.
        Stream.of(table.foreignKeys(), table.checks())
                .flatMap(List::stream)
                .forEach(each -> text.append("\n-- " + each + "\n"));
        return table.materializedQuery() == null
                ? text.toString()
                : text + "\n-- materializes " + table.materializedQuery() + "\n";
    }

    private static String cell(@Nullable Object value, Type type) {
        if (value == null) {
            return "";
        }
        return value instanceof String ? LiteralOperand.of(value).toString() : LiteralText.format(type, value);
    }

    private static String line(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }
}
