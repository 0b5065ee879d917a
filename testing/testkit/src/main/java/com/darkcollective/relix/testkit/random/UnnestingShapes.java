package com.darkcollective.relix.testkit.random;

import static com.darkcollective.relix.ast.source.SourceLocation.NONE;
import static com.darkcollective.relix.testkit.random.Build.compare;
import static com.darkcollective.relix.testkit.random.Build.constant;
import static com.darkcollective.relix.testkit.random.Build.equal;
import static com.darkcollective.relix.testkit.random.Dice.weight;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ExistsPredicate;
import com.darkcollective.relix.ast.predicate.NotPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.predicate.Truth;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import java.util.List;

/** Subqueries and laterals that cannot fail, and read the outer row beneath operators that no filter is lifted through. */
final class UnnestingShapes {
    private final Generator make;
    private final Dice dice;

    private UnnestingShapes(Generator make) {
        this.make = make;
        this.dice = make.dice;
    }

    static Draft any(Generator make, int size, Sight sight) {
        Draft outer = make.relations
                .relation(make.dice.between(0, Math.min(size, 1)), sight)
                .loosened();
        return make.subqueries.fitsIn(sight) ? new UnnestingShapes(make).holder(outer, sight) : outer;
    }

    private Draft holder(Draft outer, Sight sight) {
        Sight own = sight.over(outer.fields());
        Sight inside = own.inside();
        Draft body = body(dice.between(1, 2), inside).loosened();
        if (dice.chance(40)) {
            return new Draft(
                    new LateralJoinNode(outer.node(), body.node(), dice.chance(40), NONE),
                    Lists.concat(outer.fields(), body.fields()));
        }
        Predicate test = dice.chance(40)
                ? new ExistsPredicate(body.node(), NONE)
                : new QuantifiedPredicate(
                        List.of(integerOf(outer.fields())),
                        dice.oneOf(ComparisonOperator.EQUAL, ComparisonOperator.NOT_EQUAL, ComparisonOperator.LESS),
                        dice.oneOf(Quantifier.values()),
                        integers(body).node(),
                        NONE);
        return outer.where(dice.choose(
                weight(3, () -> test),
                weight(1, () -> new NotPredicate(test, NONE)),
                weight(1, () -> new TruthPredicate(test, dice.oneOf(Truth.values()), dice.chance(50), NONE)),
                weight(1, () -> Predicates.or(List.of(equal(integerOf(outer.fields()), constant(1)), test)))));
    }

    private Draft body(int depth, Sight inside) {
        if (depth == 0) {
            Draft rows = make.catalog.scan(dice.pick(make.catalog.tables())).loosened();
            return dice.chance(85) ? rows.where(link(rows.fields(), inside.outer())) : rows;
        }
        Draft input = body(depth - 1, inside);
        return dice.choose(
                weight(2, () -> make.summaries.group(input, inside)),
                weight(1, () -> make.summaries.total(Domain.INTEGER, input, inside)),
                weight(1, () -> make.summaries.window(input, inside)),
                weight(1, () -> make.relations.distinct(integers(input))),
                weight(
                        2,
                        () -> make.relations.limit(
                                constant(dice.oneOf(0, 0, 1)),
                                constant(dice.between(1, 2)),
                                make.relations.totallyOrdered(input))),
                weight(2, () -> combined(integers(input), integers(body(0, inside)))),
                weight(2, () -> joined(input, body(0, inside))),
                weight(make.subqueries.fitsIn(inside) ? 1 : 0, () -> holder(input.loosened(), inside)));
    }

    private Draft combined(Draft left, Draft right) {
        Kind kind = dice.oneOf(Kind.UNION, Kind.UNION_ALL, Kind.INTERSECTION_ALL, Kind.DIFFERENCE, Kind.DIFFERENCE_ALL);
        List<Field> fields =
                Lists.map(left.fields(), field -> make.fresh(field.column().name(), false));
        return new Draft(SetOperationNode.of(kind, left.node(), right.node(), Field.columns(fields), NONE), fields);
    }

    private Draft joined(Draft left, Draft right) {
        Kind kind = dice.oneOf(Kind.LEFT_OUTER_JOIN, Kind.RIGHT_OUTER_JOIN, Kind.FULL_OUTER_JOIN, Kind.ANTI_JOIN);
        return new Draft(
                        ConditionalJoinNode.of(
                                kind, left.node(), link(left.fields(), right.fields()), right.node(), NONE),
                        kind == Kind.ANTI_JOIN ? left.fields() : Lists.concat(left.fields(), right.fields()))
                .loosened();
    }

    private Predicate link(List<Field> some, List<Field> others) {
        return compare(
                integerOf(some),
                dice.chance(60) ? ComparisonOperator.EQUAL : make.conditions.operator(),
                integerOf(others));
    }

    private Draft integers(Draft input) {
        Field field = make.fresh(Domain.INTEGER);
        return new Draft(
                new ProjectionNode(List.of(integerOf(input.fields())), List.of(field.column()), input.node(), NONE),
                List.of(field));
    }

    private Operand integerOf(List<Field> fields) {
        return make.values.column(Domain.INTEGER, Sight.NOTHING.over(fields));
    }
}
