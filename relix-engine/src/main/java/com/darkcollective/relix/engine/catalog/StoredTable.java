package com.darkcollective.relix.engine.catalog;

import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.script.Table;
import org.jspecify.annotations.Nullable;

/** A table, and where its rows are. */
public interface StoredTable {
    Table table();

    /** The name that its source has for it. */
    default RelationName nameAtHome() {
        return table().name();
    }

    /** How DuckDB declares a column of a type that relix knows only by name, or null if it can only hold its text. */
    default @Nullable String localType(Type type) {
        return null;
    }

    /** Whether a query that was bound to an earlier description of this table means the same for this one. */
    default boolean isLike(StoredTable earlier) {
        return table().columns().equals(earlier.table().columns());
    }

    /** Whether the fetches that were planned for an earlier description, which it is like, get its rows. */
    default boolean isReadAs(StoredTable earlier) {
        return equals(earlier);
    }

    /** Null unless it is a view. */
    default @Nullable StoredView view() {
        return null;
    }
}
