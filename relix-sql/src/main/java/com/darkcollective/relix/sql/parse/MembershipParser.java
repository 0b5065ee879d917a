package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.Expr;
import java.util.List;

/** Reads BETWEEN, IN, LIKE, SIMILAR TO and OVERLAPS, from the word after their first operand. */
final class MembershipParser {
    private final Tokens tokens;
    private final ExprParser expressions;
    private final PrimaryParser primaries;

    MembershipParser(Tokens tokens, ExprParser expressions, PrimaryParser primaries) {
        this.tokens = tokens;
        this.expressions = expressions;
        this.primaries = primaries;
    }

    Expr after(Expr value) {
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
        Expr low = expressions.lowerBound();
        tokens.expect(Keyword.AND);
        return new Expr.Between(value, low, expressions.operand(), negated, symmetric, at);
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
        ExprParser.Symbol symbol = new ExprParser.Symbol("", Expr.PatternMatch.symbol(ignoresCase, negated));
        if (expressions.atQuantifier()) {
            return expressions.overArray(value, symbol, at);
        }
        Expr pattern = expressions.operand();
        if (!tokens.accept(Keyword.ESCAPE)) {
            return new Expr.PatternMatch(value, pattern, null, ignoresCase, negated, at);
        }
        Expr escape = expressions.operand();
        if (escape instanceof Expr.Constant constant
                && constant.value() instanceof String text
                && text.codePointCount(0, text.length()) <= 1) {
            return new Expr.PatternMatch(value, pattern, text, ignoresCase, negated, at);
        }
        if (!tokens.has(Convention.NATIVE_FORMS)) {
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
        tokens.refuseIf(!tokens.has(Convention.NATIVE_FORMS), "SIMILAR TO");
        tokens.advance();
        tokens.expect(Keyword.TO);
        Expr pattern = expressions.operand();
        List<Expr> arguments =
                tokens.accept(Keyword.ESCAPE) ? List.of(pattern, expressions.operand()) : List.of(pattern);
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
