package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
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
    private final MembershipParser memberships;

    ExprParser(Tokens tokens, QueryParser queries) {
        this.tokens = tokens;
        this.primaries = new PrimaryParser(tokens, this, queries);
        this.memberships = new MembershipParser(tokens, this, primaries);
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

    /** An expression that stops before NOT, AND or OR. */
    Expr lowerBound() {
        return tighterThan(Precedence.NOT);
    }

    boolean atQuantifier() {
        return QUANTIFIERS.contains(tokens.keyword());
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
                case MEMBERSHIP -> memberships.after(left);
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
                tokens.text().equals("?") && tokens.has(Convention.NATIVE_FORMS) ? Precedence.OTHER : Precedence.NONE;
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
        if (atQuantifier()) {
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
    Expr.OverArray overArray(Expr value, Symbol symbol, int at) {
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

    record Symbol(String schema, String text) {}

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
        if (atQuantifier()) {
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
}
