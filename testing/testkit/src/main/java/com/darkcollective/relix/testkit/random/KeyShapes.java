package com.darkcollective.relix.testkit.random;

import static com.darkcollective.relix.ast.source.SourceLocation.NONE;
import static com.darkcollective.relix.testkit.random.Build.aggregate;
import static com.darkcollective.relix.testkit.random.Build.call;
import static com.darkcollective.relix.testkit.random.Build.cast;
import static com.darkcollective.relix.testkit.random.Build.compare;
import static com.darkcollective.relix.testkit.random.Build.constant;
import static com.darkcollective.relix.testkit.random.Build.equal;
import static com.darkcollective.relix.testkit.random.Dice.weight;

import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.predicate.NotPredicate;
import com.darkcollective.relix.ast.predicate.Truth;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Table;
import java.util.ArrayList;
import java.util.List;

/** Makes what a semantic layer does of a schema's constraints, and the near misses of it. */
final class KeyShapes {
    /** One use of a table. */
    private record Scan(Table table, Draft draft) {
        List<Field> fields(List<Name> names) {
            return Lists.map(names, name -> draft.fields().get(table.positionOf(name)));
        }
    }

    /** Joins along foreign keys, and the fields for which none of the parents is needed. */
    private record Snowflake(Draft all, List<Field> spared) {}

    private final Generator make;
    private final Dice dice;

    KeyShapes(Generator make) {
        this.make = make;
        this.dice = make.dice;
    }

    /** Joins to parents, of which often only the keys are read. */
    Draft lookups(Sight sight) {
        Snowflake joined = snowflake(sight);
        return joined.all.keeping(dice.some(dice.chance(75) ? joined.spared : joined.all.fields(), 1, 4));
    }

    /** Plain aggregates of the first table, by any columns of the snowflake. */
    Draft report(Sight sight) {
        Snowflake joined = snowflake(sight);
        Draft input = joined.all;
        for (Field field : dice.some(input.fields(), 0, dice.oneOf(0, 1, 2))) {
            input = input.where(compare(field.read(), make.conditions.operator(), make.values.literal(field.domain())));
        }
        List<Field> fields = dice.some(input.fields(), 0, 2);
        List<Operand> items = Field.reads(fields);
        for (Field field : input.fields()) {
            if (field.domain() == Domain.DATE && dice.chance(40)) {
                items.add(cast(
                        call("DateTrunc", constant(dice.oneOf("month", "year")), cast(field.read(), Type.TIMESTAMP)),
                        Type.DATE));
                fields.add(make.fresh(Domain.DATE));
            }
        }
        for (Field field : dice.some(joined.spared, 1, 3)) {
            boolean sums = (field.domain() == Domain.INTEGER || field.domain() == Domain.EXACT) && dice.chance(60);
            String name = sums ? dice.oneOf("SUM", "SUM", "AVG") : dice.oneOf("COUNT", "COUNT", "MIN", "MAX");
            boolean counts = name.equals("COUNT");
            items.add(counts && dice.chance(50) ? aggregate(name) : aggregate(name, field.read()));
            fields.add(make.fresh(sums ? Domain.EXACT : counts ? Domain.INTEGER : field.domain()));
        }
        return new Draft(new AggregationNode(items, Field.columns(fields), List.of(), input.node(), NONE), fields)
                .loosened();
    }

