package com.darkcollective.relix.testkit.random;

import static com.darkcollective.relix.ast.source.SourceLocation.NONE;
import static com.darkcollective.relix.testkit.random.Build.constant;
import static com.darkcollective.relix.testkit.random.Build.equal;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import com.darkcollective.relix.ast.relation.UnionAllNode;
import com.darkcollective.relix.ast.relation.WithNode;
import java.util.ArrayList;
import java.util.List;

/** WITH queries that are read twice, each time under a filter or beside a filtered table. */
final class WithShapes {
    private final Generator make;
    private final Dice dice;

    private WithShapes(Generator make) {
        this.make = make;
        this.dice = make.dice;
    }

    static Draft any(Generator make, int size, Sight sight) {
        WithShapes shapes = new WithShapes(make);
        int roll = make.dice.between(1, 10);
        Draft definition = roll <= 2 ? shapes.tagged(sight) : make.relations.relation(roll <= 4 ? size / 2 : 0, sight);
        Sight.Named named = new Sight.Named(Name.of("W" + sight.named().size()), definition.fields());
        Draft first = make.catalog.use(named);
        Draft second = make.catalog.use(named);
        Draft body = roll <= 4
                ? shapes.join(shapes.filtered(first, roll <= 2, sight), shapes.filtered(second, roll <= 2, sight))
                : shapes.join(shapes.join(shapes.dimension(), first), second);
        return body.under(new WithNode(named.name(), definition.node(), body.node(), NONE));
    }

    /** A ⊎ whose first column says which branch a row is from. */
    private Draft tagged(Sight sight) {
        List<Field> fields = dice.repeat(2, 2, () -> make.fresh(Domain.INTEGER));
        List<RelNode> branches = new ArrayList<>();
        for (int tag = 0; tag < 2; tag++) {
            Draft input = make.catalog.leaf(sight);
            List<Operand> items = List.of(constant(tag), integer(input));
            branches.add(new ProjectionNode(items, Field.columns(make.renew(fields)), input.node(), NONE));
        }
        return new Draft(new UnionAllNode(branches.get(0), branches.get(1), Field.columns(fields), NONE), fields);
    }

    private Draft filtered(Draft read, boolean byTag, Sight sight) {
        Draft chosen = byTag ? read.where(equal(read.fields().get(0).read(), constant(dice.between(0, 1)))) : read;
        return byTag && dice.chance(50)
                ? chosen
                : chosen.where(make.conditions.condition(sight.over(read.fields()), 0));
    }

    private Draft dimension() {
        Draft table = make.catalog.scan(dice.pick(make.catalog.tables()));
        return table.where(equal(integer(table), constant(dice.between(0, 2))));
    }

    private Draft join(Draft left, Draft right) {
        return new Draft(
                new ThetaJoinNode(left.node(), equal(integer(left), integer(right)), right.node(), NONE),
                Lists.concat(left.fields(), right.fields()));
    }

    private Operand integer(Draft input) {
        return make.values.column(Domain.INTEGER, Sight.NOTHING.over(input.fields()));
    }
}
