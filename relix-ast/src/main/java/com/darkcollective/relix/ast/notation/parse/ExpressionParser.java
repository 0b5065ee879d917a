package com.darkcollective.relix.ast.notation.parse;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.RowComparison;
import com.darkcollective.relix.ast.notation.parse.Token.Form;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.NegationOperand;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.predicate.AndPredicate;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.ast.predicate.NotPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.predicate.OrPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.predicate.Truth;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the operators of an expression. Loosest first: ∨, ∧, ¬, IS, comparisons, + and -, * and /, the sign. */
final class ExpressionParser {
    private final Tokens tokens;
    private final RelationParser relations;
    private final TermParser terms;

    ExpressionParser(Tokens tokens, RelationParser relations) {
        this.tokens = tokens;
        this.relations = relations;
        this.terms = new TermParser(tokens, this, relations);
    }

    Operand expression() {
        return tokens.nested(() -> connected("∨", "OR", this::conjunction, OrPredicate::new));
    }

    SortKey sortKey() {
        Operand value = expression();
        boolean descending = !tokens.accept("ASC") && tokens.accept("DESC");
        boolean nullsFirst = !tokens.accept("NULLS", "LAST") && tokens.accept("NULLS", "FIRST");
        return new SortKey(value, SortOrder.of(descending, nullsFirst));
    }

    /** The rest of {@code (a, b) = ANY { R }}, {@code (a, b) > (1, 2)} or {@code (a, b) ∈ {(1, 2)}}. */
    Operand afterRow(List<Operand> row) {
        SourceLocation at = tokens.location();
        if (tokens.accept("∈") || tokens.accept("IN")) {
            return RowComparison.anyOf(tokens.enclosed("{", () -> withRow(row, ComparisonOperator.EQUAL, at), "}"));
        }
        ComparisonOperator operator = comparisonOperator();
        if (operator == null || !(atQuantifier() || tokens.at("("))) {
            throw tokens.expected("a comparison of the row with ANY { … }, ALL { … } or another row");
        }
        return atQuantifier() ? quantified(row, operator, at) : withRow(row, operator, at);
    }

    private Predicate withRow(List<Operand> left, ComparisonOperator operator, SourceLocation at) {
        List<Operand> right = tokens.enclosed("(", this::expression, ")");
        if (left.size() != right.size()) {
            throw new SyntaxException("cannot compare " + left.size() + " values with " + right.size(), at);
        }
        return RowComparison.expand(
                operator, left.size(), (each, i) -> new ComparisonPredicate(each, left.get(i), right.get(i), at));
    }

    private Operand conjunction() {
        return connected("∧", "AND", this::negation, AndPredicate::new);
    }

    private Operand connected(
            String glyph,
            String word,
            Supplier<Operand> part,
            BiFunction<List<Operand>, SourceLocation, Operand> connective) {
        SourceLocation at = tokens.location();
        List<Operand> parts = new ArrayList<>();
        do {
            parts.add(part.get());
        } while (tokens.accept(glyph) || tokens.accept(word));
        return parts.size() == 1 ? parts.get(0) : connective.apply(parts, at);
    }

    private Operand negation() {
        SourceLocation at = tokens.location();
        if (tokens.accept("¬") || tokens.accept("NOT")) {
            return new NotPredicate(afterPrefix(this::negation), at);
        }
        Operand tested = comparison();
        while (tokens.at("IS")) {
            tested = test(tested);
        }
        return tested;
    }

    /** A prefix and its parenthesis are one level together, as they are in the tree. */
    private Operand afterPrefix(Supplier<Operand> operand) {
        return tokens.at("(") ? operand.get() : tokens.nested(operand);
    }

    private Operand test(Operand tested) {
        SourceLocation at = tokens.location();
        tokens.expect("IS");
        boolean negated = tokens.accept("NOT");
        if (tokens.accept("NULL")) {
            return new NullPredicate(tested, negated, at);
        }
        for (Truth truth : Truth.values()) {
            if (tokens.accept(truth.name())) {
                return new TruthPredicate(tested, truth, negated, at);
            }
        }
        throw tokens.expected("NULL, TRUE, FALSE, UNKNOWN or DISTINCT FROM");
    }

