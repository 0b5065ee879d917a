package com.darkcollective.relix.engine.catalog;

import com.darkcollective.relix.analysis.Catalog;
import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.Statistics;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.catalog.SystemCatalogs;
import com.darkcollective.relix.analysis.routine.Routines;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.engine.jdbc.RemoteTable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tables of all the sources. A source is listed, and a table described, once and only when needed. */
public final class SourceCatalog implements Catalog {
    private record Key(Store store, Store.Entry entry) {}

    private final List<Store> stores;
    private final IdentityHashMap<Store, List<Store.Entry>> listings = new IdentityHashMap<>();
    private final Map<Key, Table> described = new HashMap<>();

    /** By the identity of the table's name, which its twin under a row filter shares and no declaration does. */
    private final IdentityHashMap<RelationName, StoredTable> stored = new IdentityHashMap<>();

    private final ZoneId zone;
    private @Nullable List<Table> materializedViews;

    private final IdentityHashMap<RelationName, Store> homes = new IdentityHashMap<>();
    private final IdentityHashMap<RelationName, Optional<RelNode>> definitions = new IdentityHashMap<>();
    private final java.util.function.Predicate<RelNode> runsAtHome;

    /** {@code runsAtHome} says whether one source would be sent the whole of a plan. */
    public SourceCatalog(List<Store> stores, ZoneId zone, java.util.function.Predicate<RelNode> runsAtHome) {
        this.runsAtHome = runsAtHome;
        this.zone = zone;
        this.stores = stores;
    }

    @Override
    public List<Table> find(RelationName name) {
        return Lists.map(keys(name), key -> described.computeIfAbsent(key, this::describe));
    }

    @Override
    public List<Name> names() {
        return stores.stream()
                .flatMap(store -> listing(store).stream())
                .map(Store.Entry::name)
                .toList();
    }

    @Override
    public RelationName nameAtHome(Table table) {
        StoredTable found = stored.get(table.name());
        return found == null ? table.name() : found.nameAtHome();
    }

    @Override
    public boolean areInOneDatabase(Table first, Table second) {
        StoredTable one = stored(first);
        StoredTable other = stored(second);
        return (one instanceof RemoteTable here && other instanceof RemoteTable there)
                ? here.database().equals(there.database())
                : one == other;
    }

    @Override
    public List<Table> materializedViews() {
        if (materializedViews == null) {
            materializedViews = stores.stream()
                    .flatMap(store -> store.materializedViews(symbolsOf(store)).stream())
                    .toList();
        }
        return materializedViews;
    }

    /** Another engine may have a view of that name, and not the tables. */
    @Override
    public @Nullable RelNode definitionOf(Table table, Planner target) {
        Store home = homes.get(table.name());
        StoredView view = viewOf(stored(table));
        if (home == null
                || view == null
                || !view.isTransparent()
                || (target != Planner.NONE
                        && !target.name().equals(home.planner().name()))) {
            return null;
        }
        return definitions
                .computeIfAbsent(
                        table.name(),
                        name -> Optional.ofNullable(view.read(symbolsOf(home)))
                                .filter(query -> hasColumns(query, table) && runsAtHome.test(query)))
                .orElse(null);
    }

    private static boolean hasColumns(RelNode query, Table view) {
        return Lists.map(
                        query.heading(),
                        column -> List.of(column.name().text(), column.type().declaredAs(null)))
                .equals(Lists.map(
                        view.columns(),
                        column -> List.of(column.name().text(), column.type().declaredAs(null))));
    }

    @Override
    public List<RelationName> relationsUnder(Table view) {
        Store home = homes.get(view.name());
        if (home == null) {
            return List.of();
        }
        Set<Store.Entry> reached = new LinkedHashSet<>();
        reach(home, viewOf(stored.get(view.name())), reached);
        return reached.stream().map(home::nameOf).toList();
    }

    private static @Nullable StoredView viewOf(@Nullable StoredTable table) {
        return table == null ? null : table.view();
    }

    /** A name in a view's text is taken for its namesakes in every schema, and a text that cannot be read for every table. */
    private void reach(Store store, @Nullable StoredView view, Set<Store.Entry> reached) {
        if (view == null) {
            return;
        }
        RelNode query = view.reads() == null ? view.read(symbolsOf(store)) : null;
        if (query == null || Lists.any(Trees.nodes(query), SourceCatalog::callsReader)) {
            reached.addAll(Objects.requireNonNullElse(view.reads(), listing(store)));
            return;
        }
        for (RelNode node : Trees.operators(query)) {
            for (Store.Entry entry : node instanceof RelationNode ? listing(store) : List.<Store.Entry>of()) {
                if (entry.name().matches(((RelationNode) node).name().name()) && reached.add(entry)) {
                    Table read = described.computeIfAbsent(new Key(store, entry), this::describe);
                    reach(store, viewOf(stored(read)), reached);
                }
            }
        }
    }

