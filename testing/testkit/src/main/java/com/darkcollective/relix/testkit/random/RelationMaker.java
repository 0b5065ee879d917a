package com.darkcollective.relix.testkit.random;

import static com.darkcollective.relix.ast.source.SourceLocation.NONE;
import static com.darkcollective.relix.testkit.random.Build.aggregate;
import static com.darkcollective.relix.testkit.random.Build.constant;
import static com.darkcollective.relix.testkit.random.Dice.weight;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.SampleNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.WithNode;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** Chooses the operators of a relation, and makes the simple unary ones. A size is how many choices are left. */
final class RelationMaker {
    private final Generator make;
    private final Dice dice;

    RelationMaker(Generator make, Dice dice) {
        this.make = make;
        this.dice = dice;
    }

    Draft query(int size) {
        Draft query = relation(dice.between(1, size), Sight.NOTHING);
        query = dice.chance(40) ? filter(query, Sight.NOTHING) : query;
        query = dice.chance(15) ? sort(query, Sight.NOTHING) : query;
        return dice.chance(35) ? project(query, Sight.NOTHING) : query;
    }

    Draft relation(int size, Sight sight) {
        return size <= 0 ? make.catalog.leaf(sight) : make.probe.lively(sight, () -> operator(size, sight));
    }

    private Draft operator(int size, Sight sight) {
        Supplier<Draft> input = () -> relation(size - 1, sight);
        return dice.choose(
                weight(20, () -> filter(input.get(), sight)),
                weight(10, () -> project(input.get(), sight)),
                weight(4, () -> rename(input.get())),
                weight(5, () -> distinct(input.get())),
                weight(2, () -> sort(input.get(), sight)),
                weight(3, () -> top(input.get(), sight)),
                weight(1, () -> countedLimit(size, sight)),
                weight(1, () -> sample(input.get())),
                weight(1, () -> barrier(input.get())),
                weight(7, () -> make.summaries.group(input.get(), sight)),
                weight(3, () -> make.summaries.window(input.get(), sight)),
                weight(28, () -> make.joins.any(size - 1, sight)),
                weight(12, () -> make.sets.any(size - 1, sight)),
                weight(25, () -> Shapes.any(make, size - 1, sight)),
                weight(2, () -> with(size - 1, sight)),
                weight(1, () -> make.sets.recursion(size - 1, sight)));
    }

    /** One σ, or a stack of them. */
    Draft filter(Draft input, Sight sight) {
        return make.probe.lively(sight, () -> anyFilter(input, sight));
    }

    private Draft anyFilter(Draft input, Sight sight) {
        List<Predicate> conjuncts = make.conditions.conjuncts(sight.over(input.fields()));
        if (dice.chance(65)) {
            return input.where(Predicates.and(conjuncts));
        }
        Draft filtered = input;
        for (Predicate conjunct : conjuncts) {
            filtered = filtered.where(conjunct);
        }
        return filtered;
    }

    Draft project(Draft input, Sight sight) {
        if (dice.chance(40)) {
            return input.keeping(dice.chance(15) ? input.fields() : dice.some(input.fields(), 1, 4));
        }
        Sight here = sight.over(input.fields());
        List<Field> fields = dice.some(input.fields(), 0, 3);
        List<Operand> values = Field.reads(fields);
        for (Domain domain :
                dice.repeat(1, 2, () -> dice.chance(80) ? make.values.domain(here) : Domain.random(dice))) {
            int position = dice.between(0, fields.size());
            fields.add(position, make.fresh(domain));
            values.add(position, make.values.value(domain, here, dice.between(0, 2)));
        }
        return new Draft(new ProjectionNode(values, Field.columns(fields), input.node(), NONE), fields);
    }

