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
    private final boolean enforcesConstraints;
    private final SourceLocation location;
    private final Map<Name, Integer> positions = new HashMap<>();

    /** A table with no keys and no rows. */
    public Table(RelationName name, List<TableColumn> columns, SourceLocation location) {
        this(name, columns, List.of(), List.of(), true, location);
    }

    /** A table with no schema, keys or rows. */
    public static Table of(String name, TableColumn... columns) {
        return new Table(RelationName.of(name), List.of(columns), SourceLocation.NONE);
    }

    private Table(
            RelationName name,
            List<TableColumn> columns,
            List<List<Integer>> uniqueKeys,
            List<List<@Nullable Object>> rows,
            boolean enforcesConstraints,
            SourceLocation location) {
        this.name = name;
        this.columns = List.copyOf(columns);
        this.uniqueKeys = uniqueKeys;
        this.rows = rows;
        this.enforcesConstraints = enforcesConstraints;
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
        return new Table(name, columns, List.copyOf(keys), rows, enforcesConstraints, location);
    }

    /** The same, by the names' text. */
    public Table withUnique(String... key) {
        return withUnique(Lists.map(List.of(key), Name::of));
    }

    /** This table, with the promise that these columns hold no NULL. */
    public Table withNotNull(List<Name> names) {
        List<TableColumn> changed = new ArrayList<>(columns);
        for (Name each : names) {
            TableColumn column = columns.get(require(each));
            changed.set(require(each), new TableColumn(column.name(), column.type(), false));
        }
        return new Table(name, changed, uniqueKeys, rows, enforcesConstraints, location);
    }

    /** This table, with the promise that these columns hold no NULL, and that no two rows agree on them. */
    public Table withPrimaryKey(List<Name> key) {
        return withNotNull(key).withUnique(key);
    }

    /** The same, by the names' text. */
    public Table withPrimaryKey(String... key) {
        return withPrimaryKey(Lists.map(List.of(key), Name::of));
    }

    /** This table, holding these rows instead. Each value is null, of its column's {@link TypeKind#valueClass()}, or an
     * {@code Integer} where that is {@code Long}. The rows are not checked against the keys. */
    public Table withRows(List<? extends List<? extends @Nullable Object>> newRows) {
        List<List<@Nullable Object>> copy = new ArrayList<>(newRows.size());
        for (List<? extends @Nullable Object> row : newRows) {
            if (row.size() != columns.size()) {
                throw new RelixException(
                        "table " + name + " has " + columns.size() + " columns, but a row has " + row.size(), location);
            }
            List<@Nullable Object> values = new ArrayList<>(row.size());
            row.forEach(value -> values.add(held(value, columns.get(values.size()))));
            copy.add(Collections.unmodifiableList(values));
        }
        return new Table(name, columns, uniqueKeys, Collections.unmodifiableList(copy), enforcesConstraints, location);
    }

    /**
     * This table, as one that gives rows which its constraints do not bind, as a foreign table does. It has no keys,
     * any column may be NULL, and a later {@code ALTER TABLE} does not change that.
     */
    public Table withUnenforcedConstraints() {
        List<TableColumn> nullable = Lists.map(columns, column -> new TableColumn(column.name(), column.type(), true));
        return new Table(name, nullable, List.of(), rows, false, location);
    }

    public boolean enforcesConstraints() {
        return enforcesConstraints;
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

    private @Nullable Object held(@Nullable Object value, TableColumn column) {
        Class<?> wanted = column.type().kind().valueClass();
        if (value == null || wanted.isInstance(value)) {
            return value;
        }
        if (value instanceof Integer whole && wanted == Long.class) {
            return whole.longValue();
        }
        throw new RelixException(
                "column " + column.name() + " of " + name + " is " + column.type() + ", and takes a "
                        + wanted.getSimpleName() + ", not a " + value.getClass().getSimpleName(),
                location);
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
