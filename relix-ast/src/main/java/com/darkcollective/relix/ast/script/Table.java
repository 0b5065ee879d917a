package com.darkcollective.relix.ast.script;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NearNames;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A base table. It may hold rows to run queries on, but the optimizer never looks at them. */
public final class Table implements Declaration {
    private final RelationName name;
    private final List<TableColumn> columns;
    private final SourceLocation location;
    private final Map<Name, Integer> positions;
    private final List<List<Integer>> uniqueKeys;
    private final List<Integer> primaryKey;
    private final List<ForeignKey> foreignKeys;
    private final List<Index> indexes;
    private final List<Check> checks;
    private final boolean listsEveryIndex;
    private final TableStatistics statistics;
    private final List<List<@Nullable Object>> rows;
    private final boolean enforcesConstraints;
    private final @Nullable RelNode definition;
    private final @Nullable RelNode materializedQuery;
    private final boolean rowSecurity;
    private final @Nullable String doubt;
    private final @Nullable String doubtOfRows;

    /** What a with-method may change. */
    private static final class Changes {
        List<TableColumn> columns;
        List<List<Integer>> uniqueKeys = List.of();
        List<Integer> primaryKey = List.of();
        List<ForeignKey> foreignKeys = List.of();
        List<Index> indexes = List.of();
        List<Check> checks = List.of();
        boolean listsEveryIndex;
        TableStatistics statistics = TableStatistics.UNKNOWN;
        List<List<@Nullable Object>> rows = List.of();
        boolean enforcesConstraints = true;

        @Nullable
        RelNode definition;

        @Nullable
        RelNode materializedQuery;

        boolean rowSecurity;

        @Nullable
        String doubt;

        @Nullable
        String doubtOfRows;

        Changes(List<TableColumn> columns) {
            this.columns = columns;
        }
    }

    /** A table with no keys and no rows. */
    public Table(RelationName name, List<TableColumn> columns, SourceLocation location) {
        this(name, location, new HashMap<>(), new Changes(columns));
        for (TableColumn column : columns) {
            if (positions.put(column.name(), positions.size()) != null) {
                throw new RelixException("table " + name + " has two columns named " + column.name(), location);
            }
        }
    }

    /** A table with no schema, keys or rows. */
    public static Table of(String name, TableColumn... columns) {
        return new Table(RelationName.of(name), List.of(columns), SourceLocation.NONE);
    }

    private Table(RelationName name, SourceLocation location, Map<Name, Integer> positions, Changes parts) {
        this.name = name;
        this.location = location;
        this.positions = positions;
        this.columns = FixedList.copyOf(parts.columns);
        this.uniqueKeys = FixedList.copyOf(parts.uniqueKeys);
        this.primaryKey = FixedList.copyOf(parts.primaryKey);
        this.foreignKeys = FixedList.copyOf(parts.foreignKeys);
        this.indexes = List.copyOf(parts.indexes);
        this.checks = FixedList.copyOf(parts.checks);
        this.listsEveryIndex = parts.listsEveryIndex;
        this.statistics = parts.statistics;
        this.rows = parts.rows;
        this.doubt = parts.doubt;
        this.doubtOfRows = parts.doubtOfRows;
        this.enforcesConstraints = parts.enforcesConstraints;
        this.definition = parts.definition;
        this.materializedQuery = parts.materializedQuery;
        this.rowSecurity = parts.rowSecurity;
    }

    private Changes changes() {
        Changes changes = new Changes(columns);
        changes.uniqueKeys = uniqueKeys;
        changes.primaryKey = primaryKey;
        changes.foreignKeys = foreignKeys;
        changes.indexes = indexes;
        changes.checks = checks;
        changes.listsEveryIndex = listsEveryIndex;
        changes.statistics = statistics;
        changes.rows = rows;
        changes.doubt = doubt;
        changes.doubtOfRows = doubtOfRows;
        changes.enforcesConstraints = enforcesConstraints;
        changes.definition = definition;
        changes.materializedQuery = materializedQuery;
        changes.rowSecurity = rowSecurity;
        return changes;
    }

