package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.coercion.Coercions;
import com.darkcollective.relix.analysis.function.builtin.ConditionalFunctions;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.RowComparison;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ExistsPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.ast.predicate.NotPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.translate.scalar.ArraysAndRows;
import com.darkcollective.relix.sql.translate.scalar.NativeCalls;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;

/** Turns comparisons, tests and connectives into predicates. */
final class PredicateTranslator {
    private final Translation translation;
    private final ExprTranslator expressions;

    PredicateTranslator(Translation translation, ExprTranslator expressions) {
        this.translation = translation;
        this.expressions = expressions;
    }

    Operand translate(Expr expr, SourceLocation location) {
        if (expr instanceof Expr.Comparison comparison
                && comparison.left() instanceof Expr.Row row
                && row.fields().size() > 1
                && comparison.right() instanceof Expr.Scalar scalar
                && comparison.operator().isStrict()) {
            RelNode tests = tests(comparison.operator(), fields(row), expressions.subquery(scalar.query()), location);
            return translation.types.check(new ScalarSubquery(tests, Type.UNRESOLVED, location));
        }
        if (expr instanceof Expr.Comparison comparison) {
            List<List<Operand>> sides = sides(List.of(comparison.left(), comparison.right()));
            return compare(comparison.operator(), sides.get(0), sides.get(1), location);
        }
        if (expr instanceof Expr.Connective connective) {
            return connective.isAnd() ? Predicates.and(parts(connective)) : Predicates.or(parts(connective));
        }
        if (expr instanceof Expr.Not not) {
            return new NotPredicate(truthValue(not.value()), location);
        }
        if (expr instanceof Expr.IsNull test) {
            return expressions.operators.isNull(expressions.operand(test.value()), test.negated(), location);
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
        if (expr instanceof Expr.OverArray over) {
            return overArray(over, location);
        }
        if (expr instanceof Expr.Exists exists) {
            translation.existenceTests.add(exists.query().at());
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
        return expr instanceof Expr.Row row ? expressions.rows.fields(row) : List.of(expressions.operand(expr));
    }

    /** Rows are compared field by field only if all are written out. Otherwise each is one value. */
    private List<List<Operand>> sides(List<Expr> sides) {
        boolean byField =
                Lists.all(sides, Expr.Row.class::isInstance) || !translation.semantics.has(Convention.NATIVE_FORMS);
        return FixedList.map(sides, side -> byField ? fields(side) : FixedList.of(expressions.operand(side)));
    }

    /** Membership in an array that is written out is IN, which is how pg_dump writes that. */
    private Operand overArray(Expr.OverArray over, SourceLocation location) {
        Expr.Operation operation = over.operation();
        Expr array = operation.operands().get(1);
        boolean negated = over.quantifier() == Quantifier.ALL;
        boolean membership = operation.schema().isEmpty() && operation.symbol().equals(negated ? "<>" : "=");
        Expr list = array instanceof Expr.Cast cast && cast.type().words().equals("text[]") ? cast.value() : array;
        if (!translation.semantics.has(Convention.NATIVE_FORMS)) {
            if (membership
                    && list instanceof Expr.ArrayOf written
                    && !written.members().isEmpty()) {
                return membership(
                        new Expr.InList(operation.operands().get(0), written.members(), negated, over.at()), location);
            }
            throw translation.unsupported(over.quantifier() + " over anything but a subquery", over.at());
        }
        Operand value = expressions.operand(operation.operands().get(0));
        Operand any = expressions.operators.overArray(over, value, expressions.operand(array), location);
        List<Operand> members = any.operands().get(1).operands();
        boolean listed = membership
                && list instanceof Expr.ArrayOf
                && !members.isEmpty()
                && !value.type().isOpaque()
                && Lists.all(members, member -> Coercions.comparable(value.type(), member.type()) && !member.mayFail());
        return listed ? translation.types.check(new InPredicate(value, members, negated, location)) : any;
    }

    private Predicate compare(
            ComparisonOperator operator, List<Operand> left, List<Operand> right, SourceLocation location) {
        if (left.size() != right.size()) {
            throw new BindingException("cannot compare " + left.size() + " values with " + right.size(), location);
        }
        if (left.size() == 1) {
            return expressions.operators.compare(operator, left.get(0), right.get(0), location);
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
            return expressions.operators.compare(operator, left, right, location);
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
        if (between.symmetric()) {
            List<Expr> either = List.of(
                    new Expr.Between(
                            between.value(), between.low(), between.high(), between.negated(), false, between.at()),
                    new Expr.Between(
                            between.value(), between.high(), between.low(), between.negated(), false, between.at()));
            return expressions.operand(new Expr.Connective(between.negated(), either, between.at()));
        }
        List<List<Operand>> sides = sides(List.of(between.value(), between.low(), between.high()));
        List<Operand> value = sides.get(0);
        List<Operand> low = sides.get(1);
        List<Operand> high = sides.get(2);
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
        if (in.value() instanceof Expr.Row) {
            List<List<Operand>> rows = sides(Lists.concat(List.of(in.value()), in.members()));
            rows.get(0).forEach(field -> translation.repeatable(field, "a row before IN"));
            Predicate any = RowComparison.anyOf(Lists.map(
                    rows.subList(1, rows.size()),
                    row -> compare(ComparisonOperator.EQUAL, rows.get(0), row, location)));
            return in.negated() ? new NotPredicate(any, location) : any;
        }
        Operand sought = expressions.operand(in.value());
        List<Operand> members = listed(sought, expressions.operands(in.members()));
        Supplier<Operand> byPairs = () -> {
            if (members.size() > 1) {
                translation.repeatable(sought, "IN of values that are compared pair by pair");
            }
            Predicate any = Predicates.or(Lists.map(
                    members,
                    member -> expressions.operators.compare(ComparisonOperator.EQUAL, sought, member, location)));
            return in.negated() ? new NotPredicate(any, location) : any;
        };
        // Whether blanks count, and which operator compares an engine's own types, depends on each pair.
        boolean pairwise = mixesPadding(sought, members)
                || (members.size() == 1 && sought.type().equals(Type.REAL))
                || Lists.any(
                        members,
                        member -> (sought.type().isOpaque() || member.type().isOpaque())
                                && !expressions.operators.comparesPlainly(ComparisonOperator.EQUAL, sought, member));
        return pairwise
                ? byPairs.get()
                : NativeCalls.either(
                        () -> translation.types.check(new InPredicate(sought, members, in.negated(), location)),
                        byPairs);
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
        return NativeCalls.either(() -> overRows(quantified, given, relation, location), () -> {
            if (given.size() > 1 && given.size() == relation.heading().size()) {
                RelNode tests = tests(quantified.operator(), given, relation, location);
                return new QuantifiedPredicate(
                        List.of(LiteralOperand.of(true, location)),
                        ComparisonOperator.EQUAL,
                        quantified.quantifier(),
                        tests,
                        location);
            }
            if (given.size() != 1
                    || relation.heading().size() != 1
                    || !translation.semantics.has(Convention.NATIVE_FORMS)) {
                return null;
            }
            Expr.Operation operation =
                    new Expr.Operation("", Expr.Comparison.symbol(quantified.operator()), List.of(), quantified.at());
            return expressions.operators.overArray(
                    new Expr.OverArray(operation, quantified.quantifier(), quantified.at()),
                    given.get(0),
                    new ArraysAndRows(translation, "an array", quantified.at()).array(relation),
                    location);
        });
    }

    /** For each row of a relation, whether a row that is written out compares so with it. */
    private RelNode tests(ComparisonOperator operator, List<Operand> row, RelNode relation, SourceLocation location) {
        String place = "a row that is compared with a subquery";
        row.forEach(field -> AggregatePlacement.perRow(translation.repeatable(field, place), place));
        Predicate test = compare(
                operator,
                row,
                Lists.map(relation.heading(), column -> new AttributeOperand(column, location)),
                location);
        return new ProjectionNode(
                List.of(test),
                List.of(translation.columns.create(null, Name.of("holds"), Type.BOOLEAN)),
                relation,
                location);
    }

    private Operand overRows(
            Expr.Quantified quantified, List<Operand> given, RelNode relation, SourceLocation location) {
        List<Operand> row = given.size() == relation.heading().size()
                ? Lists.zip(relation.heading(), given, (column, field) -> translation.beside(column.type(), field))
                : given;
        RelNode comparable = translation.widened(translation.types.comparedTypes(row, relation, location), relation);
        return translation.types.check(
                new QuantifiedPredicate(row, quantified.operator(), quantified.quantifier(), comparable, location));
    }

    private Operand like(Expr.PatternMatch like, SourceLocation location) {
        Operand value = expressions.operand(like.value());
        Operand pattern = expressions.operand(like.pattern());
        return NativeCalls.either(
                () -> like(like, Coercions.withoutRelabeling(value), Coercions.withoutRelabeling(pattern), location),
                () -> {
                    NativeCalls natives = new NativeCalls(translation);
                    Operand escaped = like.escape() == null
                            ? pattern
                            : natives.function(
                                    "like_escape",
                                    List.of(pattern, LiteralOperand.of(like.escape(), location)),
                                    location);
                    String symbol = Expr.PatternMatch.symbol(like.ignoresCase(), like.negated());
                    return escaped == null ? null : natives.operator("", symbol, List.of(value, escaped), location);
                });
    }

    private Operand like(Expr.PatternMatch like, Operand value, Operand pattern, SourceLocation location) {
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
