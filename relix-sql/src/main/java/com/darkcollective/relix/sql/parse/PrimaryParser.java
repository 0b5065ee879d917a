package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what operators apply to: constants, columns, CASE, casts, and whatever stands in parentheses. */
final class PrimaryParser {
    private static final Set<Keyword> UNSUPPORTED = EnumSet.of(
            Keyword.CURRENT_CATALOG,
            Keyword.CURRENT_ROLE,
            Keyword.CURRENT_SCHEMA,
            Keyword.CURRENT_TIME,
            Keyword.LOCALTIME,
            Keyword.SESSION_USER,
            Keyword.USER);
    private static final Set<String> INTERVAL_UNITS =
            Set.of("year", "quarter", "month", "week", "day", "hour", "minute", "second", "millisecond", "microsecond");

    private final Tokens tokens;
    private final ExprParser expressions;
    private final QueryParser queries;
    private final CallParser calls;

    PrimaryParser(Tokens tokens, ExprParser expressions, QueryParser queries) {
        this.tokens = tokens;
        this.expressions = expressions;
        this.queries = queries;
        this.calls = new CallParser(tokens, expressions);
    }

    Expr primary() {
        int at = tokens.offset();
        return switch (tokens.kind()) {
            case NUMBER -> new Expr.Constant(tokens.number(false), at);
            case STRING -> new Expr.Constant(tokens.string(), at);
            case LEFT_PAREN -> parenthesized();
            case WORD, QUOTED_NAME -> word(at);
            case PARAMETER -> new Expr.Parameter(tokens.parameter(), at);
            case BIT_STRING -> throw tokens.unsupported("a bit string");
            case LEFT_BRACKET -> throw tokens.unsupported("a list");
            case LEFT_BRACE -> throw tokens.unsupported("a struct");
            case OPERATOR -> throw tokens.unsupported("the operator " + LiteralText.excerpt(tokens.text()));
            default -> throw tokens.expected("an expression");
        };
    }

    private Expr word(int at) {
        return switch (tokens.keyword()) {
            case NULL -> new Expr.Constant(null, tokens.advance());
            case TRUE -> new Expr.Constant(true, tokens.advance());
            case FALSE -> new Expr.Constant(false, tokens.advance());
            case CASE -> conditional();
            case CAST -> cast();
            case ARRAY -> array();
            case CURRENT_DATE, CURRENT_TIMESTAMP, CURRENT_USER, LOCALTIMESTAMP ->
                Expr.Call.plain(tokens.label("a function"), List.of(), at);
            default -> tokens.at(Keyword.EXISTS, TokenKind.LEFT_PAREN) ? exists() : named();
        };
    }

    private Expr array() {
        int at = tokens.advance();
        tokens.refuseIf(!tokens.accept(TokenKind.LEFT_BRACKET), "an array");
        List<Expr> members = tokens.commaList(expressions::expression);
        tokens.expect(TokenKind.RIGHT_BRACKET, "',' or ']'");
        return new Expr.ArrayOf(members, at);
    }

    private Expr exists() {
        int at = tokens.advance();
        return new Expr.Exists(queries.parenthesized(), at);
    }

    private Expr parenthesized() {
        int at = tokens.offset();
        List<Expr> items = listOrQuery();
        return items.size() == 1 ? items.get(0) : new Expr.Row(items, at);
    }

    /** Expressions in parentheses. A query in them, however many more enclose its first part, is one {@link Expr.Scalar}. */
    List<Expr> listOrQuery() {
        int at = tokens.offset();
        tokens.expect(TokenKind.LEFT_PAREN, "'('");
        List<Expr> items = tokens.atQuery()
                ? List.of(new Expr.Scalar(queries.query(), at))
                : tokens.commaList(expressions::expression);
        if (items.size() == 1 && items.get(0) instanceof Expr.Scalar first && queries.continues()) {
            items = List.of(new Expr.Scalar(queries.continuing(first.query()), at));
        }
        tokens.expect(TokenKind.RIGHT_PAREN, "')'");
        return items;
    }

