package com.darkcollective.relix.testkit.random;

import static com.darkcollective.relix.ast.source.SourceLocation.NONE;
import static com.darkcollective.relix.testkit.random.Build.call;
import static com.darkcollective.relix.testkit.random.Build.cast;
import static com.darkcollective.relix.testkit.random.Build.compare;
import static com.darkcollective.relix.testkit.random.Build.compute;
import static com.darkcollective.relix.testkit.random.Build.constant;
import static com.darkcollective.relix.testkit.random.Build.equal;
import static com.darkcollective.relix.testkit.random.Dice.weight;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.predicate.AndPredicate;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.ast.predicate.NotPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.predicate.OrPredicate;
import com.darkcollective.relix.ast.predicate.Truth;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Makes predicates. */
final class ConditionMaker {
    private final Generator make;
    private final Dice dice;

    ConditionMaker(Generator make, Dice dice) {
        this.make = make;
        this.dice = dice;
    }

    /** The conjuncts of a filter, in an order that may matter. */
    List<Predicate> conjuncts(Sight sight) {
        List<Predicate> conjuncts = new ArrayList<>();
        for (int count = dice.oneOf(1, 1, 1, 2, 2, 3); count > 0; count--) {
            conjuncts.addAll(dice.choose(
                    weight(30, () -> List.of(condition(sight, dice.oneOf(0, 0, 1, 1, 2)))),
                    weight(2, () -> bounds(sight)),
                    weight(2, () -> guarded(sight)),
                    weight(1, () -> dice.twice(() -> condition(sight, 1))),
                    weight(1, () -> List.of(factorable(sight))),
                    weight(make.subqueries.fitsIn(sight) ? 4 : 0, () -> List.of(make.subqueries.condition(sight)))));
        }
        return conjuncts;
    }

    Predicate condition(Sight sight, int depth) {
        if (depth <= 0 || dice.chance(40)) {
            return test(sight, depth);
        }
        Supplier<Predicate> part = () -> condition(sight, depth - 1);
        return dice.choose(
                weight(3, () -> new AndPredicate(dice.repeat(2, 3, part), NONE)),
                weight(8, () -> new OrPredicate(dice.repeat(2, 3, part), NONE)),
                weight(4, () -> new NotPredicate(part.get(), NONE)),
                weight(
                        1,
                        () -> new NotPredicate(
                                new AndPredicate(dice.chance(50) ? bounds(sight) : guarded(sight), NONE), NONE)),
                weight(2, () -> new TruthPredicate(part.get(), dice.oneOf(Truth.values()), dice.chance(50), NONE)),
                weight(make.subqueries.fitsIn(sight) ? 1 : 0, () -> make.subqueries.condition(sight)));
    }

    private Predicate test(Sight sight, int depth) {
        ValueMaker values = make.values;
        Domain domain = values.domain(sight);
        Domain other = domain.isNumeric() && dice.chance(12)
                ? dice.oneOf(Domain.INTEGER, Domain.EXACT, Domain.DOUBLE)
                : domain;
        Supplier<Operand> value = () -> values.value(domain, sight, depth);
        return dice.choose(
                weight(14, () -> equal(values.column(domain, sight), values.literal(other))),
                weight(24, () -> compare(value.get(), operator(), values.literal(other))),
                weight(3, () -> compare(values.literal(other), operator(), value.get())),
                weight(6, () -> equal(values.column(domain, sight), values.column(other, sight))),
                weight(10, () -> compare(value.get(), operator(), values.value(other, sight, depth))),
                weight(12, () -> new NullPredicate(value.get(), dice.chance(60), NONE)),
                weight(
                        7,
                        () -> new InPredicate(
                                value.get(), dice.repeat(0, 4, () -> values.literal(other)), dice.chance(40), NONE)),
                weight(
                        2,
                        () -> new InPredicate(
                                values.literal(domain),
                                List.of(value.get(), values.literal(domain)),
                                dice.chance(40),
                                NONE)),
                weight(domain == Domain.STRING ? 20 : 0, () -> like(value.get(), sight)),
                weight(domain == Domain.BOOLEAN ? 40 : 0, () -> Predicates.of(value.get())),
                weight(
                        domain == Domain.EXACT ? 8 : 0,
                        () -> compare(values.spelling(sight), operator(), constant("1.0"))),
                weight(3, () -> quotient(values.column(Domain.INTEGER, sight))),
                weight(
                        2,
                        () -> compare(
                                values.literal(domain),
                                operator(),
                                dice.chance(20) ? constant(null) : values.literal(domain))),
                weight(2, () -> Predicates.of(values.literal(Domain.BOOLEAN))),
                weight(make.isVolatile ? 8 : 0, () -> compare(call("Rand"), ComparisonOperator.LESS, constant(0.5))));
    }

