package com.darkcollective.relix.sql.syntax;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.script.ForeignKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is said of a table's foreign keys and indexes. None of it changes what a query means. */
public sealed interface TableAnnotation extends Statement {
    /** The tables that what it adds cannot outlive. */
    default List<RelationName> tables() {
        return List.of();
    }

    record AddForeignKey(RelationName table, ForeignKey key) implements TableAnnotation {
        @Override
        public List<RelationName> tables() {
            return List.of(table, key.referencedTable());
        }
    }

    record ValidateConstraint(RelationName table, Name constraint) implements TableAnnotation {}

    /** DISABLE TRIGGER ALL, which stops the checks of the foreign keys from the table and to it. */
    record DisableTriggers(RelationName table) implements TableAnnotation {}

    record CreateIndex(
            @Nullable Name name,
            RelationName table,
            boolean unique,
            @Nullable Name method,
            List<OrderKey> keys,
            @Nullable Expr condition,
            int at)
            implements TableAnnotation {
        @Override
        public List<RelationName> tables() {
            return List.of(table);
        }
    }

    record DropIndexes(List<RelationName> names) implements TableAnnotation {}

    record RenameIndex(RelationName index, Name name) implements TableAnnotation {}
}
