package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.OrderKey;
import com.darkcollective.relix.sql.syntax.WindowSpec;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a call from its opening parenthesis on. The standard's keyword forms become plain calls. */
final class CallParser {
    private static final Set<String> UNSUPPORTED = Set.of(
            "columns",
            "try_cast",
            "xmlelement",
            "xmlexists",
            "xmlforest",
            "xmlparse",
            "xmlpi",
            "xmlroot",
            "xmlserialize",
            "xmlconcat",
            "json_query",
            "json_value",
            "json_exists",
            "json_objectagg",
            "json_arrayagg");

    private final Tokens tokens;
    private final ExprParser expressions;

    CallParser(Tokens tokens, ExprParser expressions) {
        this.tokens = tokens;
        this.expressions = expressions;
    }

    Expr call(@Nullable Name schema, Name name, int at) {
        // With a schema or in quotes, a key word is a name like any other.
        String form = schema == null && !name.isQuoted() ? name.folded() : "";
        if (UNSUPPORTED.contains(form)) {
            throw tokens.unsupported(name.text().toUpperCase(Locale.ROOT), at);
        }
        tokens.advance();
        Expr special = switch (form) {
            case "extract" -> Expr.Call.plain(name, extract(), at);
            case "position" -> Expr.Call.plain(name, position(), at);
            case "substring" -> Expr.Call.plain(name, substring(at), at);
            case "overlay" -> Expr.Call.plain(name, overlay(), at);
            case "normalize" -> Expr.Call.plain(name, normalize(), at);
            case "trim" -> trim(at);
            case "row" ->
                new Expr.Row(
                        tokens.at(TokenKind.RIGHT_PAREN) ? List.of() : tokens.commaList(expressions::expression), at);
            default -> null;
        };
        if (special == null) {
            return ordinary(schema, name, at);
        }
        tokens.expect(TokenKind.RIGHT_PAREN, "')'");
        return special;
    }

    private Expr ordinary(@Nullable Name schema, Name name, int at) {
        boolean star = tokens.accept(TokenKind.STAR);
        boolean distinct = !star && tokens.accept(Keyword.DISTINCT);
        boolean quantified = distinct || (!star && tokens.accept(Keyword.ALL));
        List<Expr> arguments = (star || (!quantified && tokens.at(TokenKind.RIGHT_PAREN)))
                ? List.of()
                : tokens.commaList(this::argument);
        tokens.refuseIf(
                name.folded().startsWith("json")
                        && (tokens.at(TokenKind.COLON)
                                || tokens.at(Keyword.RETURNING)
                                || tokens.atWord("VALUE")
                                || tokens.atWord("ABSENT")
                                || tokens.at(Keyword.NULL)),
                "the standard's syntax for " + name.text().toUpperCase(Locale.ROOT));
        List<OrderKey> order = expressions.orderBy();
        tokens.refuseIf(tokens.atWord("IGNORE") || tokens.atWord("RESPECT"), "IGNORE NULLS or RESPECT NULLS");
        tokens.expect(TokenKind.RIGHT_PAREN, "')'");
        boolean withinGroup = order.isEmpty() && tokens.at(Keyword.WITHIN, Keyword.GROUP);
        if (withinGroup) {
            tokens.advance();
            tokens.advance();
            tokens.expect(TokenKind.LEFT_PAREN, "'('");
            if (!tokens.at(Keyword.ORDER)) {
                throw tokens.expected("ORDER BY");
            }
            order = expressions.orderBy();
            tokens.expect(TokenKind.RIGHT_PAREN, "')'");
        }
        Expr filter = null;
        if (tokens.accept(Keyword.FILTER)) {
            tokens.expect(TokenKind.LEFT_PAREN, "'('");
            tokens.accept(Keyword.WHERE);
            filter = expressions.expression();
            tokens.expect(TokenKind.RIGHT_PAREN, "')'");
        }
        WindowSpec window = tokens.accept(Keyword.OVER) ? new WindowParser(tokens, expressions).over() : null;
        return new Expr.Call(schema, name, arguments, star, distinct, order, filter, window, withinGroup, at);
    }

    private Expr argument() {
        int at = tokens.offset();
        if (tokens.accept(Keyword.VARIADIC)) {
            return new Expr.Variadic(argument(), at);
        }
        if (tokens.atName() && tokens.peekIsArrow()) {
            Name name = tokens.name("an argument");
            tokens.advance();
            return new Expr.NamedArgument(name, expressions.expression(), at);
        }
        return expressions.expression();
    }

    private List<Expr> overlay() {
        List<Expr> arguments = tokens.commaList(expressions::expression);
        for (Keyword word : List.of(Keyword.PLACING, Keyword.FROM, Keyword.FOR)) {
            if (tokens.accept(word)) {
                arguments.add(expressions.expression());
            }
        }
        return arguments;
    }

    private List<Expr> normalize() {
        Expr text = expressions.expression();
        return tokens.accept(TokenKind.COMMA) ? List.of(text, normalForm(tokens)) : List.of(text);
    }

    /** Such as NFC. */
    static Expr normalForm(Tokens tokens) {
        int at = tokens.offset();
        return new Expr.Constant(tokens.label("a normal form").text().toUpperCase(Locale.ROOT), at);
    }

    private List<Expr> extract() {
        int at = tokens.offset();
        String field = tokens.at(TokenKind.STRING)
                ? tokens.string()
                : tokens.label("a field, such as YEAR").folded();
        tokens.expect(Keyword.FROM);
        return List.of(new Expr.Constant(field, at), expressions.expression());
    }

    private List<Expr> position() {
        Expr sought = expressions.operand();
        tokens.expect(Keyword.IN);
        return List.of(expressions.expression(), sought);
    }

    private List<Expr> substring(int at) {
        List<Expr> arguments = tokens.commaList(expressions::expression);
        if (arguments.size() > 1) {
            return arguments;
        }
        if (tokens.accept(Keyword.SIMILAR)) {
            arguments.add(expressions.expression());
            tokens.expect(Keyword.ESCAPE);
            arguments.add(expressions.expression());
            return arguments;
        }
        Expr start = tokens.accept(Keyword.FROM) ? expressions.expression() : null;
        Expr length = tokens.accept(Keyword.FOR) ? expressions.expression() : null;
        if (start == null) {
            start = tokens.accept(Keyword.FROM) ? expressions.expression() : new Expr.Constant(1L, at);
        }
        return length == null ? List.of(arguments.get(0), start) : List.of(arguments.get(0), start, length);
    }

    private Expr trim(int at) {
        String function =
                tokens.accept(Keyword.LEADING) ? "ltrim" : tokens.accept(Keyword.TRAILING) ? "rtrim" : "btrim";
        tokens.accept(Keyword.BOTH);
        tokens.accept(Keyword.FROM);
        List<Expr> arguments = tokens.commaList(expressions::expression);
        if (arguments.size() == 1 && tokens.accept(Keyword.FROM)) {
            arguments.add(0, expressions.expression());
        }
        return Expr.Call.plain(Name.of(function), arguments, at);
    }
}
