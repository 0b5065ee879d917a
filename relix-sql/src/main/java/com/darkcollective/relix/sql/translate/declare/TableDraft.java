package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.CreateTable;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.Statement;
import com.darkcollective.relix.sql.translate.query.ExprTranslator;
import com.darkcollective.relix.sql.translate.scalar.SqlTypes;
import com.darkcollective.relix.sql.translate.scope.Hints;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table as the statements of one text have made it so far. */
final class TableDraft {
    private static final Pattern SERIAL = Pattern.compile("(small|big)?serial[248]?");

    private final Translation translation;
    private final RelationName name;
    private final SourceLocation location;
    private final List<TableColumn> columns = new ArrayList<>();
    private final List<List<Name>> keys = new ArrayList<>();
    private final List<List<@Nullable Object>> rows = new ArrayList<>();
    private final Map<String, List<Integer>> positions = new HashMap<>();

    /** What a column takes where an INSERT gives nothing. It is absent where only the database knows. */
    private final Map<Integer, Expr> fallbacks = new HashMap<>();

    private final Map<List<Name>, KeyValues> keyValues = new HashMap<>();
    private boolean hasPrimaryKey;
    private List<Name> primaryKey = List.of();

    private final List<TableDraft> partitions = new ArrayList<>();

    /** The keys that were added with ONLY, and the partitions that they therefore passed over. */
    private final Map<List<Name>, List<TableDraft>> passedOver = new HashMap<>();

    /** Nothing checks the rows of a foreign table, nor those that a table returns from its heirs. */
    private boolean checksRows;

    /** The table as another text declared it, if one did. */
    private @Nullable Table given;

    /** Whether it is, or has, a partition or an heir. Only the database knows in which of them a row is seen. */
    private boolean sharesRows;

    TableDraft(Translation translation, RelationName name, SourceLocation location, boolean checksRows) {
        this.translation = translation;
        this.name = name;
        this.location = location;
        this.checksRows = checksRows;
    }

    /** A draft of a table that another text declared. */
    static TableDraft of(Table table, Translation translation) {
        TableDraft draft = new TableDraft(translation, table.name(), table.location(), table.enforcesConstraints());
        draft.given = table;
        draft.primaryKey = Lists.map(
                table.primaryKey(), position -> table.columns().get(position).name());
        table.columns().forEach(draft::add);
        table.uniqueKeys()
                .forEach(key -> draft.keys.add(
                        Lists.map(key, position -> table.columns().get(position).name())));
        draft.rows.addAll(table.rows());
        return draft;
    }

    RelationName name() {
        return name;
    }

    Table build() {
        Table table = new Table(name, columns, location);
        for (List<Name> key : keys) {
            if (holds(key)) {
                table = key.equals(primaryKey) ? table.withPrimaryKey(key) : table.withUnique(key);
            }
        }
        if (given != null) {
            table = table.withForeignKeys(given.foreignKeys())
                    .withIndexes(given.indexes())
                    .withStatistics(given.statistics());
        }
        table = enforcesConstraints() ? table : table.withUnenforcedConstraints();
        return rows.isEmpty() ? table : table.withRows(rows);
    }

    private boolean enforcesConstraints() {
        return checksRows && partitions.stream().allMatch(TableDraft::enforcesConstraints);
    }

    /** A key holds the columns that choose the partition, so it holds for the whole if it does for each. */
    private boolean holds(List<Name> key) {
        return keys.contains(key)
                && passedOver.getOrDefault(key, List.of()).stream().allMatch(partition -> partition.holds(key));
    }

    /** An heir may have dropped a NOT NULL that it inherited, and a dump does not say so. */
    void inherit(TableDraft parent, boolean partition, int at) {
        parent.columns.stream()
                .filter(column -> find(column.name()) < 0)
                .forEach(column -> add(partition ? column : new TableColumn(column.name(), column.type(), true)));
        if (partition) {
            parent.attach(this, at);
        } else {
            shareRowsWith(parent, at);
            parent.checksRows = false;
        }
    }

    void attach(TableDraft partition, int at) {
        if (partition.contains(this)) {
            throw translation.error("table " + name + " would be a partition of itself", at);
        }
        if (given != null && enforcesConstraints() && !partition.enforcesConstraints()) {
            // It may be a partition itself, of a table whose constraints would still be believed.
            throw translation.unsupported("a foreign partition of a table that another text declares", at);
        }
        partition.shareRowsWith(this, at);
        partitions.add(partition);
    }

    private boolean contains(TableDraft table) {
        return table == this || partitions.stream().anyMatch(partition -> partition.contains(table));
    }

    private void shareRowsWith(TableDraft parent, int at) {
        if (!rows.isEmpty() || !parent.rows.isEmpty()) {
            throw translation.unsupported("a partition or an heir of a table with rows", at);
        }
        sharesRows = true;
        parent.sharesRows = true;
    }

    boolean has(Name column) {
        return find(column) >= 0;
    }

    void add(CreateTable.ColumnDefinition column) {
        if (has(column.name()) || !rows.isEmpty()) {
            throw translation.error(
                    "table " + name + (rows.isEmpty() ? " has two columns named " : " has rows, so it cannot gain ")
                            + column.name(),
                    column.at());
        }
        Type type = SqlTypes.of(column.type(), translation);
        boolean serial = SERIAL.matcher(column.type().words()).matches();
        if (!column.generated() && !serial) {
            fallbacks.put(
                    columns.size(),
                    column.fallback() == null ? new Expr.Constant(null, column.at()) : column.fallback());
        }
        add(new TableColumn(
                column.name(),
                column.collation() == null ? type : SqlTypes.collated(type, column.collation()),
                !column.notNull() && !serial));
    }

