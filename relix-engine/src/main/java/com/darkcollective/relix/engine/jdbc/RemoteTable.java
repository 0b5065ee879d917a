package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.engine.catalog.StoredTable;
import com.darkcollective.relix.engine.catalog.StoredView;
import com.darkcollective.relix.sql.dialect.Quirk;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table of a database.
 *
 * @param physical the same table, under the name that the database knows
 * @param carriedOnly the columns that the database would compare or compute with in a way of its own
 */
public record RemoteTable(
        Table table,
        Database database,
        Table physical,
        Set<Name> carriedOnly,
        Map<Type, String> localTypes,
        Set<Quirk> quirks,
        @Nullable StoredView view)
        implements StoredTable {
    @Override
    public @Nullable String localType(Type type) {
        return localTypes.get(type);
    }

    @Override
    public boolean isReadAs(StoredTable earlier) {
        return earlier instanceof RemoteTable other
                && carriedOnly.equals(other.carriedOnly)
                && localTypes.equals(other.localTypes)
                && quirks.equals(other.quirks);
    }

    @Override
    public RelationName nameAtHome() {
        return physical.name();
    }
}