    /** A π onto columns of these domains. */
    Draft shaped(Draft input, List<Domain> domains, Sight sight) {
        List<Field> fields = new ArrayList<>();
        List<Operand> values = new ArrayList<>();
        for (Domain domain : domains) {
            List<Field> fits = input.fields().stream()
                    .filter(field -> field.domain() == domain && !fields.contains(field))
                    .toList();
            boolean plain = !fits.isEmpty() && dice.chance(85);
            Field field = plain ? dice.pick(fits) : make.fresh(domain);
            fields.add(field);
            values.add(plain ? field.read() : make.values.value(domain, sight.over(input.fields()), 1));
        }
        return new Draft(new ProjectionNode(values, Field.columns(fields), input.node(), NONE), fields);
    }

    /** New names come from the same few as the old, so they swap and shadow. */
    private Draft rename(Draft input) {
        int renamed = dice.oneOf(0, 50, 100);
        List<Field> fields = Lists.map(
                input.fields(),
                field -> make.fresh(
                        dice.chance(renamed)
                                ? Name.of(dice.pick(field.domain().names()))
                                : field.column().name(),
                        field.firm()));
        Name qualifier = dice.chance(60) ? Name.of(dice.oneOf("R", "A", "B")) : null;
        return new Draft(
                new RenameNode(qualifier, Field.reads(input.fields()), Field.columns(fields), input.node(), NONE),
                fields);
    }

    Draft distinct(Draft input) {
        Draft narrow = dice.chance(50) ? input.keeping(dice.some(input.fields(), 1, 3)) : input;
        return narrow.under(new DistinctNode(narrow.node(), NONE)).loosened();
    }

    private Draft sort(Draft input, Sight sight) {
        Sight here = sight.over(input.fields());
        return input.under(new SortNode(
                keys(dice.repeat(1, 2, () -> make.values.value(make.values.domain(here), here, 1))),
                input.node(),
                NONE));
    }

    List<SortKey> keys(List<Operand> values) {
        return Lists.map(values, value -> new SortKey(value, dice.oneOf(SortOrder.values())));
    }

    /** Sorts on every column, which leaves ties only between equal rows. */
    Draft totallyOrdered(Draft input) {
        int width = input.fields().size();
        return input.under(new SortNode(keys(Field.reads(dice.some(input.fields(), width, width))), input.node(), NONE))
                .loosened();
    }

    private Draft top(Draft input, Sight sight) {
        Draft sorted = totallyOrdered(input);
        return limit(dice.choose(
                weight(2, () -> sorted), weight(2, () -> project(sorted, sight)), weight(1, () -> rename(sorted))));
    }

    /** A limit with no order may return any rows, but how many is settled. */
    private Draft countedLimit(int size, Sight sight) {
        Draft limited = limit(make.sets.positional(Kind.UNION_ALL, size - 1, sight));
        Field count = make.fresh(Domain.INTEGER);
        return new Draft(
                new AggregationNode(
                        List.of(aggregate("COUNT")), List.of(count.column()), List.of(), limited.node(), NONE),
                List.of(count));
    }

    private Draft limit(Draft input) {
        Operand count = dice.chance(90)
                ? constant(dice.oneOf(0, 1, 1, 2, 2, 3, 5))
                : dice.oneOf(constant(null), new ParameterOperand(3, Type.BIGINT, NONE));
        return limit(constant(dice.oneOf(0, 0, 0, 1, 2)), count, input);
    }

    Draft limit(Operand offset, Operand count, Draft input) {
        return input.under(new LimitNode(offset, count, input.node(), NONE));
    }

    private Draft sample(Draft input) {
        OptionalLong seed =
                make.isVolatile && dice.chance(70) ? OptionalLong.empty() : OptionalLong.of(dice.between(0, 9));
        return input.under(new SampleNode(dice.oneOf(0.5, 0.5, 0.8, 1.0), seed, input.node(), NONE));
    }

    private static Draft barrier(Draft input) {
        return input.under(new BarrierNode(input.node(), NONE));
    }

    private Draft with(int size, Sight sight) {
        Name name = Name.of(dice.oneOf("N", "M") + sight.named().size());
        Draft definition = relation(size / 2, sight);
        Draft body = relation(Math.max(1, size - size / 2), sight.naming(new Sight.Named(name, definition.fields())));
        return body.under(new WithNode(name, definition.node(), body.node(), NONE));
    }
}
