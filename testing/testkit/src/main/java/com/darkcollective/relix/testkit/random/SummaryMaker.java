package com.darkcollective.relix.testkit.random;

import static com.darkcollective.relix.ast.source.SourceLocation.NONE;
import static com.darkcollective.relix.testkit.random.Build.aggregate;
import static com.darkcollective.relix.testkit.random.Build.constant;
import static com.darkcollective.relix.testkit.random.Dice.weight;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes γ and ω. */
final class SummaryMaker {
    private final Generator make;
    private final Dice dice;

    SummaryMaker(Generator make, Dice dice) {
        this.make = make;
        this.dice = dice;
    }

    Draft group(Draft input, Sight sight) {
        Sight here = sight.over(input.fields());
        List<Field> keys = dice.some(input.fields(), dice.chance(75) ? 1 : 0, 2);
        boolean hasSets = !keys.isEmpty() && dice.chance(20);
        List<Operand> items = Field.reads(keys);
        List<Field> fields = hasSets ? make.renew(keys) : new ArrayList<>(keys);
        if (dice.chance(15)) {
            Domain domain = make.values.domain(here);
            items.add(make.values.value(domain, here, 1));
            fields.add(make.fresh(domain));
        }
        List<Integer> positions = IntStream.range(0, items.size()).boxed().toList();
        List<List<Integer>> sets =
                hasSets ? dice.repeat(1, 3, () -> dice.some(positions, 0, positions.size())) : List.of();
        if (hasSets && dice.chance(50)) {
            items.add(aggregate("GROUPING", items.get(0)));
            fields.add(make.fresh(Domain.INTEGER));
        }
        for (Domain domain : dice.repeat(items.isEmpty() ? 1 : 0, 2, () -> resultDomain(here))) {
            items.add(aggregateOf(domain, here));
            fields.add(make.fresh(domain));
        }
        Draft grouped = new Draft(new AggregationNode(items, Field.columns(fields), sets, input.node(), NONE), fields)
                .loosened();
        return dice.chance(35) ? make.relations.filter(grouped, sight) : grouped;
    }

    /** One aggregate over the whole input. */
    Draft total(Domain domain, Draft input, Sight sight) {
        Field field = make.fresh(domain);
        return new Draft(
                new AggregationNode(
                        List.of(aggregateOf(domain, sight.over(input.fields()))),
                        List.of(field.column()),
                        List.of(),
                        input.node(),
                        NONE),
                List.of(field));
    }

    private Domain resultDomain(Sight sight) {
        return dice.oneOf(Domain.INTEGER, Domain.EXACT, make.values.domain(sight));
    }

    /** Only exact numbers are summed, since the sum of others depends on their order. */
    private AggregateCall aggregateOf(Domain domain, Sight sight) {
        Function<Domain, Operand> of = other -> make.values.value(other, sight, dice.oneOf(0, 0, 1));
        AggregateCall call = dice.choose(
                weight(domain == Domain.INTEGER ? 3 : 0, () -> aggregate("COUNT")),
                weight(domain == Domain.INTEGER ? 2 : 0, () -> aggregate("COUNT", of.apply(make.values.domain(sight)))),
                weight(
                        domain == Domain.EXACT ? 8 : 0,
                        () -> aggregate(
                                dice.oneOf("SUM", "SUM", "AVG"), of.apply(dice.oneOf(Domain.INTEGER, Domain.EXACT)))),
                weight(2, () -> aggregate(dice.oneOf("MIN", "MAX"), of.apply(domain))));
        boolean hasArgument = !call.arguments().isEmpty();
        return new AggregateCall(
                call.name(),
                call.arguments(),
                hasArgument && dice.chance(15),
                hasArgument && dice.chance(4) ? make.relations.keys(List.of(of.apply(Domain.INTEGER))) : List.of(),
                dice.chance(12) ? make.conditions.condition(sight, 0) : null,
                NONE);
    }

