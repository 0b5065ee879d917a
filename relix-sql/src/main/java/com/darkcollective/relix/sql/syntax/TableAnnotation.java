package com.darkcollective.relix.sql.syntax;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is said of a table's indexes. None of it changes what a query means. */
public sealed interface TableAnnotation extends Statement {
    record CreateIndex(
            @Nullable Name name,
            RelationName table,
            boolean unique,
            @Nullable Name method,
            List<OrderKey> keys,
            @Nullable Expr condition,
            int at)
            implements TableAnnotation {}

    record DropIndexes(List<RelationName> names) implements TableAnnotation {}

    record RenameIndex(RelationName index, Name name) implements TableAnnotation {}
}
