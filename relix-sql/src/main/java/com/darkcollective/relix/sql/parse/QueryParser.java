package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.FromItem;
import com.darkcollective.relix.sql.syntax.Select;
import com.darkcollective.relix.sql.syntax.SelectItem;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a query. */
final class QueryParser {
    private static final Set<Keyword> UNSUPPORTED_STARTS = EnumSet.of(Keyword.WITH, Keyword.VALUES, Keyword.TABLE);
    private static final Set<Keyword> UNSUPPORTED_CLAUSES = EnumSet.of(
            Keyword.WINDOW,
            Keyword.QUALIFY,
            Keyword.UNION,
            Keyword.INTERSECT,
            Keyword.EXCEPT,
            Keyword.LIMIT,
            Keyword.OFFSET,
            Keyword.FETCH);
    private static final Set<Keyword> STAR_OPTIONS = EnumSet.of(Keyword.EXCLUDE, Keyword.REPLACE, Keyword.RENAME);

    private final Tokens tokens;
    private final ExprParser expressions;
    private final FromParser tables;

    QueryParser(Tokens tokens) {
        this.tokens = tokens;
        this.expressions = new ExprParser(tokens);
        this.tables = new FromParser(tokens, expressions);
    }

    Select query() {
        tokens.enter();
        Select query;
        if (tokens.accept(TokenKind.LEFT_PAREN)) {
            query = query();
            tokens.expect(TokenKind.RIGHT_PAREN, "')'");
        } else {
            query = select();
        }
        tokens.refuse(UNSUPPORTED_CLAUSES);
        tokens.refuseIf(tokens.at(Keyword.ORDER), "ORDER BY");
        tokens.refuseIf(tokens.at(Keyword.FOR), "a locking clause");
        tokens.refuseIf(tokens.at(Keyword.USING), "USING SAMPLE");
        tokens.leave();
        return query;
    }

    private Select select() {
        tokens.refuse(UNSUPPORTED_STARTS);
        tokens.refuseIf(tokens.at(Keyword.FROM), "a query that starts with FROM");
        int at = tokens.offset();
        tokens.expect(Keyword.SELECT);
        tokens.refuseIf(tokens.at(Keyword.DISTINCT, Keyword.ON), "DISTINCT ON");
        boolean distinct = !tokens.accept(Keyword.ALL) && tokens.accept(Keyword.DISTINCT);
        List<SelectItem> items = tokens.commaList(this::item);
        tokens.refuseIf(tokens.at(Keyword.INTO), "SELECT INTO");
        List<FromItem> from = tokens.accept(Keyword.FROM) ? tokens.commaList(tables::joined) : List.of();
        Expr where = tokens.accept(Keyword.WHERE) ? expressions.expression() : null;
        List<Expr> groupBy = tokens.accept(Keyword.GROUP) ? groupBy() : List.of();
        Expr having = tokens.accept(Keyword.HAVING) ? expressions.expression() : null;
        return new Select(distinct, items, from, where, groupBy, having, at);
    }

    private SelectItem item() {
        int at = tokens.offset();
        SelectItem star = star();
        if (star != null) {
            tokens.refuse(STAR_OPTIONS);
            return star;
        }
        Expr value = expressions.expression();
        int end = tokens.previousEnd();
        Name alias = tokens.accept(Keyword.AS) || tokens.atBareAlias() ? tokens.label("a column name") : null;
        return new SelectItem.Value(value, alias, at, end);
    }

    /** Reads {@code *}, {@code table.*} or {@code schema.table.*}, if one is next. */
    private @Nullable SelectItem star() {
        int at = tokens.offset();
        int qualifiers = tokens.qualifiersBeforeStar();
        if (qualifiers < 0) {
            return null;
        }
        tokens.refuseIf(qualifiers > 2, "a name with a catalog");
        Name schema = qualifiers == 2 ? qualifier() : null;
        RelationName table = qualifiers > 0 ? new RelationName(schema, qualifier()) : null;
        tokens.advance();
        return new SelectItem.Star(table, at);
    }

    private Name qualifier() {
        Name name = tokens.label("a table name");
        tokens.expect(TokenKind.DOT, "'.'");
        return name;
    }

    private List<Expr> groupBy() {
        tokens.expect(Keyword.BY);
        tokens.refuseIf(tokens.at(Keyword.ALL), "GROUP BY ALL");
        tokens.refuseIf(tokens.at(Keyword.DISTINCT), "GROUP BY DISTINCT");
        return tokens.commaList(this::groupingKey);
    }

    private Expr groupingKey() {
        tokens.refuseIf(tokens.at(Keyword.ROLLUP, TokenKind.LEFT_PAREN), "ROLLUP");
        tokens.refuseIf(tokens.at(Keyword.CUBE, TokenKind.LEFT_PAREN), "CUBE");
        tokens.refuseIf(tokens.at(Keyword.GROUPING, Keyword.SETS), "GROUPING SETS");
        tokens.refuseIf(
                tokens.at(TokenKind.LEFT_PAREN) && tokens.peek().kind() == TokenKind.RIGHT_PAREN,
                "an empty grouping set");
        return expressions.expression();
    }
}
