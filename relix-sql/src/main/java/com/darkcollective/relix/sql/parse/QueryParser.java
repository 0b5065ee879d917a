package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.RowLock;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.FromItem;
import com.darkcollective.relix.sql.syntax.GroupBy;
import com.darkcollective.relix.sql.syntax.OrderKey;
import com.darkcollective.relix.sql.syntax.QueryExpr;
import com.darkcollective.relix.sql.syntax.SelectItem;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads a query: WITH, set operations, ORDER BY and limits. */
final class QueryParser {
    private static final Set<String> CHANGES = Set.of("INSERT", "UPDATE", "DELETE", "MERGE");

    private final Tokens tokens;
    private final ExprParser expressions;
    private final FromParser tables;
    private final SelectParser selects;
    final WithParser withs;

    QueryParser(Tokens tokens) {
        this.tokens = tokens;
        this.withs = new WithParser(tokens, this);
        this.expressions = new ExprParser(tokens, this);
        this.tables = new FromParser(tokens, expressions, this);
        this.selects = new SelectParser(tokens, expressions, tables);
    }

    ExprParser expressions() {
        return expressions;
    }

    QueryExpr query() {
        tokens.enter();
        QueryExpr query = tokens.at(Keyword.WITH) ? with() : continuing(primary());
        tokens.leave();
        return query;
    }

    /** Whether what follows a query in parentheses makes it the start of a longer one. */
    boolean continues() {
        return switch (tokens.keyword()) {
            case UNION, INTERSECT, EXCEPT, ORDER, LIMIT, OFFSET, FETCH, FOR -> true;
            default -> false;
        };
    }

    /** The query that starts with one already read. INTERSECT binds tighter than UNION and EXCEPT. */
    QueryExpr continuing(QueryExpr first) {
        QueryExpr query = intersections(first);
        while (tokens.at(Keyword.UNION) || tokens.at(Keyword.EXCEPT)) {
            boolean union = tokens.at(Keyword.UNION);
            int at = tokens.advance();
            Kind kind = keepsDuplicates()
                    ? (union ? Kind.UNION_ALL : Kind.DIFFERENCE_ALL)
                    : (union ? Kind.UNION : Kind.DIFFERENCE);
            query = new QueryExpr.SetOperation(kind, query, intersections(primary()), at);
        }
        query = ordered(query);
        tokens.refuseIf(tokens.at(Keyword.FOR), "a locking clause");
        tokens.refuseIf(tokens.at(Keyword.USING), "USING SAMPLE");
        return query;
    }

    private QueryExpr intersections(QueryExpr first) {
        QueryExpr query = first;
        while (tokens.at(Keyword.INTERSECT)) {
            int at = tokens.advance();
            query = new QueryExpr.SetOperation(
                    keepsDuplicates() ? Kind.INTERSECTION_ALL : Kind.INTERSECTION, query, primary(), at);
        }
        return query;
    }

    private boolean keepsDuplicates() {
        boolean all = !tokens.accept(Keyword.DISTINCT) && tokens.accept(Keyword.ALL);
        tokens.refuseIf(tokens.at(Keyword.BY), "a set operation BY NAME");
        return all;
    }

    private QueryExpr primary() {
        int at = tokens.offset();
        if (tokens.at(TokenKind.LEFT_PAREN)) {
            return parenthesized();
        }
        if (tokens.accept(Keyword.VALUES)) {
            return new QueryExpr.Values(tokens.commaList(() -> tokens.parenthesizedList(expressions::expression)), at);
        }
        if (tokens.accept(Keyword.TABLE)) {
            List<FromItem> table = List.of(tables.wholeTable(at));
            return new QueryExpr.Select(
                    false,
                    List.of(),
                    List.of(new SelectItem.Star(null, at)),
                    table,
                    null,
                    GroupBy.NONE,
                    null,
                    List.of(),
                    null,
                    at);
        }
        if (tokens.at(TokenKind.WORD) && CHANGES.contains(tokens.upperText())) {
            throw tokens.unsupported(tokens.upperText() + " as a query");
        }
        return selects.select();
    }

    QueryExpr parenthesized() {
        tokens.expect(TokenKind.LEFT_PAREN, "'('");
        QueryExpr query = query();
        tokens.expect(TokenKind.RIGHT_PAREN, "')'");
        return query;
    }

    private QueryExpr with() {
        int at = tokens.advance();
        boolean recursive = tokens.acceptWord("RECURSIVE");
        List<QueryExpr.Definition> definitions = withs.definitions(recursive);
        return new QueryExpr.With(recursive, definitions, continuing(primary()), at);
    }

