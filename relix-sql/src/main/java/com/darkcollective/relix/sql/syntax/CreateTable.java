package com.darkcollective.relix.sql.syntax;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CREATE TABLE. A key written on a column is listed with those written on the table. */
public record CreateTable(
        RelationName name,
        List<ColumnDefinition> columns,
        List<Key> keys,
        List<TableAnnotation> annotations,
        List<RelationName> parents,
        boolean partition,
        boolean foreign,
        Statement.IfExists ifExists,
        int at)
        implements Statement {
    /** {@code generated} says that the database, not {@code fallback}, decides what an INSERT leaves out. */
    public record ColumnDefinition(
            Name name,
            TypeName type,
            @Nullable Name collation,
            boolean notNull,
            @Nullable Expr fallback,
            boolean generated,
            int at) {}

    /** PRIMARY KEY, or UNIQUE. One that is deferrable may not hold when a query runs. */
    public record Key(List<Expr.Reference> columns, boolean primary, boolean deferrable, int at) {}
}
