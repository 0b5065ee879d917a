package com.darkcollective.relix.engine.catalog;

import com.darkcollective.relix.analysis.Catalog;
import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.Statistics;
import com.darkcollective.relix.analysis.routine.Routines;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.engine.catalog.SourceTables.Listed;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The tables of all the sources, for any thread. A source is listed, and a table described, only when needed. The
 * catalogs of one federation share what they know, and each asks once whether a table is still so.
 */
public final class SourceCatalog implements Catalog {
    private final SourceTables tables;
    private final SourceViews views;
    private final ZoneId zone;
    private final Predicate<RelNode> runsInOneSource;
    private final Set<KnownTables> asked = ConcurrentHashMap.newKeySet();
    private final Set<Listed> checked = ConcurrentHashMap.newKeySet();

    public SourceCatalog(List<Store> stores, ZoneId zone, Predicate<RelNode> runsInOneSource) {
        this(new SourceTables(stores), zone, runsInOneSource);
    }

    private SourceCatalog(SourceTables tables, ZoneId zone, Predicate<RelNode> runsInOneSource) {
        this.tables = tables;
        this.views = new SourceViews(tables, runsInOneSource);
        this.zone = zone;
        this.runsInOneSource = runsInOneSource;
    }

    /** The same tables, of which none has been checked yet. */
    public SourceCatalog afresh() {
        return new SourceCatalog(tables, zone, runsInOneSource);
    }

    public void forget() {
        tables.sources().forEach(KnownTables::forget);
    }

    /** A name that no known table has may be that of a new one. */
    @Override
    public List<Table> find(RelationName name) {
        List<Listed> found = tables.named(name, KnownTables::listing);
        if (!found.isEmpty()) {
            found.forEach(this::check);
            found = tables.named(name, KnownTables::listing);
        }
        return Lists.map(found.isEmpty() ? tables.named(name, KnownTables::listAgain) : found, Listed::table);
    }

    @Override
    public boolean answersTo(Name catalog) {
        return Lists.any(tables.sources(), source -> source.store().name().matches(catalog));
    }

    /** One question covers the schemas of all a source's tables, but not their rows. */
    private void check(Listed listed) {
        if (!checked.contains(listed)
                && (!asked.contains(listed.source()) || listed.source().dependsOnRows(listed.entry()))) {
            listed.source()
                    .revise(listed.source().doubted(listed.store(), (entry, name) -> entry.equals(listed.entry())));
            asked.add(listed.source());
        }
        checked.add(listed);
    }

    /** The names of a source's tables, as it lists them now. */
    public List<RelationName> tablesOf(Store store) {
        return Lists.map(tables.source(store).listAgain(), store::nameOf);
    }

    /** The table that has one of those names, or null. */
    public @Nullable Table tableOf(Store store, RelationName name) {
        KnownTables source = tables.source(store);
        Predicate<Store.Entry> named = entry -> store.nameOf(entry).equals(name);
        source.listing().stream().filter(named).forEach(entry -> check(new Listed(source, entry)));
        return source.listing().stream()
                .filter(named)
                .findFirst()
                .map(source::table)
                .orElse(null);
    }

    @Override
    public List<Name> names() {
        return tables.sources().stream()
                .flatMap(source -> source.listing().stream())
                .map(Store.Entry::name)
                .toList();
    }

    @Override
    public RelationName nameAtHome(Table table) {
        StoredTable found = tables.originalOf(table);
        return found == null ? table.name() : found.nameAtHome();
    }

    @Override
    public boolean areInOneDatabase(Table first, Table second) {
        StoredTable one = tables.stored(first);
        StoredTable other = tables.stored(second);
        KnownTables owner = tables.owner(first);
        return one == other
                || (one != null
                        && other != null
                        && owner != null
                        && owner == tables.owner(second)
                        && owner.store().runsSql());
    }

    @Override
    public List<Table> materializedViews() {
        return views.materializedViews();
    }

    @Override
    public @Nullable RelNode definitionOf(Table table, Planner target) {
        return views.definitionOf(table, target);
    }

    @Override
    public List<RelationName> relationsUnder(Table view) {
        return views.relationsUnder(view);
    }

    /** Where the rows of a table are, or null if it came from no source. */
    public @Nullable StoredTable stored(Table table) {
        return tables.stored(table);
    }

    public Premises premises(RelNode plan) {
        return Premises.of(plan, tables.sources());
    }

    public Statistics statistics() {
        return tables.statistics();
    }

    /** Whether a table is a source's, or was made from one, as an INSERT would make it. */
    public boolean gaveRiseTo(Table table) {
        return tables.owner(table) != null;
    }

    /** A source that has a table of this name, or null. */
    public @Nullable Name holderOf(RelationName name) {
        List<Listed> found = tables.named(name, KnownTables::listing);
        return found.isEmpty() ? null : found.get(0).store().name();
    }

    /** What extensions and users have added to the sources. */
    public Routines routines() {
        List<Store> extensible = extensible();
        return extensible.isEmpty()
                ? Routines.NONE
                : new SourceRoutines(extensible, store -> tables.source(store).isOpen());
    }

    /** The sources that can have routines of their own, in the order in which they were given. */
    public List<Store> extensible() {
        return tables.sources().stream()
                .map(KnownTables::store)
                .filter(store -> store.routines() != Routines.NONE)
                .toList();
    }

    @Override
    public ZoneId timeZone() {
        return zone;
    }
}
