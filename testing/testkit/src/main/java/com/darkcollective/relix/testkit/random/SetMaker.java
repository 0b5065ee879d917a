package com.darkcollective.relix.testkit.random;

import static com.darkcollective.relix.ast.source.SourceLocation.NONE;
import static com.darkcollective.relix.testkit.random.Build.cast;
import static com.darkcollective.relix.testkit.random.Build.compute;
import static com.darkcollective.relix.testkit.random.Build.constant;
import static com.darkcollective.relix.testkit.random.Build.equal;
import static com.darkcollective.relix.testkit.random.Dice.weight;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.MaterializationMode;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.relation.OuterUnionNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Makes set operations and recursions. */
final class SetMaker {
    private final Generator make;
    private final Dice dice;

    SetMaker(Generator make, Dice dice) {
        this.make = make;
        this.dice = dice;
    }

    Draft any(int size, Sight sight) {
        Kind kind = dice.oneOf(
                Kind.UNION,
                Kind.UNION,
                Kind.UNION_ALL,
                Kind.UNION_ALL,
                Kind.UNION_ALL,
                Kind.INTERSECTION,
                Kind.INTERSECTION,
                Kind.DIFFERENCE,
                Kind.DIFFERENCE,
                Kind.SYMMETRIC_DIFFERENCE,
                Kind.INTERSECTION_ALL,
                Kind.DIFFERENCE_ALL);
        Draft operation = dice.choose(
                weight(7, () -> positional(kind, size, sight)),
                weight(5, () -> overOneInput(kind, size, sight)),
                weight(1, () -> outerUnion(size, sight)));
        return dice.chance(35) ? make.relations.filter(operation, sight) : operation;
    }

    /** The branches agree in their domains, and often not in their names or types. */
    Draft positional(Kind kind, int size, Sight sight) {
        Draft left = make.relations.relation(size - size / 2, sight);
        List<Domain> domains = dice.repeat(1, 3, () -> make.values.domain(sight.over(left.fields())));
        // Integers may stand for exact numbers on the right, which the binder then widens.
        List<Domain> narrower =
                Lists.map(domains, domain -> domain.isNumeric() && dice.chance(25) ? Domain.INTEGER : domain);
        return combine(
                kind,
                make.relations.shaped(left, domains, sight),
                make.relations.shaped(make.relations.relation(size / 2, sight), narrower, sight));
    }

    /** Two filters of equivalent inputs, perhaps under one π. */
    private Draft overOneInput(Kind kind, int size, Sight sight) {
        List<Draft> branches = Lists.map(
                dice.twice(() -> make.relations.relation(size / 2, sight)),
                input -> dice.chance(90) ? make.relations.filter(input, sight) : input);
        if (dice.chance(25)) {
            List<Integer> kept = dice.some(
                    IntStream.range(0, branches.get(0).fields().size()).boxed().toList(), 1, 2);
            branches = Lists.map(branches, branch -> branch.keeping(Lists.map(kept, branch.fields()::get)));
        }
        return combine(kind, branches.get(0), branches.get(1));
    }

    private Draft combine(Kind kind, Draft left, Draft right) {
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < left.fields().size(); i++) {
            Field model = left.fields().get(i);
            fields.add(make.fresh(
                    model.column().name(),
                    kind == Kind.UNION_ALL
                            && model.firm()
                            && right.fields().get(i).firm()));
        }
        return new Draft(SetOperationNode.of(kind, left.node(), right.node(), Field.columns(fields), NONE), fields);
    }

    private Draft outerUnion(int size, Sight sight) {
        Draft left = make.relations.relation(size - size / 2, sight).withUniqueNames();
        Draft right = make.relations.relation(size / 2, sight).withUniqueNames();
        List<Field> fields = make.renew(Lists.concat(
                left.fields(),
                right.fields().stream().filter(field -> !left.hasNameOf(field)).toList()));
        return new Draft(new OuterUnionNode(left.node(), right.node(), Field.columns(fields), NONE), fields).loosened();
    }

    /** A recursion that ends: its first column counts up to a bound, or, in a set, follows the edges of a table. */
    Draft recursion(int size, Sight sight) {
        Name name = Name.of("Loop");
        Draft start = make.relations.relation(size / 2, sight);
        Operand first = make.values.column(Domain.INTEGER, sight.over(start.fields()));
        Draft seed = advance(start, cast(first, Type.BIGINT), dice.some(start.fields(), 0, 2));
        Draft last = make.catalog.use(new Sight.Named(name, seed.fields())).loosened();
        boolean isSet = dice.chance(50);
        Draft step = isSet && dice.chance(50) ? follow(last) : countUp(last);
        List<Field> fields = make.renew(seed.fields());
        return new Draft(
                        new RecursionNode(
                                name,
                                seed.node(),
                                step.node(),
                                isSet ? MaterializationMode.SET : MaterializationMode.BAG,
                                Field.columns(fields),
                                NONE),
                        fields)
                .loosened();
    }

    private Draft countUp(Draft last) {
        Operand counter = last.fields().get(0).read();
        Draft unfinished =
                last.where(new InPredicate(counter, List.of(constant(0), constant(1), constant(2)), false, NONE));
        return advance(unfinished, compute(counter, ArithmeticOperator.ADD, constant(1)), carried(last));
    }

    private Draft follow(Draft last) {
        Draft edges = make.catalog.leaf(Sight.NOTHING);
        Supplier<Operand> end = () -> make.values.column(Domain.INTEGER, Sight.NOTHING.over(edges.fields()));
        RelNode join =
                new ThetaJoinNode(last.node(), equal(last.fields().get(0).read(), end.get()), edges.node(), NONE);
        return advance(last.under(join), end.get(), carried(last));
    }

    private static List<Field> carried(Draft last) {
        return last.fields().subList(1, last.fields().size());
    }

    private Draft advance(Draft input, Operand first, List<Field> carried) {
        List<Field> fields = Lists.concat(List.of(make.fresh(Domain.INTEGER)), carried);
        return new Draft(
                new ProjectionNode(
                        Lists.concat(List.of(first), Field.reads(carried)), Field.columns(fields), input.node(), NONE),
                fields);
    }
}
