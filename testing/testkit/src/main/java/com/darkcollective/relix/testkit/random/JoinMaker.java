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
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.DivisionNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.NameJoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes joins, alone and under the filters that change them. */
final class JoinMaker {
    private final Generator make;
    private final Dice dice;

    JoinMaker(Generator make, Dice dice) {
        this.make = make;
        this.dice = dice;
    }

    Draft any(int size, Sight sight) {
        int leftSize = dice.between(0, size);
        Draft left = make.relations.relation(leftSize, sight);
        Supplier<Draft> right = () -> make.relations.relation((size - leftSize) / 2, sight);
        Draft join = dice.choose(
                weight(10, () -> conditional(Kind.THETA_JOIN, left, right.get(), sight)),
                weight(10, () -> conditional(outerKind(), left, right.get(), sight)),
                weight(5, () -> conditional(dice.oneOf(Kind.SEMI_JOIN, Kind.ANTI_JOIN), left, right.get(), sight)),
                weight(3, () -> bound(left, right.get(), sight)),
                weight(sight.nesting() == 0 ? 3 : 0, () -> chain(left, sight)),
                weight(2, () -> unmatched(left, right.get(), sight)),
                weight(1, () -> lookup(left, sight)),
                weight(4, () -> product(left, right.get())),
                weight(sight.nesting() == 0 ? 1 : 0, () -> detour(left, sight)),
                weight(make.subqueries.fitsIn(sight) ? 6 : 0, () -> lateral(left, sight)),
                weight(
                        4,
                        () -> byName(
                                dice.oneOf(Kind.NATURAL_JOIN, Kind.NATURAL_JOIN, Kind.COMPOSITION), left, right.get())),
                weight(1, () -> division(left, right.get(), sight)));
        return dice.chance(35) ? make.relations.filter(join, sight) : join;
    }

    private Kind outerKind() {
        return dice.oneOf(Kind.LEFT_OUTER_JOIN, Kind.LEFT_OUTER_JOIN, Kind.RIGHT_OUTER_JOIN, Kind.FULL_OUTER_JOIN);
    }

    private Draft conditional(Kind kind, Draft left, Draft right, Sight sight) {
        List<Predicate> parts = dice.repeat(
                dice.chance(90) ? 1 : 0,
                dice.oneOf(1, 1, 1, 2),
                () -> make.conditions.link(left.fields(), right.fields()));
        if (dice.chance(30)) {
            List<Field> read = dice.oneOf(left.fields(), right.fields(), Lists.concat(left.fields(), right.fields()));
            parts.addAll(dice.between(0, parts.size()), make.conditions.conjuncts(sight.over(read)));
        }
        return join(kind, left, Predicates.and(parts), right);
    }

    private static Draft join(Kind kind, Draft left, Predicate condition, Draft right) {
        RelNode join = ConditionalJoinNode.of(kind, left.node(), condition, right.node(), NONE);
        return kind == Kind.SEMI_JOIN || kind == Kind.ANTI_JOIN ? left.under(join) : both(join, left, right);
    }

    private static Draft both(RelNode join, Draft left, Draft right) {
        return new Draft(join, Lists.concat(left.fields(), right.fields()));
    }

    /** An equi-join with a constant, a range or a list on its key, in an input, in the condition or above. */
    private Draft bound(Draft left, Draft right, Sight sight) {
        Domain domain = dice.chance(70) ? Domain.INTEGER : make.values.domain(sight.over(left.fields()));
        Operand key = make.values.column(domain, sight.over(left.fields()));
        Predicate link = equal(key, make.values.column(domain, sight.over(right.fields())));
        Predicate bound = dice.choose(
                weight(3, () -> equal(key, make.values.literal(domain))),
                weight(2, () -> compare(key, make.conditions.operator(), make.values.literal(domain))),
                weight(
                        1,
                        () -> new InPredicate(key, dice.repeat(1, 3, () -> make.values.literal(domain)), false, NONE)));
        Kind kind = dice.chance(65)
                ? Kind.THETA_JOIN
                : dice.oneOf(outerKind(), outerKind(), Kind.SEMI_JOIN, Kind.ANTI_JOIN);
        return dice.choose(
                weight(1, () -> join(kind, left.where(bound), link, right)),
                weight(1, () -> join(kind, left, Predicates.and(List.of(link, bound)), right)),
                weight(2, () -> join(kind, left, link, right).where(bound)));
    }

