package com.darkcollective.relix.sql.syntax;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.relation.RowLock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query as it was written. A clause that was left out is null or empty. */
public sealed interface QueryExpr extends Statement {
    int at();

    record Select(
            boolean distinct,
            List<Expr> distinctOn,
            List<SelectItem> items,
            List<FromItem> from,
            @Nullable Expr where,
            GroupBy groupBy,
            @Nullable Expr having,
            List<WindowSpec.Named> windows,
            @Nullable Expr qualify,
            int at)
            implements QueryExpr {}

    /** {@code kind} is that of the plan's operator. */
    record SetOperation(Kind kind, QueryExpr left, QueryExpr right, int at) implements QueryExpr {}

    record Values(List<List<Expr>> rows, int at) implements QueryExpr {}

    /** ORDER BY, LIMIT, OFFSET and locks. {@code ORDER BY ALL} is one key with no value. */
    record Ordered(
            QueryExpr body,
            List<OrderKey> order,
            @Nullable Expr offset,
            @Nullable Expr count,
            boolean withTies,
            List<Locking> locks,
            int at)
            implements QueryExpr {}

    /** A locking clause. With no {@code tables} it applies to all. */
    record Locking(RowLock lock, List<Expr.Reference> tables, int at) {}

    record With(boolean recursive, List<Definition> definitions, QueryExpr body, int at) implements QueryExpr {}

    /** Under RECURSIVE, {@code reads} has each bare name of a table in the query, whatever it turns out to mean. */
    record Definition(
            Alias name,
            QueryExpr query,
            boolean materialized,
            boolean inlinable,
            @Nullable Search search,
            @Nullable Cycle cycle,
            List<Name> reads) {}

    /** {@code SEARCH DEPTH FIRST BY keys SET sequence}, or BREADTH FIRST. */
    record Search(boolean depthFirst, List<Expr.Reference> keys, Name sequence) {}

    /** {@code CYCLE keys SET mark TO found DEFAULT otherwise USING path}. */
    record Cycle(List<Expr.Reference> keys, Name mark, Expr found, Expr otherwise, Name path, int at) {}
}
