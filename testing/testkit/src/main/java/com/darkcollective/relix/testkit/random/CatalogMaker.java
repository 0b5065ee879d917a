package com.darkcollective.relix.testkit.random;

import static com.darkcollective.relix.ast.source.SourceLocation.NONE;
import static com.darkcollective.relix.testkit.random.Build.compute;
import static com.darkcollective.relix.testkit.random.Build.constant;
import static com.darkcollective.relix.testkit.random.Dice.weight;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.TableFunction;
import com.darkcollective.relix.ast.script.View;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Makes the tables, views and table functions of a plan, and the leaves that read them. */
final class CatalogMaker {
    private final Generator make;
    private final Dice dice;
    private final List<Declaration> declarations = new ArrayList<>();
    private final List<Sight.Named> tables = new ArrayList<>();
    private final List<Sight.Named> views = new ArrayList<>();
    private final List<Sight.Named> functions = new ArrayList<>();

    CatalogMaker(Generator make, Dice dice) {
        this.make = make;
        this.dice = dice;
    }

    SymbolTable symbols() {
        return SymbolTable.empty().with(declarations);
    }

    void declareTables() {
        List<Table> plain = Lists.map(List.of("A", "B", "C"), this::table);
        plain.forEach(table -> declarations.add(new ConstraintMaker(dice).constrained(table, plain)));
    }

    List<Table> tables() {
        return Lists.map(declarations.subList(0, tables.size()), Table.class::cast);
    }

    /** A use of one of {@link #tables}, with a field for each column. */
    Draft scan(Table table) {
        return use(tables.get(declarations.indexOf(table)));
    }

    /** Declares views and a table function over the tables. */
    void declareQueries() {
        declareView("V");
        declareFunction("F");
        if (dice.chance(40)) {
            declareView("W");
        }
    }

    private Table table(String name) {
        Set<Name> names = new LinkedHashSet<>(List.of(Name.of("id"), Name.of("a")));
        names.addAll(
                dice.repeat(1, 4, () -> Name.of(dice.pick(Domain.random(dice).names()))));
        List<Name> all = List.copyOf(names);
        Table table = new Table(
                RelationName.of(name),
                Lists.map(all, each -> new TableColumn(each, Domain.of(each).type(dice), dice.chance(75))),
                NONE);
        if (dice.chance(65)) {
            table = table.withPrimaryKey(all.subList(0, dice.oneOf(1, 1, 1, 2)));
        }
        if (dice.chance(35)) {
            table = table.withUnique(dice.some(all, 1, 2));
        }
        tables.add(new Sight.Named(Name.of(name), Lists.map(all, each -> make.fresh(each, true))));
        return table;
    }

    private void declareView(String name) {
        Draft body = make.relations.relation(dice.between(1, 2), Sight.NOTHING.inside());
        declare(new View(
                RelationName.of(name), Binder.bind(body.node(), symbols()).plan(), NONE));
        views.add(new Sight.Named(Name.of(name), body.fields()));
    }

    private void declareFunction(String name) {
        Name parameter = Name.of("arg");
        Field argument = new Field(Column.named(null, parameter), Domain.INTEGER, true);
        Sight sight = Sight.NOTHING.over(List.of(argument)).inside();
        Draft body = make.subqueries.correlated(make.relations.relation(dice.between(0, 1), sight), sight);
        declare(new TableFunction(
                RelationName.of(name), List.of(Column.declared(null, parameter, Type.BIGINT)), body.node(), NONE));
        functions.add(new Sight.Named(Name.of(name), body.fields()));
    }

    private void declare(Declaration declaration) {
        declarations.add(declaration);
        make.probe.declare(declaration);
    }

    Draft leaf(Sight sight) {
        return dice.choose(
                weight(40, () -> use(dice.pick(tables))),
                weight(2, this::narrowedScan),
                weight(views.isEmpty() ? 0 : 4, () -> use(dice.pick(views))),
                weight(sight.named().isEmpty() ? 0 : 40, () -> use(dice.pick(sight.named()))),
                weight(1, () -> functionCall(sight)),
                weight(2, () -> values(sight)));
    }

    Draft use(Sight.Named relation) {
        List<Field> fields = make.renew(relation.fields());
        Name alias = dice.chance(30) ? Name.of(dice.oneOf("X", "Y", "Z", "A")) : null;
        return new Draft(
                new RelationNode(
                        new RelationName(null, relation.name()), alias, null, Field.columns(fields), false, NONE),
                fields);
    }

    private Draft narrowedScan() {
        Sight.Named table = dice.pick(tables);
        List<Field> fields = make.renew(dice.some(table.fields(), 1, 3));
        return new Draft(
                new RelationNode(new RelationName(null, table.name()), null, null, Field.columns(fields), true, NONE),
                fields);
    }

    /** A call whose argument is a constant, a column from outside, or something that may fail or be volatile. */
    Draft functionCall(Sight sight) {
        if (functions.isEmpty()) {
            return use(dice.pick(tables));
        }
        Sight.Named function = dice.pick(functions);
        Operand argument = dice.choose(
                weight(5, () -> make.values.literal(Domain.INTEGER)),
                weight(6, () -> make.values.value(Domain.INTEGER, sight, 1)),
                weight(1, () -> compute(constant(1), ArithmeticOperator.QUOTIENT, constant(0))));
        List<Field> fields = make.renew(function.fields());
        return new Draft(
                new RelationFunctionCall(
                        function.name(), null, List.of(argument), List.of(), null, Field.columns(fields), NONE),
                fields);
    }

    private Draft values(Sight sight) {
        List<Field> fields = dice.repeat(1, 3, () -> make.fresh(Domain.random(dice)));
        int rows = dice.between(0, 3);
        List<Operand> cells = new ArrayList<>();
        for (int i = 0; i < rows; i++) {
            fields.forEach(field -> cells.add(make.values.value(field.domain(), sight, 0)));
        }
        return new Draft(new ValuesNode(Field.columns(fields), rows, cells, NONE), fields);
    }
}