    private void add(TableColumn column) {
        positions
                .computeIfAbsent(column.name().folded(), key -> new ArrayList<>(1))
                .add(columns.size());
        columns.add(column);
    }

    void add(CreateTable.Key key) {
        if (key.primary() && hasPrimaryKey) {
            throw translation.error("table " + name + " has two primary keys", key.at());
        }
        hasPrimaryKey |= key.primary();
        List<Name> names = Lists.map(
                positionsOf(key.columns(), "this key"),
                position -> columns.get(position).name());
        if (key.primary()) {
            key.columns().forEach(this::require);
        }
        if (!key.deferrable()) {
            primaryKey = key.primary() ? names : primaryKey;
            keys.add(names);
            valuesOf(names, key.at());
        }
    }

    void addToThisOnly(CreateTable.Key key) {
        int known = keys.size();
        add(key);
        keys.subList(known, keys.size()).forEach(added -> passedOver.put(added, List.copyOf(partitions)));
    }

    void require(Expr.Reference column) {
        int position = positionOf(column);
        columns.set(
                position,
                new TableColumn(
                        columns.get(position).name(), columns.get(position).type(), false));
        rows.forEach(row -> checkNotNull(row, position, column.at()));
    }

    void forgetDefault(Expr.Reference column) {
        fallbacks.remove(positionOf(column));
    }

    /** Rows are checked against the constraints, since the optimizer trusts those. */
    void insert(Statement.Insert insert) {
        if (sharesRows) {
            throw translation.unsupported("an INSERT into a table that shares its rows with another", insert.at());
        }
        boolean mayBeShort = insert.columns().isEmpty() && translation.semantics.has(Convention.SHORT_INSERTS);
        List<Integer> targets = insert.columns().isEmpty()
                ? IntStream.range(0, columns.size()).boxed().toList()
                : positionsOf(insert.columns(), "this INSERT");
        int width = mayBeShort ? Math.min(insert.rows().get(0).size(), targets.size()) : targets.size();
        ExprTranslator expressions = ExprTranslator.withoutTables(translation);
        for (List<@Nullable Expr> cells : insert.rows()) {
            int at = cells.stream()
                    .filter(Objects::nonNull)
                    .findFirst()
                    .map(Expr::at)
                    .orElse(insert.at());
            if (cells.size() != width) {
                throw translation.error("this row has " + cells.size() + " values for " + width + " columns", at);
            }
            Map<Integer, Expr> given = new HashMap<>(fallbacks);
            for (int i = 0; i < cells.size(); i++) {
                if (cells.get(i) != null) {
                    given.put(targets.get(i), cells.get(i));
                }
            }
            List<@Nullable Object> row = new ArrayList<>(columns.size());
            for (TableColumn column : columns) {
                Expr cell = given.get(row.size());
                if (cell == null) {
                    throw translation.error(
                            "relix does not know the default of " + column.name() + "; give it a value", at);
                }
                row.add(Cells.value(expressions.perRow(cell, "INSERT"), column.type(), translation));
                checkNotNull(row, row.size() - 1, cell.at());
            }
            keys.forEach(key -> checkUnique(row, key, valuesOf(key, at), at));
            rows.add(row);
        }
    }

    private KeyValues valuesOf(List<Name> key, int at) {
        return keyValues.computeIfAbsent(key, unchecked -> {
            KeyValues seen = new KeyValues(Lists.map(key, this::find));
            rows.forEach(row -> checkUnique(row, key, seen, at));
            return seen;
        });
    }

    private void checkUnique(List<@Nullable Object> row, List<Name> key, KeyValues seen, int at) {
        if (!seen.add(row)) {
            throw translation.error(
                    "two rows of " + name + " have the same " + String.join(", ", Lists.map(key, Name::text)), at);
        }
    }

    private void checkNotNull(List<@Nullable Object> row, int position, int at) {
        if (row.get(position) == null && !columns.get(position).nullable()) {
            throw translation.error("column " + columns.get(position).name() + " of " + name + " cannot be NULL", at);
        }
    }

    private List<Integer> positionsOf(List<Expr.Reference> names, String what) {
        Set<Integer> found = new LinkedHashSet<>();
        for (Expr.Reference column : names) {
            if (!found.add(positionOf(column))) {
                throw translation.error(what + " lists " + column.name() + " twice", column.at());
            }
        }
        return List.copyOf(found);
    }

    private int positionOf(Expr.Reference column) {
        int position = find(column.name());
        if (position < 0) {
            throw translation.error(
                    "table " + name + " has no column " + column.name()
                            + Hints.near(column.name(), Lists.map(columns, TableColumn::name)),
                    column.at());
        }
        return position;
    }

    private int find(Name written) {
        return positions.getOrDefault(written.folded(), List.of()).stream()
                .filter(position -> translation.semantics.refersTo(
                        written, columns.get(position).name()))
                .findFirst()
                .orElse(-1);
    }

    void retype(Retyping change) {
        columns.replaceAll(column -> new TableColumn(column.name(), change.apply(column.type()), column.nullable()));
    }
}