    ComparisonOperator operator() {
        return dice.oneOf(ComparisonOperator.values());
    }

    private Predicate like(Operand text, Sight sight) {
        Operand pattern = dice.chance(80)
                ? constant(dice.oneOf("a%", "%", "_", "%b", "a", "a!%"))
                : make.values.column(Domain.STRING, sight);
        return new LikePredicate(text, pattern, dice.oneOf("", "", "!", "b"), dice.chance(20), dice.chance(30), NONE);
    }

    /** Two bounds on one column: a range, a contradiction, or one that implies the other. */
    private List<Predicate> bounds(Sight sight) {
        Domain domain = make.values.domain(sight);
        Operand column = make.values.column(domain, sight);
        return dice.repeat(2, 2, () -> compare(column, operator(), make.values.literal(domain)));
    }

    /** A guard, and then what would fail without it. */
    private List<Predicate> guarded(Sight sight) {
        if (dice.chance(25)) {
            Operand text = make.values.column(Domain.STRING, sight);
            return List.of(
                    new InPredicate(text, List.of(constant("0"), constant("1"), constant("2")), false, NONE),
                    compare(cast(text, Type.INTEGER), operator(), constant(1)));
        }
        Operand divisor = make.values.column(Domain.INTEGER, sight);
        return List.of(
                compare(divisor, dice.oneOf(ComparisonOperator.NOT_EQUAL, ComparisonOperator.GREATER), constant(0)),
                quotient(divisor));
    }

    private Predicate quotient(Operand divisor) {
        return compare(compute(constant(6), ArithmeticOperator.DIVIDE, divisor), operator(), constant(3));
    }

    /** A disjunction of conjunctions, which have one conjunct in common or bound the same two columns. */
    private Predicate factorable(Sight sight) {
        if (dice.chance(50)) {
            return Predicates.or(Lists.map(
                    dice.twice(() -> test(sight, 0)),
                    common -> Predicates.and(dice.some(List.of(common, test(sight, 0)), 2, 2))));
        }
        List<Operand> columns = dice.repeat(2, 2, () -> make.values.column(Domain.INTEGER, sight));
        return Predicates.or(dice.repeat(
                2,
                3,
                () -> Predicates.and(Lists.map(
                        columns, column -> compare(column, operator(), make.values.literal(Domain.INTEGER))))));
    }

    /** A comparison, nearly always an equality, of a column of each side. */
    Predicate link(List<Field> left, List<Field> right) {
        Domain domain = dice.chance(70) || left.isEmpty()
                ? Domain.INTEGER
                : dice.pick(left).domain();
        Domain other = domain.isNumeric() && dice.chance(10)
                ? dice.oneOf(Domain.INTEGER, Domain.EXACT, Domain.DOUBLE)
                : domain;
        List<Operand> sides = dice.some(
                List.of(
                        make.values.column(domain, Sight.NOTHING.over(left)),
                        make.values.column(other, Sight.NOTHING.over(right))),
                2,
                2);
        return compare(sides.get(0), dice.chance(85) ? ComparisonOperator.EQUAL : operator(), sides.get(1));
    }
}
