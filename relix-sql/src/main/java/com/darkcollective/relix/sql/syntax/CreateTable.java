package com.darkcollective.relix.sql.syntax;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import java.util.List;

/** CREATE TABLE. A key written on a column is listed with those written on the table. */
public record CreateTable(RelationName name, List<ColumnDefinition> columns, List<Key> keys, int at)
        implements Statement {
    public record ColumnDefinition(Name name, TypeName type, boolean notNull, int at) {}

    /** PRIMARY KEY, or UNIQUE. */
    public record Key(List<Expr.Reference> columns, boolean primary, int at) {}
}
