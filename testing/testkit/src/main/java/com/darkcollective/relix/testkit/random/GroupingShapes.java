package com.darkcollective.relix.testkit.random;

import static com.darkcollective.relix.ast.source.SourceLocation.NONE;
import static com.darkcollective.relix.testkit.random.Build.constant;
import static com.darkcollective.relix.testkit.random.Dice.weight;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.UnionAllNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Makes a γ over what lets it go earlier: joins and unions of rows with few values, or another γ. */
final class GroupingShapes {
    private final Generator make;
    private final Dice dice;

    GroupingShapes(Generator make) {
        this.make = make;
        this.dice = make.dice;
    }

    Draft any(Sight sight) {
        Supplier<Draft> star = () -> joined(dice.chance(70) ? facts() : joined(facts()));
        return dice.choose(
                weight(5, () -> make.summaries.group(star.get(), Sight.NOTHING)),
                weight(3, () -> pivot(star.get())),
                weight(3, () -> rolledUp(make.catalog.leaf(sight))));
    }

    /** A γ of which all can go below a join, or into a union. */
    Draft whole() {
        Draft union = union();
        List<Field> fields = union.fields();
        return dice.choose(
                weight(4, this::byKeyOfDimension),
                weight(1, () -> make.summaries.group(union, Sight.NOTHING)),
                weight(
                        4,
                        () -> grouped(
                                union,
                                dice.some(fields.subList(0, 1), 0, 1),
                                Build.aggregate(
                                        dice.oneOf("SUM", "AVG", "COUNT", "MIN"),
                                        fields.get(dice.between(1, 2)).read()))));
    }

    /** A key with few values, and two measures. The rows are written out, so their values are counted with no statistics. */
    private Draft facts() {
        List<Field> fields = Lists.map(List.of(Domain.INTEGER, Domain.INTEGER, Domain.EXACT), make::fresh);
        List<Operand> keys = dice.repeat(2, 2, () -> constant(dice.oneOf(0, 1, 1, 2, 7)));
        List<Operand> cells = new ArrayList<>();
        int rows = dice.between(8, 12);
        for (int i = 0; i < rows; i++) {
            cells.addAll(List.of(dice.pick(keys), number(), Build.cast(number(), Type.decimal(12, 2))));
        }
        return new Draft(new ValuesNode(Field.columns(fields), rows, cells, NONE), fields);
    }

    private Operand number() {
        return dice.chance(15) ? new LiteralOperand(null, Type.INTEGER, NONE) : constant(dice.between(0, 3));
    }

    private Draft dimension() {
        List<Field> fields = Lists.map(List.of(Domain.INTEGER, Domain.INTEGER), make::fresh);
        List<Operand> cells = new ArrayList<>();
        for (Integer key : dice.repeat(3, 5, () -> dice.between(0, 3))) {
            cells.addAll(List.of(constant(key), number()));
        }
        return new Draft(new ValuesNode(Field.columns(fields), cells.size() / 2, cells, NONE), fields);
    }

    private Draft joined(Draft facts) {
        Kind kind = dice.oneOf(Kind.THETA_JOIN, Kind.THETA_JOIN, Kind.LEFT_OUTER_JOIN, Kind.RIGHT_OUTER_JOIN);
        return join(kind, facts, dimension());
    }

    private static Draft join(Kind kind, Draft left, Draft right) {
        Predicate link =
                Build.equal(left.fields().get(0).read(), right.fields().get(0).read());
        return new Draft(
                ConditionalJoinNode.of(kind, left.node(), link, right.node(), NONE),
                Lists.concat(left.fields(), right.fields()));
    }

    /** Measures of the facts, of which a condition on the dimension chooses. */
    private Draft pivot(Draft star) {
        List<Field> fields = star.fields();
        Supplier<Predicate> test =
                () -> Build.equal(fields.get(fields.size() - 1).read(), number());
        Operand measure = new CaseOperand(
                List.of(test.get(), fields.get(dice.between(1, 2)).read(), number()), Type.UNRESOLVED, NONE);
        AggregateCall call = new AggregateCall(
                Name.of(dice.oneOf("SUM", "AVG", "COUNT", "MAX")),
                List.of(measure),
                false,
                List.of(),
                dice.chance(30) ? test.get() : null,
                NONE);
        return grouped(star, dice.some(fields.subList(3, fields.size()), 0, 1), call);
    }

    private Draft byKeyOfDimension() {
        Draft listed = dimension();
        Draft dimension = grouped(listed, listed.fields().subList(0, 1), Build.aggregate("COUNT"));
        Draft facts = facts();
        Draft star = join(Kind.THETA_JOIN, facts, dimension);
        AggregateCall call = new AggregateCall(
                Name.of(dice.oneOf("SUM", "AVG", "COUNT")),
                List.of(facts.fields().get(dice.between(1, 2)).read()),
                dice.chance(30),
                List.of(),
                null,
                NONE);
        return grouped(star, dimension.fields(), call);
    }

    private Draft union() {
        Draft left = facts();
        Draft right = dice.chance(50) ? facts() : firstThree(joined(facts()));
        List<Field> fields = make.renew(left.fields());
        return new Draft(new UnionAllNode(left.node(), right.node(), Field.columns(fields), NONE), fields);
    }

    private static Draft firstThree(Draft star) {
        return star.keeping(star.fields().subList(0, 3));
    }

    private Draft rolledUp(Draft input) {
        String function = dice.oneOf("SUM", "COUNT", "MIN", "MAX");
        Operand value =
                make.values.column(dice.oneOf(Domain.INTEGER, Domain.EXACT), Sight.NOTHING.over(input.fields()));
        List<Field> keys = dice.some(input.fields(), 1, 2);
        Draft fine = grouped(input, keys, Build.aggregate(function, value));
        Operand part = fine.fields().get(keys.size()).read();
        String total = function.equals("COUNT") || dice.chance(15) ? "SUM" : function;
        return grouped(fine, dice.some(keys, 0, 1), Build.aggregate(total, part));
    }

    private Draft grouped(Draft input, List<Field> keys, AggregateCall call) {
        List<Field> fields = Lists.concat(keys, List.of(make.fresh(Domain.EXACT)));
        List<Operand> items = Lists.concat(Field.reads(keys), List.of(call));
        return new Draft(new AggregationNode(items, Field.columns(fields), List.of(), input.node(), NONE), fields)
                .loosened();
    }
}
