package com.darkcollective.relix.sql.translate;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.sql.dialect.Semantics;
import com.darkcollective.relix.sql.syntax.CreateTable;
import com.darkcollective.relix.sql.syntax.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns CREATE TABLE into a table. */
public final class TableTranslator {
    private final SourceText source;
    private final Semantics semantics;

    /** The columns so far, by their folded names. */
    private final Map<String, List<Name>> declared = new HashMap<>();

    public TableTranslator(SourceText source, Semantics semantics) {
        this.source = source;
        this.semantics = semantics;
    }

    public Table translate(CreateTable statement) {
        List<TableColumn> columns = new ArrayList<>();
        for (CreateTable.ColumnDefinition column : statement.columns()) {
            if (find(column.name()) != null) {
                throw error("table " + statement.name() + " has two columns named " + column.name(), column.at());
            }
            declared.computeIfAbsent(column.name().folded(), key -> new ArrayList<>(1))
                    .add(column.name());
            columns.add(
                    new TableColumn(column.name(), SqlTypes.of(column.type(), semantics, source), !column.notNull()));
        }
        Table table = new Table(statement.name(), columns, source.at(statement.at()));
        boolean hasPrimaryKey = false;
        for (CreateTable.Key key : statement.keys()) {
            if (key.primary() && hasPrimaryKey) {
                throw error("table " + statement.name() + " has two primary keys", key.at());
            }
            hasPrimaryKey |= key.primary();
            table = key.primary() ? table.withPrimaryKey(names(key, table)) : table.withUnique(names(key, table));
        }
        return table;
    }

    private List<Name> names(CreateTable.Key key, Table table) {
        Set<Name> names = new LinkedHashSet<>();
        for (Expr.Reference column : key.columns()) {
            Name name = find(column.name());
            if (name == null) {
                String hint = Hints.near(column.name(), Lists.map(table.columns(), TableColumn::name));
                throw error("table " + table.name() + " has no column " + column.name() + hint, column.at());
            }
            if (!names.add(name)) {
                throw error("this key lists " + name + " twice", column.at());
            }
        }
        return List.copyOf(names);
    }

    private @Nullable Name find(Name written) {
        for (Name name : declared.getOrDefault(written.folded(), List.of())) {
            if (semantics.refersTo(written, name)) {
                return name;
            }
        }
        return null;
    }

    private BindingException error(String problem, int at) {
        return new BindingException(problem, source.at(at));
    }
}
