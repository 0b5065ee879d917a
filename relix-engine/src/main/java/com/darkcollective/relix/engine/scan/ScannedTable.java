package com.darkcollective.relix.engine.scan;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.engine.catalog.StoredTable;
import com.darkcollective.relix.engine.connector.ConnectorTable;
import com.darkcollective.relix.engine.jdbc.SqlText;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A table whose rows a connector streams. */
public record ScannedTable(Table table, ConnectorTable connector, ConnectorGuard guard) implements StoredTable {
    /** Asks for a table's description, which queries will know by this name. */
    public static ScannedTable describe(ConnectorTable connector, RelationName known, ConnectorGuard guard) {
        Table own = guard.await(connector::describe);
        if (own.columns().isEmpty()) {
            throw guard.failure("its table " + known.name() + " has no columns");
        }
        Table table = new Table(known, own.columns(), SourceLocation.NONE).withStatistics(own.statistics());
        for (List<Integer> key : own.uniqueKeys()) {
            List<Name> names =
                    Lists.map(key, position -> own.columns().get(position).name());
            table = key.equals(own.primaryKey()) ? table.withPrimaryKey(names) : table.withUnique(names);
        }
        return new ScannedTable(
                own.enforcesConstraints() ? table : table.withUnenforcedConstraints(), connector, guard);
    }

    public String source() {
        return guard.source();
    }

    /** The most keys of a column that one scan takes, or 0. */
    public int mostKeys(TableColumn column) {
        return isFiltered(column.type())
                ? Math.max(0, guard.ask(() -> connector.takesKeys(column.name().text())))
                : 0;
    }

    /** Whether filters are offered on a column of this type: those whose values compare as their classes suggest. */
    public static boolean isFiltered(Type type) {
        return switch (type.kind()) {
            case BOOLEAN, DATE, TIME, TIMESTAMP, TIMESTAMPTZ, UUID -> true;
            default -> type.isNumeric() || type.isPlainText();
        };
    }

    @Override
    public @Nullable String localType(Type type) {
        return localType(table, type);
    }

    /** Of the types that relix knows by name, DuckDB can hold a UUID and an enumeration given only their text. */
    public static @Nullable String localType(Table table, Type type) {
        if (!Lists.any(table.columns(), column -> column.type().equals(type))) {
            return null;
        }
        return type.equals(Type.UUID) ? "UUID" : type.labels().isEmpty() ? null : SqlText.enumeration(type);
    }
}
