package com.darkcollective.relix.sql.syntax;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * CREATE TABLE.
 *
 * @param type that of {@code OF type}
 */
public record CreateTable(
        RelationName name,
        List<AlterTable.Action> elements,
        List<RelationName> parents,
        @Nullable TypeName type,
        boolean partition,
        boolean foreign,
        Statement.IfExists ifExists,
        int at)
        implements Statement {
    public CreateTable madeAt(int offset) {
        return new CreateTable(name, elements, parents, type, partition, foreign, ifExists, offset);
    }

    /** {@code generated} says that the database, not {@code defaultValue}, decides what an INSERT leaves out. */
    public record ColumnDefinition(
            Name name,
            TypeName type,
            @Nullable Name collation,
            @Nullable Expr defaultValue,
            boolean generated,
            int at) {}

    /** PRIMARY KEY, or UNIQUE. One that is deferrable may not hold when a query runs. */
    public record Key(@Nullable Name name, List<Expr.Reference> columns, boolean primary, boolean deferrable, int at)
            implements AlterTable.Action {}
}
