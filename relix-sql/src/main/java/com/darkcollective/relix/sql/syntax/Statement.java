package com.darkcollective.relix.sql.syntax;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.source.RelixException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What stands between two semicolons. */
public sealed interface Statement
        permits CreateTable,
                TableAnnotation,
                QueryExpr,
                Statement.UnreadableQuery,
                Statement.ViewDefinition,
                Statement.Drop,
                Statement.Insert,
                Statement.AlterTable,
                Statement.AlterView,
                Definition,
                Statement.Inert {
    /** A query that could not be parsed. It declares nothing, so the statements around it keep their meaning. */
    record UnreadableQuery(RelixException fault) implements Statement {}

    /** What a CREATE does when its name is taken. */
    enum IfExists {
        FAIL,
        KEEP,
        REPLACE
    }

    /** CREATE VIEW. */
    sealed interface ViewDefinition extends Statement {
        RelationName name();

        IfExists ifExists();

        int at();
    }

    record CreateView(
            RelationName name,
            List<Name> columns,
            QueryExpr query,
            IfExists ifExists,
            boolean materialized,
            boolean barrier,
            int at)
            implements ViewDefinition {
        public CreateView withBarrier(boolean on) {
            return new CreateView(name, columns, query, ifExists, materialized, on, at);
        }
    }

    record UnreadableView(RelationName name, IfExists ifExists, RelixException fault, int at)
            implements ViewDefinition {}

    /** DROP TABLE or DROP VIEW. */
    record Drop(List<RelationName> names, boolean ifExists, int at) implements Statement {}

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
            List<RelationName> partitions,
            List<TableAnnotation> annotations,
            boolean only,
            boolean ifExists,
            int at)
            implements Statement {
        public boolean setsOnlyDefaults() {
            return columns.isEmpty() && keys.isEmpty() && notNull.isEmpty() && partitions.isEmpty();
        }
    }

    /** Makes a view a security barrier, or no longer one. */
    record AlterView(RelationName view, boolean barrier, boolean ifExists, int at) implements Statement {}

    /** A statement that cannot affect a plan, such as GRANT. */
    record Inert() implements Statement {}
}
