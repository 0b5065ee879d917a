package com.darkcollective.relix.optimizer.internal;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.materialize.ViewIndex;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** The materialized views that an optimizer may use. Those of a symbol table are indexed once, for as long as it is in use. */
public final class MaterializedViews {
    private static final OptimizationPipeline PIPELINE = new OptimizationPipeline(List.of());

    private final java.util.function.Predicate<Table> usable;
    private final Map<SymbolTable, ViewIndex> indexes = Collections.synchronizedMap(new WeakHashMap<>());

    /** Null in the one that is itself opened. */
    private final @Nullable MaterializedViews opened;

    public MaterializedViews(java.util.function.Predicate<Table> usable) {
        this(usable, new MaterializedViews(usable, null));
    }

    private MaterializedViews(java.util.function.Predicate<Table> usable, @Nullable MaterializedViews opened) {
        this.usable = usable;
        this.opened = opened;
    }

    /** The same views, as they must be to match a plan that has looked inside its {@link SourceViews}. */
    public MaterializedViews opened() {
        return opened == null ? this : opened;
    }

    private Table defined(Table view, SymbolTable symbols) {
        RelNode query = view.materializedQuery();
        return opened != null || query == null
                ? view
                : view.materializing(SourceViews.opened(query, symbols, Planner.NONE));
    }

    ViewIndex of(SymbolTable symbols) {
        ViewIndex known = indexes.get(symbols);
        if (known == null) {
            known = new ViewIndex(
                    symbols.materializedViews().stream()
                            .filter(usable)
                            .map(view -> defined(view, symbols))
                            .toList(),
                    symbols,
                    view -> PIPELINE.runUpToViews(
                            view,
                            new OptimizationContext(
                                    EnumSet.allOf(OptimizationCode.class), symbols, view.annotations())));
            indexes.put(symbols, known);
        }
        return known;
    }
}
