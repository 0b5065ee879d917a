package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.coercion.Coercions;
import com.darkcollective.relix.analysis.function.builtin.ConditionalFunctions;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.RowComparison;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ExistsPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.ast.predicate.NotPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Turns comparisons, tests and connectives into predicates. */
final class PredicateTranslator {
    private final Translation translation;
    private final ExprTranslator expressions;

    PredicateTranslator(Translation translation, ExprTranslator expressions) {
        this.translation = translation;
        this.expressions = expressions;
    }

    Operand translate(Expr expr, SourceLocation location) {
        if (expr instanceof Expr.Comparison comparison) {
            return compare(comparison.operator(), fields(comparison.left()), fields(comparison.right()), location);
        }
        if (expr instanceof Expr.Connective connective) {
            return connective.isAnd() ? Predicates.and(parts(connective)) : Predicates.or(parts(connective));
        }
        if (expr instanceof Expr.Not not) {
            return new NotPredicate(truthValue(not.value()), location);
        }
        if (expr instanceof Expr.IsNull test) {
            return new NullPredicate(expressions.operand(test.value()), test.negated(), location);
        }
        if (expr instanceof Expr.IsTruth test) {
            return new TruthPredicate(truthValue(test.value()), test.truth(), test.negated(), location);
        }
        if (expr instanceof Expr.Between between) {
            return between(between, location);
        }
        if (expr instanceof Expr.InList in) {
            return membership(in, location);
        }
        if (expr instanceof Expr.Exists exists) {
            return new ExistsPredicate(expressions.subquery(exists.query()), location);
        }
        return expr instanceof Expr.Quantified quantified
                ? quantified(quantified, location)
                : like((Expr.PatternMatch) expr, location);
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
        return translation.coercions.condition(expressions.operand(expr));
    }

    private List<Operand> fields(Expr expr) {
        return expr instanceof Expr.Row row ? expressions.operands(row.fields()) : List.of(expressions.operand(expr));
    }

    private Predicate compare(
            ComparisonOperator operator, List<Operand> left, List<Operand> right, SourceLocation location) {
        if (left.size() != right.size()) {
            throw new BindingException("cannot compare " + left.size() + " values with " + right.size(), location);
        }
        if (left.size() == 1) {
            return translation.compare(operator, left.get(0), right.get(0), location);
        }
        for (int i = 0; i < left.size() - 1 && operator.mirrored() != operator; i++) {
            translation.repeatable(left.get(i), "a comparison of rows");
            translation.repeatable(right.get(i), "a comparison of rows");
        }
        return RowComparison.expand(
                operator, left.size(), (each, i) -> fields(each, left.get(i), right.get(i), location));
    }

    /** Compares two fields. Where a row is a struct, NULL is a value like any other, and the greatest. */
    private Predicate fields(ComparisonOperator operator, Operand left, Operand right, SourceLocation location) {
        if (!translation.semantics.has(Convention.ROWS_ARE_STRUCTS) || !operator.isStrict()) {
            return translation.compare(operator, left, right, location);
        }
        if (operator.mirrored() == operator) {
            return translation.compare(
                    operator == ComparisonOperator.EQUAL
                            ? ComparisonOperator.NOT_DISTINCT
                            : ComparisonOperator.DISTINCT,
                    left,
                    right,
                    location);
        }
        Predicate byNulls = translation.compare(
                operator,
                new NullPredicate(translation.repeatable(left, "a comparison of rows"), false, location),
                new NullPredicate(translation.repeatable(right, "a comparison of rows"), false, location),
                location);
        return Predicates.of(translation.call(
                ConditionalFunctions.COALESCE,
                List.of(translation.compare(operator, left, right, location), byNulls),
                location));
    }