    /** Outer joins in a row, then a filter or an inner join that may or may not reject the padding of the last. */
    private Draft chain(Draft first, Sight sight) {
        Draft chain = first;
        Draft last = first;
        for (int count = dice.between(2, 3); count > 0; count--) {
            Draft next = make.catalog.leaf(sight);
            Kind kind = count == 1 && dice.chance(30) ? Kind.THETA_JOIN : outerKind();
            chain = join(kind, chain, make.conditions.link(last.fields(), next.fields()), next);
            last = next;
        }
        return chain.where(make.conditions.condition(sight.over(last.fields()), 1));
    }

    /** A ⟕ under IS NULL of a right column, which is often the one that it joins on. */
    private Draft unmatched(Draft left, Draft right, Sight sight) {
        Supplier<Operand> rightColumn = () -> make.values.column(Domain.INTEGER, sight.over(right.fields()));
        Operand key = rightColumn.get();
        return join(
                        Kind.LEFT_OUTER_JOIN,
                        left,
                        equal(make.values.column(Domain.INTEGER, sight.over(left.fields())), key),
                        right)
                .where(new NullPredicate(dice.chance(60) ? key : rightColumn.get(), false, NONE));
    }

    /** A ⟕ on the first column of a leaf, which is often its key, of which nothing is read. */
    private Draft lookup(Draft left, Sight sight) {
        Draft right = make.catalog.leaf(sight);
        return join(
                        Kind.LEFT_OUTER_JOIN,
                        left,
                        make.conditions.link(
                                left.fields(), right.fields().stream().limit(1).toList()),
                        right)
                .keeping(left.fields());
    }

    private Draft product(Draft left, Draft right) {
        Draft product = both(new ProductNode(left.node(), right.node(), NONE), left, right);
        return dice.chance(65) ? product.where(make.conditions.link(left.fields(), right.fields())) : product;
    }

    /** A × of two inputs that only a third connects. */
    private Draft detour(Draft first, Sight sight) {
        Draft second = make.catalog.leaf(sight);
        Draft third = make.catalog.leaf(sight);
        Predicate links = Predicates.and(
                Lists.map(List.of(first, second), each -> make.conditions.link(each.fields(), third.fields())));
        return join(
                Kind.THETA_JOIN, both(new ProductNode(first.node(), second.node(), NONE), first, second), links, third);
    }

    private Draft lateral(Draft left, Sight sight) {
        Sight inside = sight.over(left.fields()).inside();
        Draft right = dice.choose(
                weight(4, () -> make.catalog.functionCall(inside)),
                weight(3, () -> make.subqueries.body(inside)),
                weight(1, () -> make.relations.project(make.subqueries.body(inside), inside)),
                weight(1, () -> make.summaries.group(make.subqueries.body(inside), inside)),
                weight(
                        1,
                        () -> make.relations.limit(
                                constant(0),
                                constant(1),
                                make.relations.totallyOrdered(make.subqueries.body(inside)))));
        return both(new LateralJoinNode(left.node(), right.node(), dice.chance(25), NONE), left, right);
    }

    private Draft byName(Kind kind, Draft anyLeft, Draft anyRight) {
        Draft left = anyLeft.withUniqueNames();
        Draft right =
                (dice.chance(60) ? anyRight.keeping(dice.some(anyRight.fields(), 2, 3)) : anyRight).withUniqueNames();
        List<Field> fields = Stream.concat(
                        left.fields().stream().filter(field -> kind == Kind.NATURAL_JOIN || !right.hasNameOf(field)),
                        right.fields().stream().filter(field -> !left.hasNameOf(field)))
                .toList();
        return new Draft(NameJoinNode.of(kind, left.node(), right.node(), null, NONE), fields);
    }

    private Draft division(Draft anyLeft, Draft anyRight, Sight sight) {
        Draft left = anyLeft.keeping(dice.some(anyLeft.fields(), 2, 3)).withUniqueNames();
        List<Field> shared = dice.some(left.fields(), 1, 1);
        List<Operand> values =
                Lists.map(shared, field -> make.values.column(field.domain(), sight.over(anyRight.fields())));
        RelNode divisor = new ProjectionNode(values, Field.columns(make.renew(shared)), anyRight.node(), NONE);
        List<Field> fields =
                left.fields().stream().filter(field -> !shared.contains(field)).toList();
        return new Draft(new DivisionNode(left.node(), divisor, null, NONE), fields).loosened();
    }
}
