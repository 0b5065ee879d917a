package com.darkcollective.relix.testkit.random;

import static com.darkcollective.relix.ast.source.SourceLocation.NONE;
import static com.darkcollective.relix.testkit.random.Build.compare;
import static com.darkcollective.relix.testkit.random.Build.constant;
import static com.darkcollective.relix.testkit.random.Dice.weight;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ExistsPredicate;
import com.darkcollective.relix.ast.predicate.NotPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import java.util.Arrays;
import java.util.List;

/** Makes subqueries, most of them correlated. */
final class SubqueryMaker {
    private final Generator make;
    private final Dice dice;

    SubqueryMaker(Generator make, Dice dice) {
        this.make = make;
        this.dice = dice;
    }

    /** Each level of nesting multiplies the work of evaluating. */
    boolean fitsIn(Sight sight) {
        return sight.nesting() < 2;
    }

    /** Most often, a relation filtered by a column from outside. */
    Draft correlated(Draft relation, Sight inside) {
        return dice.chance(75) ? relation.where(make.conditions.link(relation.fields(), inside.outer())) : relation;
    }

    Draft body(Sight inside) {
        return correlated(
                make.relations.relation(inside.nesting() > 1 ? 0 : dice.oneOf(0, 0, 1, 1, 2), inside), inside);
    }

    Predicate condition(Sight sight) {
        Domain domain = make.values.domain(sight);
        Predicate condition = dice.choose(
                weight(8, () -> new ExistsPredicate(body(sight.inside()).node(), NONE)),
                weight(4, () -> quantified(sight, 2, ComparisonOperator.EQUAL, Quantifier.ANY)),
                weight(3, () -> quantified(sight, 2, ComparisonOperator.NOT_EQUAL, Quantifier.ALL)),
                weight(
                        2,
                        () -> quantified(
                                sight,
                                1,
                                dice.pick(Arrays.stream(ComparisonOperator.values())
                                        .filter(ComparisonOperator::isStrict)
                                        .toList()),
                                dice.oneOf(Quantifier.values()))),
                weight(
                        6,
                        () -> compare(
                                make.values.value(domain, sight, 0),
                                make.conditions.operator(),
                                scalar(domain, sight))));
        return dice.chance(35) ? new NotPredicate(condition, NONE) : condition;
    }

    private Predicate quantified(Sight sight, int widest, ComparisonOperator operator, Quantifier quantifier) {
        List<Domain> domains = dice.repeat(1, dice.oneOf(1, widest), () -> make.values.domain(sight));
        Sight inside = sight.inside();
        RelNode relation = make.relations.shaped(body(inside), domains, inside).node();
        return new QuantifiedPredicate(
                Lists.map(domains, domain -> make.values.value(domain, sight, 0)),
                operator,
                quantifier,
                relation,
                NONE);
    }

    /** An aggregate, perhaps under a HAVING or an expression; a first row; or a relation that may have two rows. */
    Operand scalar(Domain domain, Sight sight) {
        Sight inside = sight.inside();
        Draft body = body(inside);
        Draft result = dice.choose(
                weight(8, () -> make.summaries.total(domain, body, inside)),
                weight(2, () -> make.relations.filter(make.summaries.total(domain, body, inside), inside)),
                weight(2, () -> computed(domain, make.summaries.total(domain, body, inside), inside)),
                weight(
                        1,
                        () -> make.relations.limit(
                                constant(0),
                                constant(1),
                                make.relations.totallyOrdered(computed(domain, body, inside)))),
                weight(1, () -> computed(domain, body, inside)));
        return new ScalarSubquery(result.node(), Type.UNRESOLVED, NONE);
    }

    private Draft computed(Domain domain, Draft input, Sight inside) {
        Field field = make.fresh(domain);
        Operand value = make.values.value(domain, inside.over(input.fields()), 1);
        return new Draft(
                new ProjectionNode(List.of(value), List.of(field.column()), input.node(), NONE), List.of(field));
    }
}
