package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what operators apply to: constants, columns, CASE, casts, and whatever stands in parentheses. */
final class PrimaryParser {
    private static final Set<Keyword> RESERVED_FUNCTIONS =
            EnumSet.of(Keyword.LEFT, Keyword.RIGHT, Keyword.LIKE, Keyword.OVERLAPS);
    private static final Map<String, String> UNSIZED =
            Map.of("char", "bpchar", "character", "bpchar", "bit", "\"bit\"");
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
        String parameter = tokens.namedParameter();
        if (parameter != null) {
            return new Expr.NamedParameter(parameter, at);
        }
        return switch (tokens.kind()) {
            case NUMBER -> new Expr.Constant(tokens.number(false), at);
            case STRING -> string(at);
            case LEFT_PAREN -> parenthesized();
            case WORD, QUOTED_NAME -> word(at);
            case PARAMETER -> new Expr.Parameter(tokens.parameter(), at);
            case BIT_STRING -> bits();
            case LEFT_BRACKET -> throw tokens.unsupported("a list");
            case LEFT_BRACE -> throw tokens.unsupported("a struct");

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
            case CURRENT_DATE, CURRENT_USER -> Expr.Call.plain(tokens.label("a function"), List.of(), at);
            case CURRENT_TIMESTAMP, LOCALTIMESTAMP ->
                tokens.peek().kind() == TokenKind.LEFT_PAREN
                        ? sessionValue()
                        : Expr.Call.plain(tokens.label("a function"), List.of(), at);
            case CURRENT_CATALOG, CURRENT_ROLE, CURRENT_TIME, LOCALTIME, SESSION_USER, USER -> sessionValue();
            case CURRENT_SCHEMA ->
                tokens.peek().kind() == TokenKind.LEFT_PAREN
                        ? calls.call(null, tokens.label("a function"), at)
                        : sessionValue();
            default -> tokens.at(Keyword.EXISTS, TokenKind.LEFT_PAREN) ? exists() : named();
        };
    }

    /** {@code N'a'} is a CHAR. */
    private Expr string(int at) {
        boolean national =
                Character.toUpperCase(tokens.text(at, at + 1).charAt(0)) == 'N' && tokens.has(Convention.SIZED_TEXT);
        Expr text = new Expr.Constant(tokens.string(), at);
        return national ? new Expr.Cast(text, new TypeName("bpchar", List.of(), at), at) : text;
    }

    private Expr bits() {
        String text = tokens.text();
        if (!text.matches("[Bb]'[01]*'|[Xx]'\\p{XDigit}*'")) {
            throw tokens.error("this is not a valid bit string");
        }
        return new Expr.Bits(text.replace("'", ""), tokens.advance());
    }

    private Expr sessionValue() {
        String word = tokens.upperText();
        int at = tokens.advance();
        boolean sized = word.contains("TIME") && tokens.at(TokenKind.LEFT_PAREN);
        return new Expr.SessionValue(
                word,
                sized
                        ? tokens.parenthesizedList(() -> TypeParser.modifier(tokens))
                                .get(0)
                        : null,
                at);
    }

    private Expr array() {
        int at = tokens.advance();
        return tokens.at(TokenKind.LEFT_PAREN) ? new Expr.ArrayQuery(queries.parenthesized(), at) : elements(at);
    }

    /** Inside the brackets of an array, another needs no ARRAY. */
    private Expr elements(int at) {
        tokens.enter();
        tokens.expect(TokenKind.LEFT_BRACKET, "'['");
        List<Expr> members = tokens.at(TokenKind.RIGHT_BRACKET)
                ? List.of()
                : tokens.commaList(
                        () -> tokens.at(TokenKind.LEFT_BRACKET) ? elements(tokens.offset()) : expressions.expression());
        tokens.expect(TokenKind.RIGHT_BRACKET, "',' or ']'");
        tokens.leave();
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
        return new Expr.Case(subject, branches, otherwise, at);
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
        int at = tokens.offset();
        if (tokens.atWord("COLLATION") && tokens.peek().keyword() == Keyword.FOR) {
            tokens.advance();
            tokens.advance();
            return Expr.Call.plain(Name.of("pg_collation_for"), tokens.parenthesizedList(expressions::expression), at);
        }
        if (tokens.at(TokenKind.WORD) && tokens.atName()) {
            Expr literal = typedLiteral(at);
            if (literal != null) {
                return literal;
            }
        }
        boolean reservedCall =
                RESERVED_FUNCTIONS.contains(tokens.keyword()) && tokens.peek().kind() == TokenKind.LEFT_PAREN;
        Name name = reservedCall ? tokens.label("a function name") : tokens.name("an expression");
        RelationName table = null;
        boolean nativeForms = tokens.has(Convention.NATIVE_FORMS);
        for (int qualifiers = 1; tokens.accept(TokenKind.DOT); qualifiers++) {
            if (qualifiers > (nativeForms ? 3 : 2)) {
                throw tokens.unsupported("a name with a catalog", at);
            }
            table = new RelationName(table == null ? null : table.name(), name);
            tokens.refuseIf(tokens.at(TokenKind.STAR) && !nativeForms, "a whole row as a value");
            if (tokens.accept(TokenKind.STAR)) {
                return new Expr.WholeRow(table, at);
            }
            name = tokens.label("a column name");
        }
        if (table != null && table.schema() != null && tokens.at(TokenKind.LEFT_PAREN) && !nativeForms) {
            throw tokens.unsupported("a name with a catalog", at);
        }
        Expr expr = tokens.at(TokenKind.LEFT_PAREN)
                ? calls.call(table == null ? null : table.name(), name, at)
                : new Expr.Reference(table, name, at);
        boolean isType = nativeForms || (table == null && TypeParser.isBuiltIn(name.folded()));
        boolean zoned = (tokens.at(Keyword.WITH, Keyword.TIME) || tokens.at(Keyword.WITHOUT, Keyword.TIME));
        if (isType && (tokens.at(TokenKind.STRING) || zoned)) {
            tokens.backTo(at);
            return constantOfType(at);
        }
        return expr;
    }

    /** An interval, or a constant after a type of several words. */
    private @Nullable Expr typedLiteral(int at) {
        if (tokens.atWord("INTERVAL")) {
            TokenKind next = tokens.peek().kind();
            if (next == TokenKind.LEFT_PAREN && tokens.has(Convention.NATIVE_FORMS)) {
                return null;
            }
            return (next == TokenKind.STRING || next == TokenKind.NUMBER || next == TokenKind.LEFT_PAREN)
                    ? interval()
                    : null;
        }
        if (!tokens.atWord("DOUBLE") && !tokens.atWord("CHARACTER") && !tokens.atWord("BIT")) {
            return null;
        }
        Keyword next = tokens.peek().keyword();
        return next == Keyword.PRECISION || next == Keyword.VARYING ? constantOfType(at) : null;
    }

    /** Before a constant, CHAR and BIT with no size have any length. */
    private Expr constantOfType(int at) {
        TypeName type = TypeParser.type(tokens);
        String unsized = !type.modifiers().isEmpty() ? null : UNSIZED.get(type.words());
        return new Expr.Cast(
                new Expr.Constant(tokens.string(), at),
                unsized == null ? type : new TypeName(unsized, List.of(), at),
                at);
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
        if (!tokens.at(Keyword.TO) && !tokens.at(TokenKind.LEFT_PAREN)) {
            return new Expr.IntervalOf(amount, unit, at);
        }
        tokens.refuseIf(!tokens.has(Convention.NATIVE_FORMS), "an interval with a range of fields or a precision");
        String words = "interval " + unit + TypeParser.intervalFields(tokens);
        List<Integer> precision = tokens.at(TokenKind.LEFT_PAREN)
                ? tokens.parenthesizedList(() -> TypeParser.modifier(tokens))
                : List.of();
        return new Expr.Cast(amount, new TypeName(words, precision, at), at);
    }
}
