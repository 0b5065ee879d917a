package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.FromItem;
import com.darkcollective.relix.sql.syntax.GroupBy;
import com.darkcollective.relix.sql.syntax.QueryExpr;
import com.darkcollective.relix.sql.syntax.SelectItem;
import com.darkcollective.relix.sql.syntax.WindowSpec;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one SELECT, from its list to its WINDOW clause. */
final class SelectParser {
    private static final Set<Keyword> STAR_OPTIONS = EnumSet.of(Keyword.EXCLUDE, Keyword.REPLACE, Keyword.RENAME);

    private final Tokens tokens;
    private final ExprParser expressions;
    private final FromParser tables;

    SelectParser(Tokens tokens, ExprParser expressions, FromParser tables) {
        this.tokens = tokens;
        this.expressions = expressions;
        this.tables = tables;
    }

    QueryExpr.Select select() {
        tokens.refuseIf(tokens.at(Keyword.FROM) && !tokens.has(Convention.FROM_FIRST), "a query that starts with FROM");
        int at = tokens.offset();
        List<FromItem> from = from();
        boolean distinct = false;
        List<Expr> distinctOn = List.of();
        List<SelectItem> items = List.of(new SelectItem.Star(null, at));
        if (from.isEmpty() || tokens.at(Keyword.SELECT)) {
            tokens.expect(Keyword.SELECT);
            distinct = !tokens.accept(Keyword.ALL) && tokens.accept(Keyword.DISTINCT);
            if (distinct && tokens.accept(Keyword.ON)) {
                distinct = false;
                distinctOn = tokens.parenthesizedList(expressions::expression);
            }
            items = !distinct && distinctOn.isEmpty() && tokens.has(Convention.NATIVE_FORMS) && tokens.atEndOfList()
                    ? List.of()
                    : tokens.commaList(this::item);
            tokens.refuseIf(tokens.at(Keyword.INTO), "SELECT INTO");
            from = from.isEmpty() ? from() : from;
        }
        Expr where = tokens.accept(Keyword.WHERE) ? expressions.expression() : null;
        GroupBy groupBy =
                tokens.accept(Keyword.GROUP) ? new GroupByParser(tokens, expressions).groupBy() : GroupBy.NONE;
        Expr having = tokens.accept(Keyword.HAVING) ? expressions.expression() : null;
        List<WindowSpec.Named> windows = tokens.accept(Keyword.WINDOW) ? tokens.commaList(this::window) : List.of();
        Expr qualify = tokens.accept(Keyword.QUALIFY) ? expressions.expression() : null;
        return new QueryExpr.Select(distinct, distinctOn, items, from, where, groupBy, having, windows, qualify, at);
    }

    private List<FromItem> from() {
        return tokens.accept(Keyword.FROM) ? tokens.commaList(tables::joined) : List.of();
    }

    private WindowSpec.Named window() {
        Name name = tokens.name("a window name");
        tokens.expect(Keyword.AS);
        return new WindowSpec.Named(name, new WindowParser(tokens, expressions).parenthesized());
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
        Name alias = (tokens.accept(Keyword.AS) || tokens.atBareAlias() || tokens.atBareLabel())
                ? tokens.label("a column name")
                : null;
        return new SelectItem.Value(value, alias, at, end);
    }

    /** Reads {@code *}, {@code table.*} or {@code schema.table.*}, if one is next. */
    private @Nullable SelectItem star() {
        int at = tokens.offset();
        int qualifiers = tokens.qualifiersBeforeStar();
        if (qualifiers < 0) {
            return null;
        }
        tokens.refuseIf(qualifiers > (tokens.has(Convention.NATIVE_FORMS) ? 3 : 2), "a name with a catalog");
        if (qualifiers == 3) {
            qualifier();
        }
        Name schema = qualifiers >= 2 ? qualifier() : null;
        RelationName table = qualifiers > 0 ? new RelationName(schema, qualifier()) : null;
        tokens.advance();
        return new SelectItem.Star(table, at);
    }

    private Name qualifier() {
        Name name = tokens.label("a table name");
        tokens.expect(TokenKind.DOT, "'.'");
        return name;
    }
}
