package com.darkcollective.relix.optimizer.internal.materialize;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.BoundPlan;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.script.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The materialized views of a symbol table, by the tables that they read, the smallest first. It can be shared. */
public final class ViewIndex {
    private final Map<RelationName, List<MaterializedView>> readers = new HashMap<>();

    /** Each view that can be used, under one table that a query must read. */
    private final Map<RelationName, List<MaterializedView>> anchored = new HashMap<>();

    /** @param prepare gives a query the form in which those that are matched against it will be */
    public ViewIndex(List<Table> tables, SymbolTable symbols, Function<BoundPlan, RelNode> prepare) {
        List<MaterializedView> views = new ArrayList<>();
        for (Table table : tables) {
            try {
                RelNode query = prepare.apply(Binder.bind(Objects.requireNonNull(table.materializedQuery()), symbols));
                views.add(DeepStack.over(query, () -> new MaterializedView(table, query, symbols)));
            } catch (BindingException outdated) {
                // What it reads is no longer declared, so no query reads that either.
            }
        }
        views.sort(Comparator.comparingDouble(view -> view.size));
        for (MaterializedView view : views) {
            view.reads.forEach(table ->
                    readers.computeIfAbsent(table, key -> new ArrayList<>()).add(view));
            if (view.refusal == null) {
                anchored.computeIfAbsent(view.uses.get(0).table(), key -> new ArrayList<>())
                        .add(view);
            }
        }
    }

    public boolean isEmpty() {
        return readers.isEmpty();
    }

    List<MaterializedView> readersOf(@Nullable RelationName table) {
        return readers.getOrDefault(table, List.of());
    }

    List<MaterializedView> anchoredAt(@Nullable RelationName table) {
        return anchored.getOrDefault(table, List.of());
    }
}
