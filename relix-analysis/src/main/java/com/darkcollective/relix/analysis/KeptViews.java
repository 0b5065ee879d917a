package com.darkcollective.relix.analysis;

import com.darkcollective.relix.analysis.property.KeyDerivation;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.View;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.BiFunction;

/** Gives, for each view that is read by its name, a table with its columns and with what is certain of its rows. */
final class KeptViews implements BiFunction<View, SourceLocation, Table> {
    private final SymbolTable expanding;
    private final IdentityHashMap<View, Table> tables = new IdentityHashMap<>();

    KeptViews(SymbolTable symbols) {
        this.expanding = symbols.keepingViews(false);
    }

    @Override
    public Table apply(View view, SourceLocation use) {
        return tables.computeIfAbsent(view, key -> table(view, use));
    }

    private Table table(View view, SourceLocation use) {
        RelNode plan =
                Binder.bind(new RelationNode(view.name(), null, use), expanding).plan();
        if (expanding.hasRowFilters()) {
            for (RelNode node : Trees.operators(plan)) {
                if (node instanceof RelationNode scan
                        && Lists.any(expanding.rowFilters(), filter -> filter.guards(scan.table()))) {
                    throw new BindingException(
                            "the view " + view.name()
                                    + " cannot be read by its name, since it would bypass the row filter of "
                                    + scan.table().name(),
                            use);
                }
            }
        }
        PropertyDeriver properties = new PropertyDeriver();
        Table table = new Table(
                view.name(),
                Lists.map(
                        plan.heading(),
                        column -> new TableColumn(
                                column.name(),
                                column.type().declaredAs(null),
                                !properties.isNotNull(plan, new AttributeOperand(column, use)))),
                view.location());
        for (Set<Column> key : new KeyDerivation().of(plan).columnSets()) {
            table = key.isEmpty()
                    ? table
                    : table.withUnique(plan.heading().stream()
                            .filter(key::contains)
                            .map(Column::name)
                            .toList());
        }
        return table.standingFor(plan);
    }
}
