package com.darkcollective.relix.analysis.check.database;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.KeyPositions;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The trusted constraints of some tables, and of all those that they refer to. A database is a list of these tables with
 * rows, in which a parent comes before its children unless they are in a cycle.
 */
public final class Integrity {
    /** A row of a table. */
    public record Row(Table table, List<@Nullable Object> values) {}

    final List<Table> tables = new ArrayList<>();
    final List<RowConstraints> constraints = new ArrayList<>();
    final List<List<Link>> links = new ArrayList<>();
    private final SymbolTable symbols;
    private final Map<RelationName, Table> byName = new HashMap<>();

    Integrity(SymbolTable symbols, Collection<Table> read) {
        this.symbols = symbols;
        read.forEach(table -> byName.putIfAbsent(table.name(), table));
        Set<RelationName> seen = new HashSet<>();
        read.forEach(table -> addAfterParents(table, seen));
        for (Table table : tables) {
            constraints.add(new RowConstraints(table));
            List<Link> own = new ArrayList<>();
            for (ForeignKey key : table.foreignKeys()) {
                Table parent = parentOf(key);
                if (parent != null) {
                    own.add(new Link(
                            Lists.map(key.columns(), column -> Slot.of(table, table.positionOf(column))),
                            tables.indexOf(parent),
                            Lists.map(KeyPositions.referenced(key, parent), position -> Slot.of(parent, position))));
                }
            }
            links.add(own);
        }
    }

    private void addAfterParents(@Nullable Table table, Set<RelationName> seen) {
        if (table != null && seen.add(table.name())) {
            table.foreignKeys().forEach(key -> addAfterParents(parentOf(key), seen));
            tables.add(table);
        }
    }

    private @Nullable Table parentOf(ForeignKey key) {
        if (!key.isTrusted() || !(symbols.find(key.referencedTable()) instanceof Table parent)) {
            return null;
        }
        List<Integer> referenced = KeyPositions.referenced(key, parent);
        return referenced.size() != key.columns().size() || referenced.contains(-1)
                ? null
                : byName.computeIfAbsent(parent.name(), name -> parent);
    }

    boolean isReferenced(int table) {
        return Lists.any(links, own -> Lists.any(own, link -> link.parent() == table));
    }

    /** Whether some row was let in although a CHECK or a unique index could not be computed for it. */
    public boolean hasGuessed() {
        return Lists.any(constraints, each -> each.guessed);
    }

    public boolean holds(List<Table> database) {
        return IntStream.range(0, tables.size())
                .allMatch(i -> constraints.get(i).hold(database.get(i).rows())
                        && Lists.all(database.get(i).rows(), row -> hasParents(i, row, database)));
    }

    private boolean hasParents(int table, List<@Nullable Object> row, List<Table> database) {
        return Lists.all(
                links.get(table),
                link -> link.holds(row, database.get(link.parent()).rows()));
    }

    /** Deletes the rows that lack a parent, and theirs in turn. */
    public List<Table> cascaded(List<Table> database) {
        List<Table> rest = new ArrayList<>(database);
        for (int i = 0; i < rest.size(); i++) {
            int table = i;
            List<List<@Nullable Object>> kept = rest.get(i).rows().stream()
                    .filter(row -> hasParents(table, row, rest))
                    .toList();
            if (kept.size() < rest.get(i).rows().size()) {
                rest.set(i, rest.get(i).withRows(kept));
                i = -1;
            }
        }
        return rest;
    }

    /** Gives the rows that lack a parent the first that there is, or else NULL. That may break another constraint. */
    public List<Table> adopted(List<Table> database) {
        return Lists.zip(
                database,
                links,
                (table, own) -> table.withRows(Lists.map(table.rows(), row -> {
                    List<@Nullable Object> changed = new ArrayList<>(row);
                    for (Link link : own) {
                        List<List<@Nullable Object>> parents =
                                database.get(link.parent()).rows();
                        if (!link.holds(changed, parents)) {
                            link.point(changed, parents.isEmpty() ? null : parents.get(0));
                        }
                    }
                    return changed;
                })));
    }

    /** The rows in an order in which they can be inserted. Each goes alone, but for those that wait for one another. */
    public List<List<Row>> batches(List<Table> database) {
        List<List<Row>> batches = new ArrayList<>();
        List<List<List<@Nullable Object>>> inserted = Lists.map(database, any -> new ArrayList<>());
        List<Row> waiting = new ArrayList<>();
        database.forEach(table -> table.rows().forEach(row -> waiting.add(new Row(table, row))));
        for (int i = 0; i < waiting.size(); i++) {
            Row row = waiting.get(i);
            int table = database.indexOf(row.table);
            inserted.get(table).add(row.values); // It may be its own parent.
            if (Lists.all(links.get(table), link -> link.holds(row.values, inserted.get(link.parent())))) {
                batches.add(List.of(waiting.remove(i)));
                i = -1;
            } else {
                inserted.get(table).remove(row.values);
            }
        }
        return waiting.isEmpty() ? batches : Lists.concat(batches, List.of(waiting));
    }
}
