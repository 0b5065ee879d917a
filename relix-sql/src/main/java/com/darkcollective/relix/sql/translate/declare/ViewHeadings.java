package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.FromItem;
import com.darkcollective.relix.sql.syntax.QueryExpr;
import java.util.List;

/** Finds the columns of a view that cannot be read, so that it can still be read by its name. */
final class ViewHeadings {
    private ViewHeadings() {}

    /** The query without the clauses that only choose and order its rows. It has the same columns. */
    static QueryExpr withoutConditions(QueryExpr query) {
        if (query instanceof QueryExpr.Ordered ordered) {
            return withoutConditions(ordered.body());
        }
        if (query instanceof QueryExpr.SetOperation operation) {
            return new QueryExpr.SetOperation(
                    operation.kind(),
                    withoutConditions(operation.left()),
                    withoutConditions(operation.right()),
                    operation.at());
        }
        if (query instanceof QueryExpr.With with) {
            return new QueryExpr.With(with.recursive(), with.definitions(), withoutConditions(with.body()), with.at());
        }
        if (!(query instanceof QueryExpr.Select select)) {
            return query;
        }
        List<FromItem> from = Lists.map(select.from(), ViewHeadings::withoutConditions);
        return new QueryExpr.Select(
                false,
                List.of(),
                select.items(),
                from,
                null,
                select.groupBy(),
                null,
                select.windows(),
                null,
                select.at());
    }

    private static FromItem withoutConditions(FromItem item) {
        if (item instanceof FromItem.Derived derived) {
            return new FromItem.Derived(
                    withoutConditions(derived.query()), derived.lateral(), derived.alias(), derived.at());
        }
        if (!(item instanceof FromItem.Join join) || join.condition() == null) {
            return item;
        }
        return new FromItem.Join(
                join.kind(),
                withoutConditions(join.left()),
                withoutConditions(join.right()),
                new Expr.Constant(true, join.at()),
                List.of(),
                false,
                join.at());
    }

    /** pg_dump declares the columns of a view as a row of NULLs, where it must define the view later. */
    static boolean isPlaceholder(RelNode body) {
        return body.isBound()
                && body instanceof ProjectionNode row
                && row.input() instanceof ValuesNode
                && Lists.all(row.expressions(), ViewHeadings::isNull);
    }

    private static boolean isNull(Operand value) {
        return value instanceof LiteralOperand literal
                ? literal.isNull()
                : value.operands().size() == 1 && isNull(value.operands().get(0));
    }

    /** What stands for a view, of whose rows nothing is known. */
    static Table standIn(RelationName name, RelNode model, SourceLocation location) {
        return table(name, model, location).standingFor(new RelationNode(name, null, location));
    }

    /** A table with the columns of a query, which have no declared sizes and no constraints. */
    static Table table(RelationName name, RelNode query, SourceLocation location) {
        return new Table(
                name,
                Lists.map(
                        query.heading(),
                        column -> new TableColumn(column.name(), column.type().declaredAs(null), true)),
                location);
    }
}
