package com.darkcollective.relix.engine.catalog;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.Table;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the sources' views are defined as, and what they read. Each definition is read once for a catalog. */
final class SourceViews {
    private record Definition(StoredTable view, Optional<RelNode> query) {}

    private final SourceTables tables;
    private final Predicate<RelNode> runsInOneSource;
    private final Map<RelationName, Definition> definitions = new ConcurrentHashMap<>();
    private volatile @Nullable List<Table> materializedViews;

    SourceViews(SourceTables tables, Predicate<RelNode> runsInOneSource) {
        this.tables = tables;
        this.runsInOneSource = runsInOneSource;
    }

    List<Table> materializedViews() {
        if (materializedViews == null) {
            materializedViews = tables.sources().stream()
                    .flatMap(source -> source.store().materializedViews(SourceTables.symbolsOf(source)).stream())
                    .toList();
        }
        return materializedViews;
    }

    /** Another engine may have a view of that name, and not the tables. */
    @Nullable
    RelNode definitionOf(Table table, Planner target) {
        KnownTables owner = tables.owner(table);
        StoredTable stored = tables.stored(table);
        StoredView view = viewOf(stored);
        if (owner == null
                || stored == null
                || view == null
                || !view.isTransparent()
                || (target != Planner.NONE
                        && !target.name().equals(owner.store().planner().name()))) {
            return null;
        }
        Definition known = definitions.get(table.name());
        if (known == null || known.view() != stored) {
            known = new Definition(
                    stored,
                    Optional.ofNullable(view.read(SourceTables.symbolsOf(owner)))
                            .filter(query -> StoredView.hasColumns(query, table) && runsInOneSource.test(query)));
            definitions.put(table.name(), known);
        }
        return known.query().orElse(null);
    }

    List<RelationName> relationsUnder(Table view) {
        KnownTables owner = tables.owner(view);
        if (owner == null) {
            return List.of();
        }
        Set<Store.Entry> reached = new LinkedHashSet<>();
        reach(owner, viewOf(tables.originalOf(view)), reached);
        return reached.stream().map(owner.store()::nameOf).toList();
    }

    private static @Nullable StoredView viewOf(@Nullable StoredTable table) {
        return table == null ? null : table.view();
    }

    /** A name in a view's text is taken for its namesakes in every schema, and a text that cannot be read for every table. */
    private void reach(KnownTables source, @Nullable StoredView view, Set<Store.Entry> reached) {
        if (view == null) {
            return;
        }
        RelNode query = view.reads() == null ? view.read(SourceTables.symbolsOf(source)) : null;
        if (query == null || Lists.any(Trees.nodes(query), SourceViews::callsReader)) {
            reached.addAll(Objects.requireNonNullElse(view.reads(), source.listing()));
            return;
        }
        for (RelNode node : Trees.operators(query)) {
            for (Store.Entry entry : node instanceof RelationNode ? source.listing() : List.<Store.Entry>of()) {
                if (entry.name().matches(((RelationNode) node).name().name()) && reached.add(entry)) {
                    Table read = source.table(entry);
                    reach(source, viewOf(tables.stored(read)), reached);
                }
            }
        }
    }

    private static boolean callsReader(AstNode node) {
        NativeFunction function = node instanceof Operand value ? NativeFunction.calledBy(value) : null;
        return function != null && function.has(FunctionProperty.READS_TABLES);
    }
}
