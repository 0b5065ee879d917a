package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.Statement;
import com.darkcollective.relix.sql.translate.query.ExprTranslator;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of a table that is being declared. They are checked against its constraints, since the optimizer trusts those. */
final class RowsDraft {
    private final TableDraft table;
    private final List<List<@Nullable Object>> rows = new ArrayList<>();
    private final Map<Constraints.Key, KeyValues> keyValues = new HashMap<>();
    private @Nullable String doubt;

    RowsDraft(TableDraft table) {
        this.table = table;
    }

    void copy(Table given) {
        given.rows().forEach(row -> rows.add(new ArrayList<>(row)));
        doubt = given.doubtOfRows();
    }

    Table addTo(Table built) {
        return doubt != null ? built.withDoubtedRows(doubt) : rows.isEmpty() ? built : built.withRows(rows);
    }

    boolean areNone() {
        return rows.isEmpty() && doubt == null;
    }

    void doubt(String reason) {
        doubt = doubt == null ? reason : doubt;
        rows.clear();
        keyValues.clear();
    }

    void removeColumn(int position) {
        rows.forEach(row -> row.remove(position));
        keyValues.clear();
    }

    /** Gives each row the default of a new column. */
    void addColumn(TableDraft.Attribute column, Session session, int at) {
        if (rows.isEmpty()) {
            return;
        }
        try {
            Object value = value(column.defaultValue, column, session.translation(), at);
            rows.forEach(row -> row.add(value));
        } catch (RelixException unknown) {
            doubt(unknown.problem());
        }
    }

    void insert(Statement.Insert insert, Session session) {
        Translation translation = session.translation();
        Relation relation = table.relation;
        if (!relation.parents.isEmpty() || !relation.children().isEmpty()) {
            throw translation.unsupported("an INSERT into a table that shares its rows with another", insert.at());
        }
        if (doubt != null) {
            return;
        }
        List<TableDraft.Attribute> columns = table.columns();
        boolean mayBeShort = insert.columns().isEmpty() && session.semantics.has(Convention.SHORT_INSERTS);
        List<TableDraft.Attribute> targets =
                insert.columns().isEmpty() ? columns : table.require(insert.columns(), "this INSERT", session);
        int width = mayBeShort ? Math.min(insert.rows().get(0).size(), targets.size()) : targets.size();
        for (List<@Nullable Expr> cells : insert.rows()) {
            int at = cells.stream()
                    .filter(Objects::nonNull)
                    .findFirst()
                    .map(Expr::at)
                    .orElse(insert.at());
            if (cells.size() != width) {
                throw translation.error("this row has " + cells.size() + " values for " + width + " columns", at);
            }
            Map<TableDraft.Attribute, @Nullable Expr> given = new HashMap<>();
            for (int i = 0; i < cells.size(); i++) {
                given.put(targets.get(i), cells.get(i));
            }
            List<@Nullable Object> row = new ArrayList<>(columns.size());
            for (TableDraft.Attribute column : columns) {
                Expr written = given.get(column);
                Expr cell = written == null ? column.defaultValue : written;
                row.add(value(cell, column, translation, at));
                checkNotNull(row.get(row.size() - 1), column, session, cell == null ? at : cell.at());
            }
            for (Constraints.Key key : table.constraints.keys) {
                checkUnique(row, key, valuesOf(key, session, at), session, at);
            }
            rows.add(row);
        }
    }

    private static @Nullable Object value(
            @Nullable Expr cell, TableDraft.Attribute column, Translation translation, int at) {
        if (cell == null) {
            throw translation.error("relix does not know the default of " + column.name + "; give it a value", at);
        }
        Operand value = ExprTranslator.withoutTables(translation).perRow(cell, "INSERT");
        return InsertedValues.value(value, column.type, translation);
    }

    void check(Constraints.Key key, Session session, int at) {
        if (!rows.isEmpty()) {
            valuesOf(key, session, at);
        }
    }

    void check(TableDraft.Attribute column, Session session, int at) {
        int position = rows.isEmpty() ? 0 : table.columns().indexOf(column);
        rows.forEach(row -> checkNotNull(row.get(position), column, session, at));
    }

    private KeyValues valuesOf(Constraints.Key key, Session session, int at) {
        return keyValues.computeIfAbsent(key, unchecked -> {
            KeyValues seen = new KeyValues(Lists.map(key.columns, table.columns()::indexOf));
            rows.forEach(row -> checkUnique(row, key, seen, session, at));
            return seen;
        });
    }

    private void checkUnique(List<@Nullable Object> row, Constraints.Key key, KeyValues seen, Session session, int at) {
        if (!key.deferrable && !seen.add(row)) {
            throw session.error(
                    "two rows of " + table.relation.name + " have the same "
                            + String.join(", ", Lists.map(key.names(), Name::text)),
                    at);
        }
    }

    private void checkNotNull(@Nullable Object value, TableDraft.Attribute column, Session session, int at) {
        if (value == null && column.notNull) {
            throw session.error("column " + column.name + " of " + table.relation.name + " cannot be NULL", at);
        }
    }
}
