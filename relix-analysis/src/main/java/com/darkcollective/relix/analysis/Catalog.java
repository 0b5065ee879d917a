package com.darkcollective.relix.analysis;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.script.Table;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tables that are described only when a query names them, as those of a live database are. */
public interface Catalog {
    /** The tables that a name could mean. A table must be the same object each time that it is found, however
     * the name is spelt: a row filter holds for a table by the name that the table has. */
    List<Table> find(RelationName name);

    /** Whether it {@linkplain #find finds} names of three parts that start so. */
    default boolean answersTo(Name catalog) {
        return false;
    }

    /** The name of every table, without its schema. */
    List<Name> names();

    /**
     * Its {@linkplain Table#materializing materialized views}. Each needs only its name, its columns' names, its query and its
     * count of rows, since one that is used is then {@linkplain #find found}.
     */
    default List<Table> materializedViews() {
        return List.of();
    }

    /** The name that its own database has for one of these tables, which also names the type of its rows. */
    default RelationName nameAtHome(Table table) {
        return table.name();
    }

    /** The zone in which the rows that a script gives are read. */
    default ZoneId timeZone() {
        return ZoneOffset.UTC;
    }

    /** Whether one database holds both tables, or neither is of this catalog. Only then does a foreign key bind them. */
    default boolean areInOneDatabase(Table first, Table second) {
        return true;
    }

    /**
     * The bound definition of one of its views, if a plan for that target may read it in place of the view: it gives
     * this reader the same rows, names and types. Otherwise null.
     */
    default @Nullable RelNode definitionOf(Table view, Planner target) {
        return null;
    }

    /** Every relation whose rows one of its views, plain or materialized, may show. Empty for a base table. */
    default List<RelationName> relationsUnder(Table view) {
        return List.of();
    }
}