    Draft window(Draft input, Sight sight) {
        Draft loose = input.loosened();
        Sight here = sight.over(loose.fields());
        List<Field> shared = dice.some(loose.fields(), 0, 2);
        List<Field> added = dice.repeat(1, 2, () -> make.fresh(resultDomain(here)));
        List<Operand> calls = Lists.map(
                added,
                field -> windowCall(
                        field.domain(), Field.reads(dice.chance(75) ? shared : dice.some(loose.fields(), 0, 1)), here));
        Draft window = new Draft(
                new WindowNode(calls, Field.columns(added), input.node(), NONE), Lists.concat(loose.fields(), added));
        return dice.chance(40) ? window.where(make.conditions.condition(sight.over(shared), 1)) : window;
    }

    /** A function that can tell tied rows apart is ordered by every column. */
    private Operand windowCall(Domain domain, List<Operand> partition, Sight sight) {
        int width = sight.own().size();
        List<SortKey> total = make.relations.keys(Field.reads(dice.some(sight.own(), width, width)));
        List<SortKey> partial = total.subList(0, Math.min(width, dice.between(0, 2)));
        Supplier<Operand> value = () -> make.values.value(domain, sight, 0);
        boolean counts = domain == Domain.INTEGER;
        return dice.choose(
                weight(
                        4,
                        () -> new WindowCall(
                                aggregateOf(domain, sight), partition, partial, WindowFrame.DEFAULT, NONE)),
                weight(
                        2,
                        () -> new WindowCall(
                                aggregateOf(domain, sight), partition, total, frame(WindowFrame.Unit.ROWS), NONE)),
                weight(
                        1,
                        () -> new WindowCall(
                                aggregateOf(domain, sight),
                                partition,
                                make.relations.keys(List.of(make.values.column(Domain.INTEGER, sight))),
                                frame(dice.oneOf(WindowFrame.Unit.RANGE, WindowFrame.Unit.GROUPS)),
                                NONE)),
                weight(
                        counts ? 3 : 0,
                        () -> new WindowCall(
                                aggregate(dice.oneOf("RANK", "DENSE_RANK")),
                                partition,
                                partial,
                                WindowFrame.DEFAULT,
                                NONE)),
                weight(
                        counts ? 3 : 0,
                        () -> new WindowCall(
                                dice.oneOf(aggregate("ROW_NUMBER"), aggregate("NTILE", constant(2))),
                                partition,
                                total,
                                WindowFrame.DEFAULT,
                                NONE)),
                weight(
                        domain == Domain.DOUBLE ? 10 : 0,
                        () -> new WindowCall(
                                aggregate(dice.oneOf("PERCENT_RANK", "CUME_DIST")),
                                partition,
                                partial,
                                WindowFrame.DEFAULT,
                                NONE)),
                weight(
                        2,
                        () -> new WindowCall(
                                dice.chance(50)
                                        ? aggregate("LAG", value.get())
                                        : aggregate("LEAD", value.get(), constant(2), value.get()),
                                partition,
                                total,
                                WindowFrame.DEFAULT,
                                NONE)),
                weight(
                        1,
                        () -> new WindowCall(
                                dice.chance(30)
                                        ? aggregate("NTH_VALUE", value.get(), constant(2))
                                        : aggregate(dice.oneOf("FIRST_VALUE", "LAST_VALUE"), value.get()),
                                partition,
                                total,
                                frame(WindowFrame.Unit.ROWS),
                                NONE)));
    }

    private WindowFrame frame(WindowFrame.Unit unit) {
        List<WindowFrame.Bound> bounds = List.of(WindowFrame.Bound.values());
        int start = dice.between(0, bounds.size() - 2);
        int end = dice.between(Math.max(1, start), bounds.size() - 1);
        WindowFrame.Exclusion exclusion =
                dice.chance(70) ? WindowFrame.Exclusion.NO_OTHERS : dice.oneOf(WindowFrame.Exclusion.values());
        return new WindowFrame(
                unit,
                bounds.get(start),
                offset(bounds.get(start)),
                bounds.get(end),
                offset(bounds.get(end)),
                exclusion);
    }

    private @Nullable LiteralOperand offset(WindowFrame.Bound bound) {
        return bound == WindowFrame.Bound.PRECEDING || bound == WindowFrame.Bound.FOLLOWING
                ? constant(dice.between(0, 2))
                : null;
    }
}