    private QueryExpr ordered(QueryExpr body) {
        int at = tokens.offset();
        List<OrderKey> order = expressions.orderBy();
        Expr offset = null;
        Expr count = null;
        boolean withTies = false;
        List<QueryExpr.Locking> locks = new ArrayList<>();
        while (true) {
            if (count == null && tokens.at(Keyword.LIMIT)) {
                int limit = tokens.advance();
                count = tokens.accept(Keyword.ALL) ? new Expr.Constant(null, limit) : expressions.expression();
                tokens.refuseIf(tokens.at(TokenKind.COMMA), "LIMIT with a comma");
            } else if (count == null && tokens.at(Keyword.FETCH)) {
                count = fetch();
                withTies = tokens.accept(Keyword.WITH);
                if (withTies) {
                    tokens.expectWord("TIES");
                } else {
                    tokens.expect(Keyword.ONLY);
                }
            } else if (tokens.at(Keyword.FOR) && tokens.has(Convention.NATIVE_FORMS)) {
                locking(locks);
            } else if (offset == null && tokens.accept(Keyword.OFFSET)) {
                offset = expressions.expression();
                acceptRows();
            } else {
                return order.isEmpty() && offset == null && count == null && locks.isEmpty()
                        ? body
                        : attach(new QueryExpr.Ordered(body, order, offset, count, withTies, locks, at));
            }
        }
    }

    /** Clauses after a query in parentheses join that query's own: {@code (… LIMIT 2) ORDER BY a} sorts first. */
    private QueryExpr attach(QueryExpr.Ordered outer) {
        if (outer.body() instanceof QueryExpr.With with) {
            tokens.enter();
            QueryExpr body = attach(new QueryExpr.Ordered(
                    with.body(),
                    outer.order(),
                    outer.offset(),
                    outer.count(),
                    outer.withTies(),
                    outer.locks(),
                    outer.at()));
            tokens.leave();
            return new QueryExpr.With(with.recursive(), with.definitions(), body, with.at());
        }
        if (!(outer.body() instanceof QueryExpr.Ordered inner)) {
            return outer;
        }
        if ((!inner.order().isEmpty() && !outer.order().isEmpty())
                || (inner.offset() != null && outer.offset() != null)
                || (inner.count() != null && outer.count() != null)) {
            throw tokens.unsupported("a second ORDER BY, LIMIT or OFFSET on one query", outer.at());
        }
        return new QueryExpr.Ordered(
                inner.body(),
                inner.order().isEmpty() ? outer.order() : inner.order(),
                inner.offset() == null ? outer.offset() : inner.offset(),
                inner.count() == null ? outer.count() : inner.count(),
                inner.withTies() || outer.withTies(),
                Lists.concat(inner.locks(), outer.locks()),
                inner.at());
    }

    private Expr fetch() {
        int at = tokens.advance();
        if (!tokens.acceptWord("NEXT")) {
            tokens.expectWord("FIRST");
        }
        Expr count = new Expr.Constant(1L, at);
        if (!acceptRows()) {
            count = expressions.expression();
            if (!acceptRows()) {
                throw tokens.expected("ROWS");
            }
        }
        return count;
    }

    /** FOR READ ONLY adds nothing. */
    private void locking(List<QueryExpr.Locking> locks) {
        int at = tokens.advance();
        if (tokens.acceptWord("READ")) {
            tokens.expect(Keyword.ONLY);
            return;
        }
        RowLock.Strength strength = strength();
        List<Expr.Reference> named = tokens.acceptWord("OF") ? tokens.commaList(tokens::columnName) : List.of();
        RowLock.Contention contention = RowLock.Contention.WAIT;
        if (tokens.acceptWord("NOWAIT")) {
            contention = RowLock.Contention.NOWAIT;
        } else if (tokens.acceptWord("SKIP")) {
            tokens.expectWord("LOCKED");
            contention = RowLock.Contention.SKIP_LOCKED;
        }
        locks.add(new QueryExpr.Locking(new RowLock(strength, contention), named, at));
    }

    private RowLock.Strength strength() {
        if (tokens.acceptWord("NO")) {
            tokens.expectWord("KEY");
            tokens.expectWord("UPDATE");
            return RowLock.Strength.NO_KEY_UPDATE;
        }
        if (tokens.acceptWord("KEY")) {
            tokens.expectWord("SHARE");
            return RowLock.Strength.KEY_SHARE;
        }
        if (tokens.acceptWord("SHARE")) {
            return RowLock.Strength.SHARE;
        }
        tokens.expectWord("UPDATE");
        return RowLock.Strength.UPDATE;
    }

    private boolean acceptRows() {
        return tokens.acceptWord("ROWS") || tokens.acceptWord("ROW");
    }
}
