package com.darkcollective.relix.engine.catalog;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.internal.Binding;
import com.darkcollective.relix.ast.relation.RelationNode;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The tables of one plan, as they were when it was made. */
public final class Premises {
    /** In the order of the sources, so that no two queries each hold a connection that the other waits for. */
    private final Map<KnownTables, Map<RelationName, StoredTable>> bySource;

    private Premises(Map<KnownTables, Map<RelationName, StoredTable>> bySource) {
        this.bySource = bySource;
    }

    /** What a plan takes for granted: the tables that it reads, and those that the optimizer found it could do without. */
    static Premises of(RelNode plan, List<KnownTables> sources) {
        Map<KnownTables, Map<RelationName, StoredTable>> bySource = new LinkedHashMap<>();
        List<RelNode> operators = new ArrayList<>();
        for (RelNode form = plan; form != null; form = Binding.originalOf(form)) {
            operators.addAll(Trees.operators(form));
        }
        for (KnownTables source : sources) {
            for (RelNode node : operators) {
                StoredTable stored = node instanceof RelationNode scan
                        ? source.stored(scan.table().name())
                        : null;
                if (stored != null) {
                    bySource.computeIfAbsent(source, each -> new IdentityHashMap<>())
                            .put(stored.table().name(), stored);
                }
            }
        }
        return new Premises(bySource);
    }

    /**
     * Fails unless the plan is still right.
     *
     * @param link gives the query's own connection to a source, so that it is the query's snapshot that is checked
     * @param release gives those back, since to describe a table takes a connection, and a pool may have only one
     */
    public void check(UnaryOperator<Store> link, Runnable release) {
        Map<KnownTables, Map<Store.Entry, Stamp>> doubts = new LinkedHashMap<>();
        bySource.forEach((source, read) -> doubts.put(
                source, source.doubted(link.apply(source.store()), (entry, name) -> read.containsKey(name))));
        if (!doubts.values().stream().allMatch(Map::isEmpty)) {
            release.run();
            doubts.forEach(KnownTables::revise);
        }
        bySource.forEach((source, read) -> read.forEach((name, planned) -> {
            StoredTable now = source.stored(name);
            if (now == null || !now.isReadAs(planned)) {
                throw source.changed(name);
            }
        }));
    }
}
