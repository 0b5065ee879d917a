package com.darkcollective.relix.ast.script;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NearNames;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A base table. It may hold rows to run queries on, but the optimizer never looks at them. */
public final class Table implements Declaration {
    private final RelationName name;
    private final List<TableColumn> columns;
    private final List<List<Integer>> uniqueKeys;
    private final List<List<@Nullable Object>> rows;
    private final SourceLocation location;
    private final Map<Name, Integer> positions = new HashMap<>();

    /** A table with no keys and no rows. */
    public Table(RelationName name, List<TableColumn> columns, SourceLocation location) {
        this(name, columns, List.of(), List.of(), location);
    }

    private Table(
            RelationName name,
            List<TableColumn> columns,
            List<List<Integer>> uniqueKeys,
            List<List<@Nullable Object>> rows,
            SourceLocation location) {
        this.name = name;
        this.columns = List.copyOf(columns);
        this.uniqueKeys = uniqueKeys;
        this.rows = rows;
        this.location = location;
        for (TableColumn column : columns) {
            if (positions.put(column.name(), positions.size()) != null) {
                throw new RelixException("table " + name + " has two columns named " + column.name(), location);
            }
        }
    }

    /** This table, with the promise that no two rows agree on these columns unless one of them is NULL. */
    public Table withUnique(List<Name> key) {
        List<List<Integer>> keys = Lists.concat(uniqueKeys, List.of(List.copyOf(Lists.map(key, this::require))));
        return new Table(name, columns, List.copyOf(keys), rows, location);
    }

    /** This table, with the promise that these columns hold no NULL. */
    public Table withNotNull(List<Name> names) {
        List<TableColumn> changed = new ArrayList<>(columns);
        for (Name each : names) {
            TableColumn column = columns.get(require(each));
            changed.set(require(each), new TableColumn(column.name(), column.type(), false));
        }
        return new Table(name, changed, uniqueKeys, rows, location);
    }

    public Table withPrimaryKey(List<Name> key) {
        return withNotNull(key).withUnique(key);
    }

    /** This table, holding these rows instead. Each value is null, or of the {@link TypeKind#valueClass()}. */
    public Table withRows(List<? extends List<? extends @Nullable Object>> newRows) {
        List<List<@Nullable Object>> copy = new ArrayList<>(newRows.size());
        for (List<? extends @Nullable Object> row : newRows) {
            if (row.size() != columns.size()) {
                throw new RelixException(
                        "table " + name + " has " + columns.size() + " columns, but a row has " + row.size(), location);
            }
            copy.add(Collections.unmodifiableList(new ArrayList<@Nullable Object>(row)));
        }
        return new Table(name, columns, uniqueKeys, Collections.unmodifiableList(copy), location);
    }

    @Override
    public RelationName name() {
        return name;
    }

    public List<TableColumn> columns() {
        return columns;
    }

    /** The position of the column spelt exactly so, or else of the only one that matches, or else -1. */
    public int positionOf(Name column) {
        Integer exact = positions.get(column);
        if (exact != null) {
            return exact;
        }
        int found = -1;
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).name().matches(column)) {
                if (found >= 0) {
                    return -1;
                }
                found = i;
            }
        }
        return found;
    }

    /** The positions of the columns of each primary key or UNIQUE constraint. */
    public List<List<Integer>> uniqueKeys() {
        return uniqueKeys;
    }

    public List<List<@Nullable Object>> rows() {
        return rows;
    }

    @Override
    public SourceLocation location() {
        return location;
    }

    private int require(Name column) {
        int position = positionOf(column);
        if (position < 0) {
            String hint = NearNames.hint(
                    column.text(), Lists.map(columns, each -> each.name().text()));
            throw new RelixException("table " + name + " has no column " + column + hint, location);
        }
        return position;
    }
}