    private static boolean callsReader(AstNode node) {
        NativeFunction function = node instanceof Operand value ? NativeFunction.calledBy(value) : null;
        return function != null && function.has(FunctionProperty.READS_TABLES);
    }

    /** What names mean in a source's own SQL. */
    private SymbolTable symbolsOf(Store store) {
        return SymbolTable.empty()
                .with(store.routines())
                .asking(name -> Lists.map(
                        keys(store, name, name.schema()), key -> described.computeIfAbsent(key, this::describe)));
    }

    /** Where the rows of a table are, or null if it came from no source. */
    public @Nullable StoredTable stored(Table table) {
        StoredTable found = stored.get(table.name());
        return found != null
                        && table.rows().isEmpty()
                        && table.columns().equals(found.table().columns())
                ? found
                : null;
    }

    /** Whether a table is a source's, or was made from one, as an INSERT would make it. */
    public boolean gaveRiseTo(Table table) {
        return stored.containsKey(table.name());
    }

    /** A source that has a table of this name, or null. */
    public @Nullable Name holderOf(RelationName name) {
        List<Key> keys = keys(name);
        return keys.isEmpty() ? null : keys.get(0).store().name();
    }

    /** A source's name settles the matter, so that no other source is opened. It may also name a schema there. */
    private List<Key> keys(RelationName name) {
        Name qualifier = name.schema();
        Table system = SystemCatalogs.find(name);
        List<Store> servers = system == null
                ? List.of()
                : stores.stream().filter(Store::hasSystemCatalogs).toList();
        if (qualifier != null && system != null && servers.size() == 1) {
            return List.of(new Key(
                    servers.get(0),
                    new Store.Entry(qualifier.folded(), system.name().name(), false)));
        }
        for (Store store : stores) {
            if (qualifier == null
                    ? store.isOneTable() && store.name().matches(name.name())
                    : store.name().matches(qualifier)) {
                List<Key> usual = keys(store, name, null);
                return usual.isEmpty() && qualifier != null ? keys(store, name, qualifier) : usual;
            }
        }
        return stores.stream()
                .flatMap(store -> keys(store, name, qualifier).stream())
                .toList();
    }

    private List<Key> keys(Store store, RelationName name, @Nullable Name schema) {
        List<Key> keys = new ArrayList<>();
        for (Store.Entry entry : listing(store)) {
            if (!entry.name().matches(name.name())) {
                continue;
            }
            if (schema == null
                    ? entry.isDefault()
                    : entry.schema() != null && schema.matches(Name.of(entry.schema()))) {
                keys.add(new Key(store, entry));
            }
        }
        return keys;
    }

    private List<Store.Entry> listing(Store store) {
        return listings.computeIfAbsent(store, Store::list);
    }

    private Table describe(Key key) {
        StoredTable table = key.store().describe(key.entry(), key.store().nameOf(key.entry()));
        stored.put(table.table().name(), table);
        homes.put(table.table().name(), key.store());
        return table.table();
    }

    /** The statistics of every table. Its source is named only if another has a table of that name. */
    public Statistics statistics() {
        Map<Key, TableStatistics> found = new LinkedHashMap<>();
        stores.forEach(store ->
                store.statistics().forEach((entry, figures) -> found.put(new Key(store, entry), figures)));
        Map<String, Long> namesakes = found.keySet().stream()
                .filter(key -> key.entry().isDefault())
                .collect(Collectors.groupingBy(key -> key.entry().name().folded(), Collectors.counting()));
        Map<RelationName, TableStatistics> named = new TreeMap<>(Comparator.comparing(RelationName::toString));
        found.forEach((key, figures) -> {
            Store.Entry entry = key.entry();
            boolean alone =
                    entry.isDefault() && namesakes.getOrDefault(entry.name().folded(), 0L) == 1;
            named.put(alone ? new RelationName(null, entry.name()) : key.store().nameOf(entry), figures);
        });
        return Statistics.of(named);
    }

    /** What extensions and users have added to the sources. */
    public Routines routines() {
        List<Store> extensible = extensible();
        return extensible.isEmpty() ? Routines.NONE : new SourceRoutines(extensible, listings::containsKey);
    }

    /** The sources that can have routines of their own, in the order in which they were given. */
    public List<Store> extensible() {
        return stores.stream()
                .filter(store -> store.routines() != Routines.NONE)
                .toList();
    }

    @Override
    public ZoneId timeZone() {
        return zone;
    }
}