    private Expr conditional() {
        int at = tokens.advance();
        Expr subject = tokens.at(Keyword.WHEN) ? null : expressions.expression();
        List<Expr> branches = new ArrayList<>();
        do {
            tokens.expect(Keyword.WHEN);
            branches.add(expressions.expression());
            tokens.expect(Keyword.THEN);
            branches.add(expressions.expression());
        } while (tokens.at(Keyword.WHEN));
        Expr otherwise = tokens.accept(Keyword.ELSE) ? expressions.expression() : new Expr.Constant(null, at);
        tokens.expect(Keyword.END);
        return new Expr.Conditional(subject, branches, otherwise, at);
    }

    private Expr cast() {
        int at = tokens.advance();
        tokens.expect(TokenKind.LEFT_PAREN, "'('");
        Expr value = expressions.expression();
        tokens.expect(Keyword.AS);
        TypeName type = TypeParser.type(tokens);
        tokens.expect(TokenKind.RIGHT_PAREN, "')'");
        return new Expr.Cast(value, type, at);
    }

    private Expr named() {
        tokens.refuse(UNSUPPORTED);
        int at = tokens.offset();
        if (tokens.at(TokenKind.WORD) && tokens.atName()) {
            Expr literal = typedLiteral(at);
            if (literal != null) {
                return literal;
            }
        }
        boolean reservedCall =
                tokens.at(Keyword.LEFT, TokenKind.LEFT_PAREN) || tokens.at(Keyword.RIGHT, TokenKind.LEFT_PAREN);
        Name name = reservedCall ? tokens.label("a function name") : tokens.name("an expression");
        RelationName table = null;
        while (tokens.accept(TokenKind.DOT)) {
            if (table != null && table.schema() != null) {
                throw tokens.unsupported("a name with a catalog", at);
            }
            tokens.refuseIf(tokens.at(TokenKind.STAR), "a whole row as a value");
            table = new RelationName(table == null ? null : table.name(), name);
            name = tokens.label("a column name");
        }
        if (!tokens.at(TokenKind.LEFT_PAREN)) {
            return tokens.at(TokenKind.STRING) && table == null && TypeParser.isBuiltIn(name.folded())
                    ? new Expr.Cast(primary(), new TypeName(name.folded(), List.of(), at), at)
                    : new Expr.Reference(table, name, at);
        }
        if (table != null && !table.toString().equals("pg_catalog")) {
            throw tokens.unsupported("a qualified function name", at);
        }
        Expr call = calls.call(name, at);
        tokens.refuseIf(
                tokens.at(TokenKind.STRING) && TypeParser.isBuiltIn(name.folded()),
                "a constant after a type with a size");
        return call;
    }

    /** An interval, or a constant after a type of several words. */
    private @Nullable Expr typedLiteral(int at) {
        if (tokens.atWord("INTERVAL")) {
            TokenKind next = tokens.peek().kind();
            return (next == TokenKind.STRING || next == TokenKind.NUMBER || next == TokenKind.LEFT_PAREN)
                    ? interval()
                    : null;
        }
        if (!tokens.atWord("TIMESTAMP")
                && !tokens.at(Keyword.TIME)
                && !tokens.atWord("DOUBLE")
                && !tokens.atWord("CHARACTER")) {
            return null;
        }
        Keyword next = tokens.peek().keyword();
        if (next != Keyword.WITH && next != Keyword.WITHOUT && next != Keyword.PRECISION && next != Keyword.VARYING) {
            return null;
        }
        TypeName type = TypeParser.type(tokens);
        return new Expr.Cast(new Expr.Constant(tokens.string(), at), type, at);
    }

    private Expr interval() {
        int at = tokens.advance();
        Expr amount = primary();
        String word = tokens.at(TokenKind.WORD) ? tokens.text().toLowerCase(Locale.ROOT) : "";
        String unit =
                word.endsWith("s") && tokens.has(Convention.PLURAL_UNITS) ? word.substring(0, word.length() - 1) : word;
        tokens.refuseIf(word.matches("decades?|century|centuries|millenni(um|a)"), "an interval in " + word);
        if (!INTERVAL_UNITS.contains(unit)) {
            return new Expr.Cast(amount, new TypeName("interval", List.of(), at), at);
        }
        tokens.advance();
        tokens.refuseIf(
                tokens.at(Keyword.TO) || tokens.at(TokenKind.LEFT_PAREN),
                "an interval with a range of fields or a precision");
        return new Expr.IntervalOf(amount, unit, at);
    }
}
