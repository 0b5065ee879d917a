package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.predicate.Truth;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.OrderKey;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads operators by their precedence, which is PostgreSQL's, and leaves their operands to {@link PrimaryParser}. */
final class ExprParser {
    /** From the loosest to the tightest. */
    private enum Precedence {
        NONE,
        OR,
        AND,
        NOT,
        IS,
        COMPARISON,
        MEMBERSHIP,
        OTHER,
        SUM,
        PRODUCT,
        EXPONENT,
        ZONE,
        SIGN,
        POSTFIX
    }

    private static final Set<Keyword> QUANTIFIERS = EnumSet.of(Keyword.ANY, Keyword.SOME, Keyword.ALL);

    private final Tokens tokens;
    private final PrimaryParser primaries;

    ExprParser(Tokens tokens, QueryParser queries) {
        this.tokens = tokens;
        this.primaries = new PrimaryParser(tokens, this, queries);
    }

    Expr expression() {
        return tighterThan(Precedence.NONE);
    }

    /** An expression that stops before IN, a comparison or NOT. */
    Expr operand() {
        return tighterThan(Precedence.MEMBERSHIP);
    }

    /** An expression that stops before any operator. */
    Expr primary() {
        return primaries.primary();
    }

    /** An ORDER BY, or nothing. */
    List<OrderKey> orderBy() {
        if (!tokens.accept(Keyword.ORDER)) {
            return List.of();
        }
        tokens.expect(Keyword.BY);
        return tokens.accept(Keyword.ALL) ? List.of(direction(null)) : tokens.commaList(this::orderKey);
    }

    OrderKey orderKey() {
        return direction(expression());
    }

    private OrderKey direction(@Nullable Expr value) {
        boolean descending =
                tokens.accept(Keyword.USING) ? isGreater() : !tokens.accept(Keyword.ASC) && tokens.accept(Keyword.DESC);
        if (!tokens.acceptWord("NULLS")) {
            return new OrderKey(value, descending, null);
        }
        boolean first = tokens.acceptWord("FIRST");
        if (!first) {
            tokens.expectWord("LAST");
        }
        return new OrderKey(value, descending, first);
    }

    private boolean isGreater() {
        tokens.refuseIf(
                !tokens.at(TokenKind.LESS) && !tokens.at(TokenKind.GREATER),
                "ORDER BY … USING with an operator other than < or >");
        return !tokens.accept(TokenKind.LESS) && tokens.accept(TokenKind.GREATER);
    }

    private Expr tighterThan(Precedence floor) {
        tokens.enter();
        Expr left = prefixed();
        for (Precedence level = precedence(); level.compareTo(floor) > 0; level = precedence()) {
            left = switch (level) {
                case OR, AND -> connective(left, level);
                case IS -> test(left);
                case COMPARISON -> comparison(left);
                case MEMBERSHIP -> membership(left);
                case SUM, PRODUCT -> arithmetic(left, level);
                case POSTFIX -> postfix(left);
                case ZONE -> inZone(left);
                default -> operator(left, level);
            };
        }
        tokens.leave();
        return left;
    }

    /** The precedence of the current token as an operator that follows an operand. */
    private Precedence precedence() {
        return switch (tokens.kind()) {
            case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> Precedence.COMPARISON;
            case OPERATOR ->
                atDoubleEquals()
                        ? Precedence.COMPARISON
                        : tokens.atOperator("^")
                                ? Precedence.EXPONENT
                                : tokens.atOperator("=>") ? Precedence.NONE : Precedence.OTHER;
            case PARAMETER ->
                tokens.text().equals("?") && tokens.has(Convention.OWN_FORMS) ? Precedence.OTHER : Precedence.NONE;
            case PLUS, MINUS -> Precedence.SUM;
            case STAR, SLASH, DOUBLE_SLASH, PERCENT -> Precedence.PRODUCT;
            case DOUBLE_COLON, LEFT_BRACKET, DOT -> Precedence.POSTFIX;
            default ->
                switch (tokens.keyword()) {
                    case OR -> Precedence.OR;
                    case AND -> Precedence.AND;
                    case IS, ISNULL, NOTNULL -> Precedence.IS;
                    case NOT, BETWEEN, IN, LIKE, ILIKE, GLOB, OVERLAPS -> Precedence.MEMBERSHIP;
                    case SIMILAR -> tokens.peek().keyword() == Keyword.TO ? Precedence.MEMBERSHIP : Precedence.NONE;
                    case COLLATE -> Precedence.POSTFIX;
                    case AT ->
                        tokens.peek().keyword() == Keyword.TIME || tokens.peekIsWord("LOCAL")
                                ? Precedence.ZONE
                                : Precedence.NONE;
                    default -> atQualifiedOperator() ? Precedence.OTHER : Precedence.NONE;
                };
        };
    }

