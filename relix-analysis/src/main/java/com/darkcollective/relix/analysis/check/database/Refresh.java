package com.darkcollective.relix.analysis.check.database;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.EvaluationException;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives some materialized views, and those that they read, the rows of their queries. */
public final class Refresh {
    private static final long MOST_WORK = 1_000_000;

    /** Each comes after those that it reads. */
    private final Map<Table, RelNode> queries = new LinkedHashMap<>();

    private final Set<RelationName> seen = new HashSet<>();

    private Refresh() {}

    /** Of the views that bound plans read. */
    public static Refresh forPlans(SymbolTable symbols, RelNode... plans) {
        Refresh refresh = new Refresh();
        for (RelNode plan : plans) {
            refresh.addReadBy(plan, symbols);
        }
        return refresh;
    }

    static Refresh ofAll(SymbolTable symbols) {
        Refresh refresh = new Refresh();
        for (Declaration declaration : symbols.declarations()) {
            if (declaration instanceof Table table) {
                refresh.add(table, symbols);
            }
        }
        return refresh;
    }

    private void addReadBy(RelNode plan, SymbolTable symbols) {
        for (RelNode node : Trees.operators(plan)) {
            if (node instanceof RelationNode scan) {
                add(scan.table(), symbols);
            }
        }
    }

    private void add(Table table, SymbolTable symbols) {
        RelNode query = seen.add(table.name()) ? queryOf(table, symbols) : null;
        if (query != null) {
            addReadBy(query, symbols);
            queries.put(table, query);
        }
    }

    /** The bound query of a materialized view. Null if its rows do not follow from the tables, and it is as good as one. */
    static @Nullable RelNode queryOf(Table table, SymbolTable symbols) {
        RelNode query = table.materializedQuery();
        try {
            RelNode bound = query == null ? null : Binder.bind(query, symbols).plan();
            return bound == null || bound.isVolatile() ? null : bound;
        } catch (BindingException outOfReach) {
            return null;
        }
    }

    /** In the order in which they are to be refreshed. */
    public List<Table> views() {
        return List.copyOf(queries.keySet());
    }

    /**
     * The database, with the views up to date.
     *
     * @throws EvaluationException if a query fails, so that there is no such database
     */
    public SymbolTable of(SymbolTable database) {
        SymbolTable fresh = database;
        for (Map.Entry<Table, RelNode> view : queries.entrySet()) {
            fresh = fresh.with(view.getKey()
                    .withRows(ReferenceEvaluator.over(fresh)
                            .withTime(RandomDatabases.NOW)
                            .withWorkLimit(MOST_WORK)
                            .evaluate(view.getValue())
                            .rows()));
        }
        return fresh;
    }
}
