package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.predicate.Truth;
import com.darkcollective.relix.ast.source.SyntaxException;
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
        tokens.refuseIf(tokens.at(Keyword.USING), "ORDER BY … USING");
        boolean descending = !tokens.accept(Keyword.ASC) && tokens.accept(Keyword.DESC);
        if (!tokens.acceptWord("NULLS")) {
            return new OrderKey(value, descending, null);
        }
        boolean first = tokens.acceptWord("FIRST");
        if (!first) {
            tokens.expectWord("LAST");
        }
        return new OrderKey(value, descending, first);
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
                default -> operator(left);
            };
        }
        tokens.leave();
        return left;
    }

    /** The precedence of the current token as an operator that follows an operand. */
    private Precedence precedence() {
        return switch (tokens.kind()) {
            case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> Precedence.COMPARISON;
            case OPERATOR -> atDoubleEquals() ? Precedence.COMPARISON : Precedence.OTHER;
            case PLUS, MINUS -> Precedence.SUM;
            case STAR, SLASH, DOUBLE_SLASH, PERCENT -> Precedence.PRODUCT;
            case DOUBLE_COLON, LEFT_BRACKET, DOT -> Precedence.POSTFIX;
            default ->
                switch (tokens.keyword()) {
                    case OR -> Precedence.OR;
                    case AND -> Precedence.AND;
                    case IS, ISNULL, NOTNULL -> Precedence.IS;
                    case NOT, BETWEEN, IN, LIKE, ILIKE, SIMILAR, GLOB, OVERLAPS -> Precedence.MEMBERSHIP;
                    case COLLATE -> Precedence.POSTFIX;
                    case AT -> tokens.peek().keyword() == Keyword.TIME ? Precedence.POSTFIX : Precedence.NONE;
                    default -> Precedence.NONE;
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
        Quantifier quantifier = tokens.at(Keyword.ALL) ? Quantifier.ALL : Quantifier.ANY;
        tokens.advance();
        List<Expr> items = primaries.listOrQuery();
        if (items.size() == 1 && items.get(0) instanceof Expr.Scalar subquery) {
            return new Expr.Quantified(value, operator, quantifier, subquery.query(), at);
        }
        boolean membership =
                operator == (quantifier == Quantifier.ANY ? ComparisonOperator.EQUAL : ComparisonOperator.NOT_EQUAL);
        Expr array =
                items.get(0) instanceof Expr.Cast cast && cast.type().words().equals("text[]")
                        ? cast.value()
                        : items.get(0);
        if (membership && items.size() == 1 && array instanceof Expr.ArrayOf list) {
            return new Expr.InList(value, list.members(), quantifier == Quantifier.ALL, at); // As pg_dump writes IN.
        }
        throw tokens.unsupported(quantifier + " over anything but a subquery", at);
    }

    private Expr postfix(Expr value) {
        int at = tokens.offset();
        if (tokens.accept(TokenKind.DOUBLE_COLON)) {
            return new Expr.Cast(value, TypeParser.type(tokens), at);
        }
        if (tokens.accept(Keyword.COLLATE)) {
            return new Expr.Collated(value, tokens.relationName().name(), at);
        }
        throw unsupportedOperator();
    }

    /** {@code ||}, or LIKE as PostgreSQL prints it. */
    private Expr operator(Expr left) {
        int at = tokens.offset();
        if (tokens.text().matches("!?~~\\*?")) {
            String symbol = tokens.text();
            tokens.advance();
            return new Expr.PatternMatch(
                    left, tighterThan(Precedence.OTHER), null, symbol.endsWith("*"), symbol.startsWith("!"), at);
        }
        if (!tokens.atOperator("||")) {
            throw unsupportedOperator();
        }
        List<Expr> parts = new ArrayList<>(List.of(left));
        while (tokens.atOperator("||")) {
            tokens.advance();
            parts.add(tighterThan(Precedence.OTHER));
        }
        return new Expr.Concatenation(parts, at);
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
            case SIMILAR, GLOB, OVERLAPS -> throw unsupportedOperator();
            default -> throw tokens.expected("BETWEEN, IN or LIKE");
        };
    }

    private Expr between(Expr value, boolean negated, int at) {
        tokens.advance();
        tokens.refuseIf(tokens.at(Keyword.SYMMETRIC), "BETWEEN SYMMETRIC");
        tokens.accept(Keyword.ASYMMETRIC);
        Expr low = tighterThan(Precedence.NOT);
        tokens.expect(Keyword.AND);
        return new Expr.Between(value, low, tighterThan(Precedence.MEMBERSHIP), negated, at);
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
        tokens.refuse(QUANTIFIERS);
        Expr pattern = tighterThan(Precedence.MEMBERSHIP);
        return new Expr.PatternMatch(
                value, pattern, tokens.accept(Keyword.ESCAPE) ? escape() : null, ignoresCase, negated, at);
    }

    private String escape() {
        Expr escape = tighterThan(Precedence.MEMBERSHIP);
        if (escape instanceof Expr.Constant constant
                && constant.value() instanceof String text
                && text.codePointCount(0, text.length()) <= 1) {
            return text;
        }
        throw tokens.unsupported("an ESCAPE other than one character in quotes", escape.at());
    }

    private SyntaxException unsupportedOperator() {
        return tokens.unsupported(
                switch (tokens.kind()) {
                    case LEFT_BRACKET -> "a subscript";
                    case DOT -> "a field of a value";
                    case OPERATOR -> "the operator " + LiteralText.excerpt(tokens.text());
                    default ->
                        switch (tokens.keyword()) {
                            case AT -> "AT TIME ZONE";
                            case SIMILAR -> "SIMILAR TO";
                            default -> tokens.keyword().name();
                        };
                });
    }
}
