package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.semantics.Semantics;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.translate.scope.NameHints;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table as the statements have made it so far. */
final class TableDraft {
    /** A column, which keeps its identity through renames. */
    static final class Attribute {
        Name name;
        Type type;
        boolean notNull;

        /** Whether the database computes it. */
        boolean generated;

        /** The name of its NOT NULL constraint, if that was given one. */
        @Nullable
        Name constraint;

        /** What it takes where an INSERT gives nothing. It is null where only the database knows. */
        @Nullable
        Expr defaultValue;

        Attribute(Name name, Type type, boolean notNull) {
            this.name = name;
            this.type = type;
            this.notNull = notNull;
        }
    }

    final Relation relation;
    final Constraints constraints = new Constraints();
    final RowsDraft rows = new RowsDraft(this);

    private final SourceLocation location;
    private final List<Attribute> columns = new ArrayList<>();
    private final Map<String, List<Attribute>> byName = new HashMap<>();

    /** Nothing checks the rows of a foreign table. */
    private final boolean checksRows;

    /** The table as the reader was given it, if it was. */
    final @Nullable Table given;

    TableDraft(Relation relation, SourceLocation location, boolean checksRows) {
        this.relation = relation;
        this.location = location;
        this.checksRows = checksRows;
        this.given = null;
    }

    TableDraft(Relation relation, Table table) {
        this.relation = relation;
        this.location = table.location();
        this.checksRows = table.enforcesConstraints();
        this.given = table;
        table.columns().forEach(column -> add(new Attribute(column.name(), column.type(), !column.nullable())));
        constraints.copy(table, columns);
        rows.copy(table);
    }

    Table build() {
        if (given != null && !relation.changed) {
            return given;
        }
        Table table = constraints.addTo(bare());
        if (given != null && Lists.all(given.columns(), column -> keeps(column))) {
            table = table.withStatistics(given.statistics());
        }
        table = relation.query == null ? table : table.materializing(relation.query);
        table = relation.rowSecurity ? table.withRowSecurity() : table;
        return rows.addTo(enforcesConstraints() ? table : table.withUnenforcedConstraints());
    }

    /** The table with only its columns. */
    Table bare() {
        return new Table(
                relation.name,
                Lists.map(columns, column -> new TableColumn(column.name, column.type, !column.notNull)),
                location);
    }

    private boolean keeps(TableColumn column) {
        return Lists.any(
                byName.getOrDefault(column.name().folded(), List.of()),
                each -> each.name.equals(column.name()) && each.type.equals(column.type()));
    }

    /** Nor does anything check the rows that a table returns from its heirs. */
    boolean enforcesConstraints() {
        return checksRows
                && relation.heirs.isEmpty()
                && Lists.all(relation.partitions, partition -> {
                    TableDraft draft = partition.draft();
                    return draft != null && draft.enforcesConstraints();
                });
    }

    List<Attribute> columns() {
        return columns;
    }

    void add(Attribute column) {
        columns.add(column);
        byName.computeIfAbsent(column.name.folded(), key -> new ArrayList<>(1)).add(column);
    }

    void remove(Attribute column) {
        rows.removeColumn(columns.indexOf(column));
        columns.remove(column);
        byName.getOrDefault(column.name.folded(), new ArrayList<>()).remove(column);
        constraints.removeOn(column);
    }

    void rename(Attribute column, Name name) {
        constraints.renameColumn(column.name, name);
        byName.getOrDefault(column.name.folded(), new ArrayList<>()).remove(column);
        column.name = name;
        byName.computeIfAbsent(name.folded(), key -> new ArrayList<>(1)).add(column);
    }

    @Nullable
    Attribute find(Name written, Semantics semantics) {
        for (Attribute column : byName.getOrDefault(written.folded(), List.of())) {
            if (semantics.refersTo(written, column.name)) {
                return column;
            }
        }
        return null;
    }

    Attribute require(Expr.Reference column, Session session) {
        Attribute found = find(column.name(), session.semantics);
        if (found == null) {
            throw session.error(
                    "table " + relation.name + " has no column " + column.name()
                            + NameHints.near(column.name(), Lists.map(columns, each -> each.name)),
                    column.at());
        }
        return found;
    }

    List<Attribute> require(List<Expr.Reference> names, String what, Session session) {
        Set<Attribute> found = new LinkedHashSet<>();
        for (Expr.Reference column : names) {
            if (!found.add(require(column, session))) {
                throw session.error(what + " lists " + column.name() + " twice", column.at());
            }
        }
        return List.copyOf(found);
    }
}
