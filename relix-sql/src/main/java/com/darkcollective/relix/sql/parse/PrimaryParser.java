package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.LiteralText;
import com.darkcollective.relix.sql.syntax.Expr;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reads what operators apply to: constants, columns, calls, and expressions in parentheses. */
final class PrimaryParser {
    private static final Set<Keyword> UNSUPPORTED = EnumSet.of(
            Keyword.CASE,
            Keyword.CAST,
            Keyword.ARRAY,
            Keyword.CURRENT_CATALOG,
            Keyword.CURRENT_DATE,
            Keyword.CURRENT_ROLE,
            Keyword.CURRENT_SCHEMA,
            Keyword.CURRENT_TIME,
            Keyword.CURRENT_TIMESTAMP,
            Keyword.CURRENT_USER,
            Keyword.LOCALTIME,
            Keyword.LOCALTIMESTAMP,
            Keyword.SESSION_USER,
            Keyword.USER);

    /** Calls whose arguments have a grammar of their own. */
    private static final Set<String> SPECIAL_CALLS = Set.of(
            "columns", "exists", "extract", "grouping", "overlay", "position", "row", "substring", "trim", "try_cast");

    private final Tokens tokens;
    private final ExprParser expressions;

    PrimaryParser(Tokens tokens, ExprParser expressions) {
        this.tokens = tokens;
        this.expressions = expressions;
    }

    Expr primary() {
        int at = tokens.offset();
        return switch (tokens.kind()) {
            case NUMBER -> new Expr.Constant(tokens.number(false), at);
            case STRING -> new Expr.Constant(tokens.string(), at);
            case LEFT_PAREN -> parenthesized();
            case WORD, QUOTED_NAME ->
                switch (tokens.keyword()) {
                    case NULL -> new Expr.Constant(null, tokens.advance());
                    case TRUE -> new Expr.Constant(true, tokens.advance());
                    case FALSE -> new Expr.Constant(false, tokens.advance());
                    default -> named();
                };
            case PARAMETER -> throw tokens.unsupported("a parameter");
            case BIT_STRING -> throw tokens.unsupported("a bit string");
            case LEFT_BRACKET -> throw tokens.unsupported("a list");
            case LEFT_BRACE -> throw tokens.unsupported("a struct");
            case OPERATOR -> throw tokens.unsupported("the operator " + LiteralText.excerpt(tokens.text()));
            default -> throw tokens.expected("an expression");
        };
    }

    private Expr parenthesized() {
        int at = tokens.advance();
        tokens.refuseIf(tokens.atQuery(), "a subquery");
        Expr inner = expressions.expression();
        if (tokens.at(TokenKind.COMMA)) {
            throw tokens.unsupported("a row value", at);
        }
        tokens.expect(TokenKind.RIGHT_PAREN, "')'");
        return inner;
    }

    private Expr named() {
        tokens.refuse(UNSUPPORTED);
        int at = tokens.offset();
        boolean reservedCall =
                tokens.at(Keyword.LEFT, TokenKind.LEFT_PAREN) || tokens.at(Keyword.RIGHT, TokenKind.LEFT_PAREN);
        Name name = reservedCall ? tokens.label("a function name") : tokens.name("an expression");
        if (tokens.at(TokenKind.LEFT_PAREN)) {
            return call(name, at);
        }
        if (tokens.at(TokenKind.STRING)
                || (tokens.at(TokenKind.NUMBER) && name.folded().equals("interval"))) {
            throw tokens.unsupported("the typed literal " + name.text().toUpperCase(Locale.ROOT) + " '…'", at);
        }
        RelationName table = null;
        while (tokens.accept(TokenKind.DOT)) {
            if (table != null && table.schema() != null) {
                throw tokens.unsupported("a name with a catalog", at);
            }
            tokens.refuseIf(tokens.at(TokenKind.STAR), "a whole row as a value");
            table = new RelationName(table == null ? null : table.name(), name);
            name = tokens.label("a column name");
        }
        if (tokens.at(TokenKind.LEFT_PAREN)) {
            throw tokens.unsupported("a qualified function name", at);
        }
        return new Expr.Reference(table, name, at);
    }

    private Expr call(Name name, int at) {
        if (SPECIAL_CALLS.contains(name.folded())) {
            throw tokens.unsupported(name.text().toUpperCase(Locale.ROOT), at);
        }
        tokens.advance();
        boolean star = tokens.accept(TokenKind.STAR);
        boolean distinct = !star && tokens.accept(Keyword.DISTINCT);
        boolean quantified = distinct || (!star && tokens.accept(Keyword.ALL));
        boolean empty = star || (!quantified && tokens.at(TokenKind.RIGHT_PAREN));
        List<Expr> arguments = empty ? List.of() : tokens.commaList(expressions::expression);
        tokens.refuseIf(tokens.at(Keyword.ORDER), "ORDER BY in an aggregate");
        tokens.expect(TokenKind.RIGHT_PAREN, "')'");
        tokens.refuseIf(tokens.at(Keyword.WITHIN), "WITHIN GROUP");
        tokens.refuseIf(tokens.at(Keyword.FILTER), "FILTER");
        tokens.refuseIf(tokens.at(Keyword.OVER), "a window function");
        return new Expr.Call(name, arguments, star, distinct, at);
    }
}