    /** A table joined to itself on a key, grouped or sorted by a key and more, or filtered against a CHECK. */
    Draft onOneTable(Sight sight) {
        Scan scan = scan(dice.pick(make.catalog.tables()));
        Table table = scan.table;
        Draft rows = scan.draft;
        if (!table.checks().isEmpty() && dice.chance(40)) {
            Substitution own = reference ->
                    scan.fields(List.of(reference.column().name())).get(0).read();
            Predicate check = own.in(dice.pick(table.checks()).condition());
            Operand read = dice.pick(Trees.nodes(check).stream()
                    .filter(AttributeOperand.class::isInstance)
                    .map(Operand.class::cast)
                    .toList());
            return rows.where(dice.oneOf(
                    check,
                    new NotPredicate(check, NONE),
                    new TruthPredicate(check, Truth.TRUE, true, NONE),
                    equal(read, constant(dice.between(-1, 3))),
                    compare(read, make.conditions.operator(), constant(dice.between(-1, 3)))));
        }
        List<Name> key = table.uniqueKeys().isEmpty()
                ? List.of(Name.of("id"))
                : Lists.map(
                        dice.pick(table.uniqueKeys()),
                        i -> table.columns().get(i).name());
        List<Field> wider = Lists.concat(scan.fields(key), dice.some(rows.fields(), 1, 2)).stream()
                .distinct()
                .toList();
        Field count = make.fresh(Domain.INTEGER);
        List<Field> grouped = Lists.concat(wider, List.of(count));
        return dice.choose(
                weight(3, () -> {
                    Scan twin = scan(table);
                    return join(rows, scan.fields(key), twin, key, sight);
                }),
                weight(1, () -> rows.under(new SortNode(make.relations.keys(Field.reads(wider)), rows.node(), NONE))),
                weight(
                        1,
                        () -> new Draft(
                                        new AggregationNode(
                                                Lists.concat(Field.reads(wider), List.of(aggregate("COUNT"))),
                                                Field.columns(grouped),
                                                List.of(),
                                                rows.node(),
                                                NONE),
                                        grouped)
                                .keeping(dice.some(grouped, 1, 2))
                                .loosened()));
    }

    private Snowflake snowflake(Sight sight) {
        List<Table> tables = make.catalog.tables();
        List<Table> children =
                tables.stream().filter(table -> !table.foreignKeys().isEmpty()).toList();
        List<Scan> scans = new ArrayList<>(List.of(scan(dice.pick(children.isEmpty() ? tables : children))));
        Draft all = scans.get(0).draft;
        List<Field> spared = new ArrayList<>(all.fields());
        for (int joins = dice.between(1, 3); joins > 0; joins--) {
            Scan child = dice.chance(70) ? scans.get(scans.size() - 1) : scans.get(0);
            if (!child.table.foreignKeys().isEmpty()) {
                ForeignKey key = dice.pick(child.table.foreignKeys());
                Scan parent = scan(tables.stream()
                        .filter(table -> table.name().equals(key.referencedTable()))
                        .findFirst()
                        .orElseThrow());
                all = join(all, child.fields(key.columns()), parent, key.referencedColumns(), sight);
                spared.addAll(scans.size() == 1 ? parent.fields(key.referencedColumns()) : List.of());
                scans.add(parent);
            }
        }
        return new Snowflake(all, spared);
    }

    /** Now and then a part of the key is left out, or the right side lacks some rows. */
    private Draft join(Draft left, List<Field> columns, Scan right, List<Name> key, Sight sight) {
        List<Predicate> parts = Lists.zip(columns, right.fields(key), (one, other) -> equal(one.read(), other.read()));
        Draft other = dice.choose(
                weight(20, () -> right.draft),
                weight(2, () -> right.draft.where(make.conditions.condition(sight.over(right.draft.fields()), 0))),
                weight(1, () -> right.draft.under(new BarrierNode(right.draft.node(), NONE))));
        Kind kind = dice.chance(70)
                ? Kind.THETA_JOIN
                : dice.chance(75) ? Kind.LEFT_OUTER_JOIN : dice.oneOf(Kind.RIGHT_OUTER_JOIN, Kind.FULL_OUTER_JOIN);
        Predicate condition = Predicates.and(dice.chance(12) ? dice.some(parts, 1, 1) : parts);
        return new Draft(
                ConditionalJoinNode.of(kind, left.node(), condition, other.node(), NONE),
                Lists.concat(left.fields(), other.fields()));
    }

    private Scan scan(Table table) {
        return new Scan(table, make.catalog.scan(table));
    }
}