    private Table with(Changes changes) {
        return new Table(name, location, positions, changes);
    }

    /** This table, with the promise that no two rows agree on these columns unless one of them is NULL. */
    public Table withUnique(List<Name> key) {
        Changes changes = changes();
        changes.uniqueKeys = Lists.concat(uniqueKeys, List.of(FixedList.map(key, this::require)));
        return with(changes);
    }

    /** The same, by the names' text. */
    public Table withUnique(String... key) {
        return withUnique(Lists.map(List.of(key), Name::of));
    }

    /** This table, with the promise that these columns hold no NULL. */
    public Table withNotNull(List<Name> names) {
        Changes changes = changes();
        changes.columns = new ArrayList<>(columns);
        for (Name each : names) {
            TableColumn column = columns.get(require(each));
            changes.columns.set(require(each), new TableColumn(column.name(), column.type(), false));
        }
        return with(changes);
    }

    /** This table, with the promise that these columns hold no NULL, and that no two rows agree on them. */
    public Table withPrimaryKey(List<Name> key) {
        Changes changes = withNotNull(key).withUnique(key).changes();
        changes.primaryKey = Lists.map(key, this::require);
        return with(changes);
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
            row.forEach(value -> values.add(value == null ? null : held(value, columns.get(values.size()))));
            copy.add(Collections.unmodifiableList(values));
        }
        Changes changes = changes();
        changes.rows = Collections.unmodifiableList(copy);
        changes.doubtOfRows = null;
        return with(changes);
    }

    /**
     * This table, as one that gives rows which its constraints do not bind, as a foreign table does. It has no keys,
     * any column may be NULL, and a later {@code ALTER TABLE} does not change that.
     */
    public Table withUnenforcedConstraints() {
        Changes changes = changes();
        changes.columns = Lists.map(columns, column -> new TableColumn(column.name(), column.type(), true));
        changes.uniqueKeys = List.of();
        changes.primaryKey = List.of();
        changes.enforcesConstraints = false;
        return with(changes).withForeignKeys(foreignKeys).withIndexes(indexes).withChecks(checks);
    }

    /** This table, with these foreign keys instead. The tables that they refer to need not be declared. */
    public Table withForeignKeys(List<ForeignKey> keys) {
        keys.forEach(key -> key.columns().forEach(this::require));
        Changes changes = changes();
        changes.foreignKeys = enforcesConstraints ? keys : Lists.map(keys, key -> key.withEnforced(false));
        return with(changes);
    }

    /** This table, with these indexes instead, beside those that its keys imply. */
    public Table withIndexes(List<Index> all) {
        for (Index index : all) {
            index.keys().forEach(key -> requireColumns(key.value()));
            if (index.condition() != null) {
                requireColumns(index.condition());
            }
        }
        Changes changes = changes();
        changes.indexes = enforcesConstraints ? all : Lists.map(all, index -> index.withUnique(false));
        return with(changes);
    }

    /** This table, with these CHECK constraints instead. */
    public Table withChecks(List<Check> all) {
        all.forEach(check -> requireColumns(check.condition()));
        Changes changes = changes();
        changes.checks = enforcesConstraints ? all : Lists.map(all, check -> check.withTrusted(false));
        return with(changes);
    }

    /** This table, with the word that only its keys and its indexes can spare a query from reading all of it. */
    public Table withNoOtherIndex() {
        Changes changes = changes();
        changes.listsEveryIndex = true;
        return with(changes);
    }

    /** Whether it has that word, as a table from a database's catalog does. A schema file may leave indexes out. */
    public boolean listsEveryIndex() {
        return listsEveryIndex;
    }

    /** This table, with these statistics instead. */
    public Table withStatistics(TableStatistics measured) {
        Map<Name, ColumnStatistics> byColumn = new LinkedHashMap<>();
        measured.columns().forEach((written, values) -> {
            TableColumn column = columns.get(require(written));
            byColumn.put(column.name(), values.mapValues(value -> held(value, column)));
        });
        Changes changes = changes();
        changes.statistics = new TableStatistics(measured.rows(), byColumn);
        return with(changes);
    }

    /** This table, with no statistics but its count of rows. */
    public Table withoutColumnStatistics() {
        return statistics.columns().isEmpty() ? this : withStatistics(TableStatistics.of(statistics.rows(), Map.of()));
    }

    /** This table, as what stands for a view that is read by its name. A scan of it is as volatile as the definition. */
    public Table standingFor(RelNode viewDefinition) {
        Changes changes = changes();
        changes.definition = viewDefinition;
        return with(changes);
    }

    /** The definition of the view that this stands for, which is unbound if it is not known. Null for any other table. */
    public @Nullable RelNode definition() {
        return definition;
    }

    /** This table, as a materialized view: at its last refresh it took the rows of a query, column by column. */
    public Table materializing(RelNode query) {
        Changes changes = changes();
        changes.materializedQuery = query;
        return with(changes);
    }

    /** The query of a materialized view. Null for any other table. */
    public @Nullable RelNode materializedQuery() {
        return materializedQuery;
    }

    /** This table, as one of which the database may show each reader other rows, as under row-level security. */
    public Table withRowSecurity() {
        Changes changes = changes();
        changes.rowSecurity = true;
        return with(changes);
    }

    public boolean hasRowSecurity() {
        return rowSecurity;
    }

    /** What holds the name of a relation of which nothing can be believed. A query that names it is told the reason. */
    public static Table doubted(RelationName name, String reason, SourceLocation location) {
        Changes changes = new Changes(List.of());
        changes.doubt = reason;
        return new Table(name, location, Map.of(), changes);
    }

    /** Why nothing is known of this relation, or null. */
    public @Nullable String doubt() {
        return doubt;
    }

    /** This table, as one that has rows which relix does not know. Queries on it can be planned, but not run. */
    public Table withDoubtedRows(String reason) {
        Changes changes = changes();
        changes.rows = List.of();
        changes.doubtOfRows = reason;
        return with(changes);
    }

    /** Why the rows are not known, or null. */
    public @Nullable String doubtOfRows() {
        return doubtOfRows;
    }

    /** Throws, at the place of a query that needs the rows, if they are not known. */
    public void requireRows(SourceLocation use) {
        if (doubtOfRows != null) {
            throw new RelixException("relix does not know the rows of " + name + ": " + doubtOfRows, use);
        }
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

    /** The column of this name: one of {@link #columns}, or else one that PostgreSQL keeps in every table, or null. */
    public @Nullable TableColumn column(Name column) {
        int position = positionOf(column);
        return position < 0 ? SystemColumns.find(column) : columns.get(position);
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

    /** The positions of the columns of the primary key, which is also one of {@link #uniqueKeys}. Empty if it has none. */
    public List<Integer> primaryKey() {
        return primaryKey;
    }

    public List<ForeignKey> foreignKeys() {
        return foreignKeys;
    }

    public List<Index> indexes() {
        return indexes;
    }

    public List<Check> checks() {
        return checks;
    }

    public TableStatistics statistics() {
        return statistics;
    }

    public List<List<@Nullable Object>> rows() {
        return rows;
    }

    @Override
    public SourceLocation location() {
        return location;
    }

    private Object held(Object value, TableColumn column) {
        Class<?> wanted = column.type().kind().valueClass();
        if (wanted.isInstance(value)
                || (wanted == BigDecimal.class && value instanceof Double number && !Double.isFinite(number))) {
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

    private void requireColumns(Operand expression) {
        for (AstNode node : Trees.nodes(expression)) {
            if (node instanceof AttributeOperand attribute) {
                require(attribute.column().name());
            }
        }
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
