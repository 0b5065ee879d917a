package com.darkcollective.relix.engine.catalog;

import com.darkcollective.relix.analysis.routine.Routines;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A source that has been opened: a database, a file or a folder. */
public interface Store {
    /** A table's own name. {@code isDefault} says that its schema need not be named. */
    record Entry(@Nullable String schema, Name name, boolean isDefault) {}

    Name name();

    /** Whether the source is itself one table, under its own name. */
    boolean isOneTable();

    List<Entry> list();

    /** Whether it has PostgreSQL's system catalogs, which it does not list. */
    default boolean hasSystemCatalogs() {
        return false;
    }

    /** Describes a table, which queries will know by {@code name}. */
    StoredTable describe(Entry entry, RelationName name);

    /** The routines, types and casts that it has besides its engine's built-in ones. */
    default Routines routines() {
        return Routines.NONE;
    }
}