    private boolean atDoubleEquals() {
        return tokens.atOperator("==") && tokens.has(Convention.DOUBLE_EQUALS);
    }

    private Expr prefixed() {
        int at = tokens.offset();
        if (tokens.accept(Keyword.NOT)) {
            return new Expr.Not(tighterThan(Precedence.NOT), at);
        }
        if (tokens.at(TokenKind.OPERATOR) || atQualifiedOperator()) {
            Symbol symbol = symbol();
            return new Expr.Operation(symbol.schema(), symbol.text(), List.of(tighterThan(Precedence.OTHER)), at);
        }
        boolean negative = tokens.accept(TokenKind.MINUS);
        if (!negative && !tokens.accept(TokenKind.PLUS)) {
            return primaries.primary();
        }
        // A cast binds tighter than a sign, and +1 is no position in ORDER BY.
        return negative && tokens.at(TokenKind.NUMBER) && tokens.peek().kind() != TokenKind.DOUBLE_COLON
                ? new Expr.Constant(tokens.number(negative), at)
                : new Expr.Signed(negative, tighterThan(Precedence.SIGN), at);
    }

    private Expr connective(Expr first, Precedence level) {
        int at = tokens.offset();
        Keyword connective = tokens.keyword();
        List<Expr> parts = new ArrayList<>();
        parts.add(first);
        while (tokens.accept(connective)) {
            parts.add(tighterThan(level));
        }
        return new Expr.Connective(connective == Keyword.AND, parts, at);
    }

    private Expr test(Expr value) {
        Keyword operator = tokens.keyword();
        int at = tokens.advance();
        if (operator != Keyword.IS) {
            return new Expr.IsNull(value, operator == Keyword.NOTNULL, at);
        }
        boolean negated = tokens.accept(Keyword.NOT);
        if (tokens.accept(Keyword.DISTINCT)) {
            tokens.expect(Keyword.FROM);
            return new Expr.Comparison(
                    negated ? ComparisonOperator.NOT_DISTINCT : ComparisonOperator.DISTINCT,
                    value,
                    tighterThan(Precedence.IS),
                    at);
        }
        for (Truth truth : Truth.values()) {
            if (tokens.acceptWord(truth.name())) {
                return new Expr.IsTruth(value, truth, negated, at);
            }
        }
        if (tokens.atWord("NORMALIZED") || tokens.peekIsWord("NORMALIZED")) {
            List<Expr> arguments =
                    tokens.atWord("NORMALIZED") ? List.of(value) : List.of(value, CallParser.normalForm(tokens));
            tokens.advance();
            Expr test = Expr.Call.plain(Name.of("is_normalized"), arguments, at);
            return negated ? new Expr.Not(test, at) : test;
        }
        tokens.refuseIf(tokens.atWord("JSON") || tokens.atWord("DOCUMENT"), "IS " + tokens.upperText());
        tokens.expect(Keyword.NULL);
        return new Expr.IsNull(value, negated, at);
    }

    private Expr comparison(Expr left) {
        ComparisonOperator operator = switch (tokens.kind()) {
            case EQUAL, OPERATOR -> ComparisonOperator.EQUAL;
            case NOT_EQUAL -> ComparisonOperator.NOT_EQUAL;
            case LESS -> ComparisonOperator.LESS;
            case LESS_OR_EQUAL -> ComparisonOperator.LESS_OR_EQUAL;
            case GREATER -> ComparisonOperator.GREATER;
            default -> ComparisonOperator.GREATER_OR_EQUAL;
        };
        int at = tokens.advance();
        if (QUANTIFIERS.contains(tokens.keyword())) {
            return quantified(left, operator, at);
        }
        Expr right = tighterThan(Precedence.COMPARISON);
        if (precedence() == Precedence.COMPARISON) {
            throw tokens.error("comparisons do not chain; join them with AND, or add parentheses");
        }
        return new Expr.Comparison(operator, left, right, at);
    }

    private Expr quantified(Expr value, ComparisonOperator operator, int at) {
        Expr.OverArray any = overArray(value, new Symbol("", Expr.Comparison.symbol(operator)), at);
        return any.operation().operands().get(1) instanceof Expr.ArrayQuery rows && rows.at() == at
                ? new Expr.Quantified(value, operator, any.quantifier(), rows.query(), at)
                : any;
    }

