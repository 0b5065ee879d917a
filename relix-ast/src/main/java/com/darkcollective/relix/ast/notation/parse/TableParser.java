package com.darkcollective.relix.ast.notation.parse;

import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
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
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one base table: an inline one whose types are inferred, or one declared with types and keys. */
final class TableParser {
    /** A leading zero or plus would be lost in a number, so it makes a string. */
    private static final Pattern NUMBER = Pattern.compile("[-−]?((0|[1-9]\\d*+)(\\.\\d*+)?|\\.\\d++)([eE][+-]?\\d++)?");

    private final Tokens tokens;
    private final List<TableColumn> columns = new ArrayList<>();
    private final List<UnaryOperator<Table>> constraints = new ArrayList<>();

    TableParser(Tokens tokens) {
        this.tokens = tokens;
    }

    static void checkWidth(int cells, int width, SourceLocation row) {
        if (cells != width) {
            throw new SyntaxException(
                    "this row has " + count(cells, "cell") + ", but the heading has " + count(width, "column"), row);
        }
    }

    Table inferred(RelationName name, SourceLocation at) {
        List<List<Cell>> grid = Grid.read(tokens);
        List<List<Cell>> rows = grid.subList(1, grid.size());
        for (Cell header : grid.get(0)) {
            if (header.isNull()) {
                throw new SyntaxException("this column has no name", header.location());
            }
            int position = columns.size();
            boolean numbers = rows.stream().allMatch(row -> fitsNumber(row.get(position)));
            columns.add(new TableColumn(name(header), numbers ? Type.NUMBER : Type.STRING, true));
        }
        return filled(new Table(name, columns, at), rows);
    }

    Table declared() {
        SourceLocation at = tokens.location();
        RelationName name = tokens.relationName();
        tokens.expect("(");
        do {
            element();
        } while (tokens.accept(","));
        tokens.expect(")");
        Table table = new Table(name, columns, at);
        for (UnaryOperator<Table> constraint : constraints) {
            table = constraint.apply(table);
        }
        if (!tokens.accept(":=")) {
            return table;
        }
        List<List<Cell>> grid = Grid.read(tokens);
        checkHeader(table, grid.get(0));
        return filled(table, grid.subList(1, grid.size()));
    }

    private void element() {
        if ((tokens.at("PRIMARY", "KEY") || tokens.at("UNIQUE", "(")) && key(this::keyColumns)) {
            return;
        }
        Name name = tokens.name("a column name");
        tokens.expect(":");
        Type type = Literals.type(tokens);
        boolean nullable = true;
        do {
            nullable &= !tokens.accept("NOT", "NULL");
        } while (key(() -> List.of(name)));
        columns.add(new TableColumn(name, type, nullable));
    }

    /** Reads a key over the given columns, if one comes next. */
    private boolean key(Supplier<List<Name>> names) {
        boolean primary = tokens.accept("PRIMARY", "KEY");
        if (!primary && !tokens.accept("UNIQUE")) {
            return false;
        }
        List<Name> key = names.get();
        constraints.add(table -> primary ? table.withPrimaryKey(key) : table.withUnique(key));
        return true;
    }

    private List<Name> keyColumns() {
        tokens.expect("(");
        List<Name> names = tokens.separated(() -> tokens.name("a column name"));
        tokens.expect(")");
        return names;
    }

    private static void checkHeader(Table table, List<Cell> header) {
        checkWidth(header.size(), table.columns().size(), header.get(0).location());
        for (int i = 0; i < header.size(); i++) {
            if (table.positionOf(name(header.get(i))) != i) {
                throw new SyntaxException(
                        "expected the column "
                                + Words.column(table.columns().get(i).name()),
                        header.get(i).location());
            }
        }
    }

    /** Rewrites rely on what a table promises, so its rows are held to it. */
    private static Table filled(Table table, List<List<Cell>> cells) {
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
                        .map(TableParser::canonical)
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

    private static boolean fitsNumber(Cell cell) {
        return cell.isNull() || (!cell.quoted() && NUMBER.matcher(cell.text()).matches());
    }

    private static Name name(Cell header) {
        return header.quoted() ? Name.quoted(header.text()) : Name.of(header.text());
    }

    private static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
