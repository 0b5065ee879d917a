package com.darkcollective.relix.engine.catalog;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.routine.Routines;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A source that has been opened: a database, a file or a folder. */
public interface Store {
    /** A table's own name. {@code isDefault} says that its schema need not be named. */
    record Entry(@Nullable String schema, Name name, boolean isDefault) {}

    Name name();

    /** Whether the source is itself one table, under its own name. */
    boolean isOneTable();

    /** Whether it is a database, in which its tables can be joined. */
    default boolean runsSql() {
        return false;
    }

    List<Entry> list();

    /** Whether it has PostgreSQL's system catalogs, which it does not list. */
    default boolean hasSystemCatalogs() {
        return false;
    }

    /** Describes a table, which queries will know by {@code name}. */
    StoredTable describe(Entry entry, RelationName name);

    /** The present stamps of these tables. One that is left out has gone, or is taken never to change. */
    default Map<Entry, Stamp> stamps(List<Entry> entries) {
        return Map.of();
    }

    /** Has its {@link #routines} looked up anew. */
    default void forgetRoutines() {}

    /** The one name by which queries know a table, however they spell it, so that no spelling escapes a row filter. */
    default RelationName nameOf(Entry entry) {
        String schema = entry.schema();
        if (isOneTable() || entry.isDefault() || schema == null) {
            return new RelationName(isOneTable() ? null : name(), entry.name());
        }
        // Quotes tell a schema from a source of its name.
        return new RelationName(name().matches(Name.of(schema)) ? Name.quoted(schema) : Name.of(schema), entry.name());
    }

    /** The statistics of each table. */
    default Map<Entry, TableStatistics> statistics() {
        Map<Entry, TableStatistics> all = new LinkedHashMap<>();
        list().forEach(entry ->
                all.put(entry, describe(entry, nameOf(entry)).table().statistics()));
        return all;
    }

    /**
     * Its materialized views, as {@link com.darkcollective.relix.analysis.Catalog#materializedViews} gives them.
     *
     * @param own its tables, by the names that it has for them
     */
    default List<Table> materializedViews(SymbolTable own) {
        return List.of();
    }

    /** The routines, types and casts that it has besides its engine's built-in ones. */
    default Routines routines() {
        return Routines.NONE;
    }

    /** That of the engine which runs its SQL. */
    default Planner planner() {
        return Planner.NONE;
    }
}