    /** From ANY or ALL on. The rows of a subquery are taken as an array, which is placed at the operator. */
    private Expr.OverArray overArray(Expr value, Symbol symbol, int at) {
        Quantifier quantifier = tokens.at(Keyword.ALL) ? Quantifier.ALL : Quantifier.ANY;
        tokens.advance();
        List<Expr> items = primaries.listOrQuery();
        if (items.size() != 1) {
            throw tokens.error(quantifier + " takes a subquery or one array");
        }
        Expr array =
                items.get(0) instanceof Expr.Scalar subquery ? new Expr.ArrayQuery(subquery.query(), at) : items.get(0);
        return new Expr.OverArray(
                new Expr.Operation(symbol.schema(), symbol.text(), List.of(value, array), at), quantifier, at);
    }

    private Expr postfix(Expr value) {
        int at = tokens.offset();
        if (tokens.accept(TokenKind.DOUBLE_COLON)) {
            return new Expr.Cast(value, TypeParser.type(tokens), at);
        }
        if (tokens.accept(Keyword.COLLATE)) {
            return new Expr.Collated(value, tokens.relationName().name(), at);
        }
        if (tokens.accept(TokenKind.DOT)) {
            return new Expr.Field(value, tokens.accept(TokenKind.STAR) ? null : tokens.label("a field"), at);
        }
        StringBuilder shape = new StringBuilder();
        List<Expr> indexes = new ArrayList<>();
        while (tokens.accept(TokenKind.LEFT_BRACKET)) {
            shape.append('[');
            if (!tokens.at(TokenKind.COLON)) {
                indexes.add(expression());
                shape.append('?');
            }
            if (tokens.accept(TokenKind.COLON)) {
                shape.append(':');
                if (!tokens.at(TokenKind.RIGHT_BRACKET)) {
                    indexes.add(expression());
                    shape.append('?');
                }
            }
            tokens.expect(TokenKind.RIGHT_BRACKET, "']'");
            shape.append(']');
        }
        return new Expr.Subscript(value, shape.toString(), indexes, at);
    }

    private Expr inZone(Expr value) {
        int at = tokens.advance();
        if (tokens.acceptWord("LOCAL")) {
            return Expr.Call.plain(Name.of("timezone"), List.of(value), at);
        }
        tokens.advance();
        tokens.expect(Keyword.ZONE);
        return Expr.Call.plain(Name.of("timezone"), List.of(tighterThan(Precedence.ZONE), value), at);
    }

    private record Symbol(String schema, String text) {}

    private boolean atQualifiedOperator() {
        return tokens.atWord("OPERATOR") && tokens.peek().kind() == TokenKind.LEFT_PAREN;
    }

    /** An operator, bare or as {@code OPERATOR(schema.op)}. */
    private Symbol symbol() {
        if (!tokens.acceptWord("OPERATOR")) {
            return new Symbol("", tokens.operator());
        }
        tokens.advance();
        String schema = "";
        if (tokens.atName()) {
            schema = tokens.name("a schema").text();
            tokens.expect(TokenKind.DOT, "'.'");
        }
        String text = tokens.operator();
        if (!text.matches("[-+*/<>=~!@#%^&|?]+")) {
            throw tokens.error("expected an operator");
        }
        tokens.expect(TokenKind.RIGHT_PAREN, "')'");
        return new Symbol(schema, text.equals("!=") ? "<>" : text);
    }

    private Expr operator(Expr left, Precedence level) {
        int at = tokens.offset();
        Symbol symbol = symbol();
        if (QUANTIFIERS.contains(tokens.keyword())) {
            return overArray(left, symbol, at);
        }
        Expr right = tighterThan(level);
        String bare = symbol.schema().isEmpty() ? symbol.text() : "";
        if (bare.equals("||")) {
            List<Expr> parts = new ArrayList<>(List.of(left, right));
            while (tokens.atOperator("||")) {
                tokens.advance();
                parts.add(tighterThan(Precedence.OTHER));
            }
            return new Expr.Concatenation(parts, at);
        }
        return bare.matches("!?~~\\*?") // LIKE, as PostgreSQL prints it.
                ? new Expr.PatternMatch(left, right, null, bare.endsWith("*"), bare.startsWith("!"), at)
                : new Expr.Operation(symbol.schema(), symbol.text(), List.of(left, right), at);
    }