    private Operand comparison() {
        Operand left = sum();
        SourceLocation at = tokens.location();
        ComparisonOperator operator = comparisonOperator();
        if (operator != null) {
            return atQuantifier()
                    ? quantified(List.of(left), operator, at)
                    : new ComparisonPredicate(operator, left, sum(), at);
        }
        if (tokens.accept("∉")) {
            return new InPredicate(left, members(), true, at);
        }
        boolean negated = tokens.accept("NOT");
        if (tokens.accept("∈") || tokens.accept("IN")) {
            return new InPredicate(left, members(), negated, at);
        }
        if (tokens.at("LIKE") || tokens.at("ILIKE")) {
            boolean ignoresCase = tokens.next().is("ILIKE");
            return new LikePredicate(left, sum(), escape(), ignoresCase, negated, at);
        }
        if (negated) {
            throw tokens.expected("IN, LIKE or ILIKE");
        }
        return left;
    }

    private @Nullable ComparisonOperator comparisonOperator() {
        if (tokens.accept("IS", "DISTINCT", "FROM")) {
            return ComparisonOperator.DISTINCT;
        }
        if (tokens.accept("IS", "NOT", "DISTINCT", "FROM")) {
            return ComparisonOperator.NOT_DISTINCT;
        }
        for (ComparisonOperator operator : ComparisonOperator.values()) {
            if (tokens.accept(operator.symbol())) {
                return operator;
            }
        }
        return null;
    }

    private boolean atQuantifier() {
        return tokens.at("ANY", "{") || tokens.at("ALL", "{");
    }

    private Operand quantified(List<Operand> row, ComparisonOperator operator, SourceLocation at) {
        return new QuantifiedPredicate(row, operator, tokens.oneOf(Quantifier.values()), relations.braced(), at);
    }

    private List<Operand> members() {
        if (tokens.accept("∅")) {
            return List.of();
        }
        return tokens.at("(")
                ? tokens.enclosed("(", this::expression, ")")
                : tokens.enclosed("{", this::expression, "}");
    }

    private String escape() {
        if (!tokens.accept("ESCAPE")) {
            return "";
        }
        SourceLocation at = tokens.location();
        String escape = tokens.expect(Form.STRING, "a string").text();
        if (escape.codePointCount(0, escape.length()) > 1) {
            throw new SyntaxException("an escape is one character", at);
        }
        return escape;
    }

    private Operand sum() {
        return arithmetic(this::product, ArithmeticOperator.ADD, ArithmeticOperator.SUBTRACT);
    }

    private Operand product() {
        return arithmetic(
                this::signed,
                ArithmeticOperator.MULTIPLY,
                ArithmeticOperator.DIVIDE,
                ArithmeticOperator.QUOTIENT,
                ArithmeticOperator.REMAINDER);
    }

    private Operand arithmetic(Supplier<Operand> operand, ArithmeticOperator... operators) {
        Operand left = operand.get();
        while (true) {
            SourceLocation at = tokens.location();
            ArithmeticOperator operator = acceptAny(operators);
            if (operator == null) {
                return left;
            }
            ZeroDivisor onZero = onZero(operator);
            left = new ArithmeticOperand(operator, left, operand.get(), onZero, Type.UNRESOLVED, at);
        }
    }

    private @Nullable ArithmeticOperator acceptAny(ArithmeticOperator[] operators) {
        for (ArithmeticOperator operator : operators) {
            if (tokens.accept(operator.symbol())) {
                return operator;
            }
        }
        return null;
    }

    private ZeroDivisor onZero(ArithmeticOperator operator) {
        if (operator.divides() && tokens.accept("?")) {
            return ZeroDivisor.NULL;
        }
        return tokens.accept("~") ? ZeroDivisor.IEEE : ZeroDivisor.FAILS;
    }

    /** The sign of a number is part of the constant. */
    private Operand signed() {
        SourceLocation at = tokens.location();
        if (!Literals.atNumber(tokens) && tokens.accept("-")) {
            return new NegationOperand(afterPrefix(this::signed), at);
        }
        return terms.term();
    }
}
