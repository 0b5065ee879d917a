package com.darkcollective.relix.sql.syntax;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.source.RelixException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What stands between two semicolons. */
public sealed interface Statement
        permits CreateTable,
                QueryExpr,
                Statement.UnreadableQuery,
                Statement.CreateView,
                Statement.UnreadableView,
                Statement.Insert,
                Statement.AlterTable,
                Statement.Inert {
    /** A query that could not be parsed. It declares nothing, so the statements around it keep their meaning. */
    record UnreadableQuery(RelixException fault) implements Statement {}

    record CreateView(
            RelationName name,
            List<Name> columns,
            QueryExpr query,
            boolean replaces,
            boolean materialized,
            boolean barrier,
            int at)
            implements Statement {}

    record UnreadableView(RelationName name, RelixException fault) implements Statement {}

    /** INSERT … VALUES. A null cell is DEFAULT. */
    record Insert(RelationName table, List<Expr.Reference> columns, List<List<@Nullable Expr>> rows, int at)
            implements Statement {}

    /** What an ALTER TABLE adds that a plan can depend on. */
    record AlterTable(
            RelationName table,
            List<CreateTable.ColumnDefinition> columns,
            List<CreateTable.Key> keys,
            List<Expr.Reference> notNull,
            List<Expr.Reference> defaulted,
            int at)
            implements Statement {}

    /** A statement that cannot affect a plan, such as GRANT or CREATE INDEX. */
    record Inert() implements Statement {}
}
