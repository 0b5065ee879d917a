package com.darkcollective.relix.ast.notation.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.notation.parse.Grid.Cell;
import com.darkcollective.relix.ast.notation.syntax.Words;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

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
        return TableRows.fill(new Table(name, columns, at), rows);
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
        return TableRows.fill(table, grid.subList(1, grid.size()));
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
        TableRows.checkWidth(
                header.size(), table.columns().size(), header.get(0).location());
        for (int i = 0; i < header.size(); i++) {
            if (table.positionOf(name(header.get(i))) != i) {
                throw new SyntaxException(
                        "expected the column "
                                + Words.column(table.columns().get(i).name()),
                        header.get(i).location());
            }
        }
    }

    private static boolean fitsNumber(Cell cell) {
        return cell.isNull() || (!cell.quoted() && NUMBER.matcher(cell.text()).matches());
    }

    private static Name name(Cell header) {
        return header.quoted() ? Name.quoted(header.text()) : Name.of(header.text());
    }
}
