package com.darkcollective.relix.sql.translate;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.ast.predicate.NotPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.syntax.Expr;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Turns an expression into a typed operand over the columns of FROM. Aggregates stay where they were written. */
final class ExprTranslator {
    private final Translation translation;
    private final FromScope scope;
    private final ArithmeticTranslator arithmetic;
    private final CallTranslator calls;

    ExprTranslator(Translation translation, FromScope scope) {
        this.translation = translation;
        this.scope = scope;
        this.arithmetic = new ArithmeticTranslator(translation);
        this.calls = new CallTranslator(translation, this);
    }

    /** The condition of a clause that is evaluated for each row. */
    Predicate condition(Expr expr, String clause) {
        return translation.coercions.condition(withoutAggregates(operand(expr), clause));
    }

    static Operand withoutAggregates(Operand operand, String place) {
        Operand part = operand;
        while (part.contains(Kind.AGGREGATE_CALL)) {
            if (part.kind() == Kind.AGGREGATE_CALL) {
                throw new BindingException("an aggregate cannot stand in " + place, part.location());
            }
            part = part.operands().stream()
                    .filter(each -> each.contains(Kind.AGGREGATE_CALL))
                    .findFirst()
                    .orElseThrow();
        }
        return operand;
    }

    Operand operand(Expr expr) {
        SourceLocation location = translation.enter(expr.at());
        Operand operand = translate(expr, location);
        Limits.checkNodes(operand.size(), location); // BETWEEN repeats its value, so nesting it doubles the size.
        translation.leave();
        return operand;
    }

    List<Operand> operands(List<Expr> exprs) {
        return Lists.map(exprs, this::operand);
    }

    private Operand translate(Expr expr, SourceLocation location) {
        if (expr instanceof Expr.Reference reference) {
            return new AttributeOperand(scope.resolve(reference), location);
        }
        if (expr instanceof Expr.Constant constant) {
            return LiteralOperand.of(constant.value(), location);
        }
        if (expr instanceof Expr.Binary binary) {
            return arithmetic.binary(binary.operator(), operand(binary.left()), operand(binary.right()), location);
        }
        if (expr instanceof Expr.Signed signed) {
            return arithmetic.signed(signed.negative(), operand(signed.value()), location);
        }
        if (expr instanceof Expr.Call call) {
            return calls.call(call, location);
        }
        return predicate(expr, location);
    }

    private Operand predicate(Expr expr, SourceLocation location) {
        if (expr instanceof Expr.Comparison comparison) {
            return compare(comparison.operator(), operand(comparison.left()), operand(comparison.right()), location);
        }
        if (expr instanceof Expr.Connective connective) {
            return connective.isAnd() ? Predicates.and(parts(connective)) : Predicates.or(parts(connective));
        }
        if (expr instanceof Expr.Not not) {
            return new NotPredicate(truthValue(not.value()), location);
        }
        if (expr instanceof Expr.IsNull test) {
            return new NullPredicate(operand(test.value()), test.negated(), location);
        }
        if (expr instanceof Expr.Between between) {
            return between(between, location);
        }
        if (expr instanceof Expr.InList in) {
            return translation.types.check(
                    new InPredicate(operand(in.value()), operands(in.members()), in.negated(), location));
        }
        return like((Expr.PatternMatch) expr, location);
    }

    /** Flattens {@code ((a AND b) AND c) AND d} in one go; doing so at each level would be quadratic. */
    private List<Predicate> parts(Expr.Connective connective) {
        List<Predicate> parts = new ArrayList<>();
        Deque<Expr> unread = new ArrayDeque<>(connective.parts());
        while (!unread.isEmpty()) {
            Expr next = unread.pop();
            if (next instanceof Expr.Connective nested && nested.isAnd() == connective.isAnd()) {
                for (int i = nested.parts().size() - 1; i >= 0; i--) {
                    unread.push(nested.parts().get(i));
                }
            } else {
                parts.add(truthValue(next));
            }
        }
        return parts;
    }

    private Predicate truthValue(Expr expr) {
        return translation.coercions.condition(operand(expr));
    }

    private Predicate compare(ComparisonOperator operator, Operand left, Operand right, SourceLocation location) {
        List<Operand> sides = translation.coercions.comparable(List.of(left, right), location);
        return new ComparisonPredicate(operator, sides.get(0), sides.get(1), location);
    }

    private Predicate between(Expr.Between between, SourceLocation location) {
        Operand value = operand(between.value());
        Operand low = operand(between.low());
        Operand high = operand(between.high());
        if (between.negated()) {
            return Predicates.or(List.of(
                    compare(ComparisonOperator.LESS, value, low, location),
                    compare(ComparisonOperator.GREATER, value, high, location)));
        }
        return Predicates.and(List.of(
                compare(ComparisonOperator.GREATER_OR_EQUAL, value, low, location),
                compare(ComparisonOperator.LESS_OR_EQUAL, value, high, location)));
    }

    private Operand like(Expr.PatternMatch like, SourceLocation location) {
        Operand value = operand(like.value());
        Operand pattern = operand(like.pattern());
        String escape = like.escape() == null ? translation.semantics.likeEscape() : like.escape();
        if (like.pattern() instanceof Expr.Constant constant
                && constant.value() instanceof String text
                && !text.contains(escape)) {
            escape = ""; // An escape that the pattern does not use would only clutter the plan.
        }
        return translation.types.check(
                new LikePredicate(value, pattern, escape, like.ignoresCase(), like.negated(), location));
    }
}