    private Operand between(Expr.Between between, SourceLocation location) {
        List<Operand> value = fields(between.value());
        List<Operand> low = fields(between.low());
        List<Operand> high = fields(between.high());
        if (value.get(0).isVolatile()
                && value.size() == 1
                && translation.semantics.has(Convention.BETWEEN_EVALUATES_ONCE)) {
            Operand within = translation.call(
                    ConditionalFunctions.BETWEEN, List.of(value.get(0), low.get(0), high.get(0)), location);
            return between.negated() ? new NotPredicate(within, location) : within;
        }
        return between.negated()
                ? Predicates.or(List.of(
                        compare(ComparisonOperator.LESS, value, low, location),
                        compare(ComparisonOperator.GREATER, value, high, location)))
                : Predicates.and(List.of(
                        compare(ComparisonOperator.GREATER_OR_EQUAL, value, low, location),
                        compare(ComparisonOperator.LESS_OR_EQUAL, value, high, location)));
    }

    private Operand membership(Expr.InList in, SourceLocation location) {
        List<Operand> value = fields(in.value());
        if (value.size() == 1
                && (in.members().size() > 1 || !value.get(0).type().equals(Type.REAL))) {
            Operand sought = value.get(0);
            List<Operand> members = listed(sought, expressions.operands(in.members()));
            if (!mixesPadding(sought, members)) {
                return translation.types.check(new InPredicate(sought, members, in.negated(), location));
            }
            // Whether blanks count depends on the type of each pair.
            translation.repeatable(sought, "a CHAR before IN");
            Predicate any = Predicates.or(Lists.map(
                    members, member -> translation.compare(ComparisonOperator.EQUAL, sought, member, location)));
            return in.negated() ? new NotPredicate(any, location) : any;
        }
        value.forEach(field -> translation.repeatable(field, "a row before IN"));
        Predicate any = RowComparison.anyOf(
                Lists.map(in.members(), member -> compare(ComparisonOperator.EQUAL, value, fields(member), location)));
        return in.negated() ? new NotPredicate(any, location) : any;
    }

    /** PostgreSQL brings the constants of a list, if there are several, to one type with what is sought. */
    private List<Operand> listed(Operand sought, List<Operand> members) {
        if (!sought.type().isText() || !(isChar(sought) || Lists.any(members, PredicateTranslator::isChar))) {
            return members;
        }
        List<Operand> constants = members.stream()
                .filter(member -> !member.contains(Kind.ATTRIBUTE))
                .toList();
        Type common = translation.coercions.commonType(Lists.concat(List.of(sought), constants));
        return constants.size() < 2 || common == null
                ? members
                : Lists.map(
                        members,
                        member -> member.contains(Kind.ATTRIBUTE) ? member : translation.coercions.to(common, member));
    }

    /** Whether trailing blanks may count against some members, and not against others. */
    private static boolean mixesPadding(Operand sought, List<Operand> members) {
        boolean hasChar = Lists.any(members, PredicateTranslator::isChar);
        if (isChar(sought) || (hasChar && Coercions.isText(sought))) {
            return Lists.any(members, member -> member.type().equals(Type.STRING) && !Coercions.isText(member));
        }
        return hasChar && sought.type().equals(Type.VARCHAR);
    }

    private static boolean isChar(Operand value) {
        return value.type().kind() == TypeKind.CHAR;
    }

    private Operand quantified(Expr.Quantified quantified, SourceLocation location) {
        List<Operand> given = fields(quantified.value());
        RelNode relation = expressions.subquery(quantified.query());
        List<Operand> row = given.size() == relation.heading().size()
                ? Lists.zip(relation.heading(), given, (column, field) -> translation.beside(column.type(), field))
                : given;
        RelNode comparable = translation.widened(translation.types.comparedTypes(row, relation, location), relation);
        return translation.types.check(
                new QuantifiedPredicate(row, quantified.operator(), quantified.quantifier(), comparable, location));
    }

    private Operand like(Expr.PatternMatch like, SourceLocation location) {
        Operand value = Coercions.withoutRelabeling(expressions.operand(like.value()));
        Operand pattern = Coercions.withoutRelabeling(expressions.operand(like.pattern()));
        String escape = like.escape() == null ? translation.semantics.likeEscape() : like.escape();
        if (pattern instanceof LiteralOperand constant
                && constant.value() instanceof String text
                && !text.contains(escape)) {
            escape = ""; // An escape that the pattern does not use would only clutter the plan.
        }
        return translation.types.check(
                new LikePredicate(value, pattern, escape, like.ignoresCase(), like.negated(), location));
    }
}