    private Expr arithmetic(Expr left, Precedence level) {
        ArithmeticOperator operator = switch (tokens.kind()) {
            case PLUS -> ArithmeticOperator.ADD;
            case MINUS -> ArithmeticOperator.SUBTRACT;
            case STAR -> ArithmeticOperator.MULTIPLY;
            case SLASH -> ArithmeticOperator.DIVIDE;
            case DOUBLE_SLASH -> ArithmeticOperator.QUOTIENT;
            default -> ArithmeticOperator.REMAINDER;
        };
        int at = tokens.advance();
        return new Expr.Binary(operator, left, tighterThan(level), at);
    }

    private Expr membership(Expr value) {
        int at = tokens.offset();
        boolean negated = tokens.accept(Keyword.NOT);
        if (tokens.has(Convention.POSTFIX_NOT_NULL) && tokens.accept(Keyword.NULL)) {
            return new Expr.IsNull(value, true, at);
        }
        return switch (tokens.keyword()) {
            case BETWEEN -> between(value, negated, at);
            case IN -> in(value, negated, at);
            case LIKE, ILIKE -> like(value, negated, at);
            case SIMILAR -> similar(value, negated, at);
            case OVERLAPS -> overlaps(value, at);
            case GLOB -> throw tokens.unsupported("GLOB");
            default -> throw tokens.expected("BETWEEN, IN or LIKE");
        };
    }

    private Expr between(Expr value, boolean negated, int at) {
        tokens.advance();
        boolean symmetric = !tokens.accept(Keyword.ASYMMETRIC) && tokens.accept(Keyword.SYMMETRIC);
        Expr low = tighterThan(Precedence.NOT);
        tokens.expect(Keyword.AND);
        return new Expr.Between(value, low, tighterThan(Precedence.MEMBERSHIP), negated, symmetric, at);
    }

    private Expr in(Expr value, boolean negated, int at) {
        tokens.advance();
        List<Expr> members = primaries.listOrQuery();
        if (members.size() == 1 && members.get(0) instanceof Expr.Scalar subquery) {
            return new Expr.Quantified(
                    value,
                    negated ? ComparisonOperator.NOT_EQUAL : ComparisonOperator.EQUAL,
                    negated ? Quantifier.ALL : Quantifier.ANY,
                    subquery.query(),
                    at);
        }
        return new Expr.InList(value, members, negated, at);
    }

    private Expr like(Expr value, boolean negated, int at) {
        boolean ignoresCase = tokens.at(Keyword.ILIKE);
        tokens.advance();
        Symbol symbol = new Symbol("", (negated ? "!" : "") + (ignoresCase ? "~~*" : "~~"));
        if (QUANTIFIERS.contains(tokens.keyword())) {
            return overArray(value, symbol, at);
        }
        Expr pattern = tighterThan(Precedence.MEMBERSHIP);
        if (!tokens.accept(Keyword.ESCAPE)) {
            return new Expr.PatternMatch(value, pattern, null, ignoresCase, negated, at);
        }
        Expr escape = tighterThan(Precedence.MEMBERSHIP);
        if (escape instanceof Expr.Constant constant
                && constant.value() instanceof String text
                && text.codePointCount(0, text.length()) <= 1) {
            return new Expr.PatternMatch(value, pattern, text, ignoresCase, negated, at);
        }
        if (!tokens.has(Convention.OWN_FORMS)) {
            throw tokens.unsupported("an ESCAPE other than one character in quotes", escape.at());
        }
        return new Expr.Operation(
                "",
                symbol.text(),
                List.of(value, Expr.Call.plain(Name.of("like_escape"), List.of(pattern, escape), at)),
                at);
    }

    /** The pattern stands for a regular expression. */
    private Expr similar(Expr value, boolean negated, int at) {
        tokens.refuseIf(!tokens.has(Convention.OWN_FORMS), "SIMILAR TO");
        tokens.advance();
        tokens.expect(Keyword.TO);
        Expr pattern = tighterThan(Precedence.MEMBERSHIP);
        List<Expr> arguments =
                tokens.accept(Keyword.ESCAPE) ? List.of(pattern, tighterThan(Precedence.MEMBERSHIP)) : List.of(pattern);
        return new Expr.Operation(
                "",
                negated ? "!~" : "~",
                List.of(value, Expr.Call.plain(Name.of("similar_to_escape"), arguments, at)),
                at);
    }

    private Expr overlaps(Expr left, int at) {
        tokens.advance();
        if (left instanceof Expr.Row first
                && primaries.primary() instanceof Expr.Row second
                && first.fields().size() == 2
                && second.fields().size() == 2) {
            return Expr.Call.plain(Name.of("overlaps"), Lists.concat(first.fields(), second.fields()), at);
        }
        throw tokens.error("OVERLAPS takes a start and an end, in parentheses, on each side");
    }
}
