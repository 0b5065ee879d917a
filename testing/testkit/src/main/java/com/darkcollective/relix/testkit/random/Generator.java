package com.darkcollective.relix.testkit.random;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.internal.Lists;
import java.util.List;

/** What the makers of one plan share. */
final class Generator {
    final Dice dice;
    final boolean isVolatile;
    final CatalogMaker catalog;
    final Probe probe;
    final ValueMaker values;
    final ConditionMaker conditions;
    final SubqueryMaker subqueries;
    final RelationMaker relations;
    final JoinMaker joins;
    final SetMaker sets;
    final SummaryMaker summaries;

    private final boolean isBulk;
    private int columns;

    Generator(Dice dice, boolean isVolatile, boolean isBulk) {
        this.isBulk = isBulk;
        this.dice = dice;
        this.isVolatile = isVolatile;
        catalog = new CatalogMaker(this, dice);
        catalog.declareTables();
        probe = isBulk ? Probe.quick(catalog.symbols(), dice) : Probe.thorough(catalog.symbols(), dice);
        values = new ValueMaker(this, dice);
        conditions = new ConditionMaker(this, dice);
        subqueries = new SubqueryMaker(this, dice);
        relations = new RelationMaker(this, dice);
        joins = new JoinMaker(this, dice);
        sets = new SetMaker(this, dice);
        summaries = new SummaryMaker(this, dice);
    }

    /** A query over the declarations, which it leaves as they are. */
    RandomPlan plan(long seed, int size) {
        int declared = columns;
        try {
            SymbolTable symbols = isBulk ? probe.firstDatabase() : catalog.symbols();
            return new RandomPlan(
                    seed,
                    symbols,
                    Binder.bind(relations.query(size).node(), symbols).plan());
        } finally {
            columns = declared;
        }
    }

    /** A new column, under any name of its domain. */
    Field fresh(Domain domain) {
        return fresh(Name.of(dice.pick(domain.names())), false);
    }

    /** A new column. Its type is only a placeholder: the binder works out the real one. */
    Field fresh(Name name, boolean firm) {
        Domain domain = Domain.of(name);
        return new Field(new Column(columns++, null, name, domain.widest()), domain, firm);
    }

    /** A new column like each of these. */
    List<Field> renew(List<Field> models) {
        return Lists.map(models, model -> fresh(model.column().name(), model.firm()));
    }
}
