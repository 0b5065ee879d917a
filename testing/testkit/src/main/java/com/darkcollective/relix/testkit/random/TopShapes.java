package com.darkcollective.relix.testkit.random;

import static com.darkcollective.relix.ast.source.SourceLocation.NONE;
import static com.darkcollective.relix.testkit.random.Build.aggregate;
import static com.darkcollective.relix.testkit.random.Build.compare;
import static com.darkcollective.relix.testkit.random.Build.constant;
import static com.darkcollective.relix.testkit.random.Build.equal;
import static com.darkcollective.relix.testkit.random.Dice.weight;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.DistinctOnNode;
import com.darkcollective.relix.ast.relation.LeftOuterJoinNode;
import com.darkcollective.relix.ast.relation.LimitWithTiesNode;
import com.darkcollective.relix.ast.relation.RightOuterJoinNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Table;
import java.util.List;
import java.util.Objects;

/** Top-Ns in each of their forms, and operators with nothing to do. Each has one right answer, however ties fall. */
final class TopShapes {
    private final Generator make;
    private final Dice dice;
    private final Sight sight;

    TopShapes(Generator make, Sight sight) {
        this.make = make;
        this.dice = make.dice;
        this.sight = sight;
    }

    Draft top() {
        return dice.choose(
                weight(4, this::overAJoin),
                weight(
                        2,
                        () -> page(make.relations.totallyOrdered(make.sets.positional(
                                dice.oneOf(Kind.UNION_ALL, Kind.UNION_ALL, Kind.UNION), 1, sight)))),
                weight(2, this::numbered),
                weight(2, this::firstOfOneGroup));
    }

    Draft idle() {
        return dice.choose(weight(2, this::stacked), weight(1, this::constantKey));
    }

    private Draft input() {
        return make.relations.relation(dice.between(0, 1), sight).loosened();
    }

    private Draft page(Draft sorted) {
        Operand count = dice.chance(85) ? constant(dice.between(1, 3)) : new ParameterOperand(3, Type.BIGINT, NONE);
        Operand offset = constant(dice.oneOf(0, 0, 1, 2));
        return sorted.node() instanceof SortNode sort && dice.chance(15)
                ? sorted.under(new LimitWithTiesNode(offset, count, sort.keys(), sort, NONE))
                : make.relations.limit(offset, count, sorted);
    }

    private List<SortKey> everyColumn(Draft input) {
        int width = input.fields().size();
        return make.relations.keys(Field.reads(dice.some(input.fields(), width, width)));
    }

    /** The sort leaves ties among a row's matches, so of the other inputs only its parents are returned. */
    private Draft overAJoin() {
        Table table = dice.pick(make.catalog.tables());
        Draft child = make.catalog.scan(table).loosened();
        Draft joined = child;
        for (ForeignKey key : dice.some(table.foreignKeys(), 1, 2)) {
            joined = withParent(joined, table, child, key);
        }
        if (joined == child || dice.chance(30)) {
            Draft other = input();
            Predicate on = equal(integerOf(child), integerOf(other));
            joined = joined.under(
                    dice.chance(75)
                            ? new LeftOuterJoinNode(joined.node(), on, other.node(), NONE)
                            : new RightOuterJoinNode(other.node(), on, joined.node(), NONE));
        }
        return page(joined.under(new SortNode(everyColumn(child), joined.node(), NONE)))
                .keeping(joined.fields());
    }

    private Draft withParent(Draft joined, Table table, Draft child, ForeignKey key) {
        Table referenced = (Table) Objects.requireNonNull(make.catalog.symbols().find(key.referencedTable()));
        Draft parent = make.catalog.scan(referenced);
        List<Integer> theirs = key.referencedColumns().isEmpty()
                ? referenced.primaryKey()
                : Lists.map(key.referencedColumns(), referenced::positionOf);
        List<Predicate> on = Lists.zip(
                key.columns(),
                theirs,
                (own, other) -> equal(
                        child.fields().get(table.positionOf(own)).read(),
                        parent.fields().get(other).read()));
        return new Draft(
                new ThetaJoinNode(joined.node(), Predicates.and(on), parent.node(), NONE),
                Lists.concat(joined.fields(), parent.fields()));
    }

    private Operand integerOf(Draft input) {
        return make.values.column(Domain.INTEGER, sight.over(input.fields()));
    }

    private Draft numbered() {
        Draft input = input();
        Field number = make.fresh(Domain.INTEGER);
        Operand call = new WindowCall(
                aggregate("ROW_NUMBER"),
                Field.reads(dice.some(input.fields(), 0, dice.between(0, 1))),
                everyColumn(input),
                WindowFrame.DEFAULT,
                NONE);
        ComparisonOperator operator =
                dice.oneOf(ComparisonOperator.LESS_OR_EQUAL, ComparisonOperator.LESS, ComparisonOperator.EQUAL);
        Draft first = new Draft(
                        new WindowNode(List.of(call), List.of(number.column()), input.node(), NONE),
                        Lists.concat(input.fields(), List.of(number)))
                .where(compare(number.read(), operator, constant(dice.between(1, 3))));
        return dice.chance(40) ? make.relations.distinct(first) : first;
    }

    private Draft firstOfOneGroup() {
        Draft input = input();
        Operand key = integerOf(input);
        Draft group = input.where(equal(key, constant(dice.between(0, 2))));
        return input.under(new DistinctOnNode(List.of(key), everyColumn(input), group.node(), NONE));
    }

    private Draft stacked() {
        Draft input = input();
        List<SortKey> keys = everyColumn(input);
        Draft inner = page(input.under(new SortNode(keys, input.node(), NONE)));
        List<SortKey> again = dice.chance(50)
                ? keys
                : Lists.concat(keys, keys.stream().limit(1).toList());
        return page(dice.chance(70) ? inner.under(new SortNode(again, inner.node(), NONE)) : inner);
    }

    private Draft constantKey() {
        Draft input = input();
        List<Field> keys = dice.some(input.fields(), 0, 2);
        List<Field> fields = Lists.concat(keys, List.of(make.fresh(Domain.INTEGER), make.fresh(Domain.INTEGER)));
        List<Operand> items = Lists.concat(Field.reads(keys), List.of(constant(7), aggregate("COUNT")));
        return new Draft(new AggregationNode(items, Field.columns(fields), List.of(), input.node(), NONE), fields);
    }
}
