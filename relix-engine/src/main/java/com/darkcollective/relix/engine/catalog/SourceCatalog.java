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
import com.darkcollective.relix.ast.internal.Binding;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableStatistics;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The tables of all the sources, for any thread. A source is listed, and a table described, only when needed. The
 * catalogs of one federation share what they know, and each asks once whether a table is still so.
 */
public final class SourceCatalog implements Catalog {
    private record Key(KnownTables source, Store.Entry entry) {
        Store store() {
            return source.store();
        }

        Table table() {
            return source.table(entry);
        }
    }

    private record Definition(StoredTable view, Optional<RelNode> query) {}

    private final List<KnownTables> sources;
    private final ZoneId zone;
    private final java.util.function.Predicate<RelNode> runsAtHome;
    private final Set<KnownTables> asked = ConcurrentHashMap.newKeySet();
    private final Set<Key> checked = ConcurrentHashMap.newKeySet();
    private final Map<RelationName, Definition> definitions = new ConcurrentHashMap<>();
    private volatile @Nullable List<Table> materializedViews;

    /** {@code runsAtHome} says whether one source would be sent the whole of a plan. */
    public SourceCatalog(List<Store> stores, ZoneId zone, java.util.function.Predicate<RelNode> runsAtHome) {
        this(zone, Lists.map(stores, KnownTables::new), runsAtHome);
    }

    private SourceCatalog(ZoneId zone, List<KnownTables> sources, java.util.function.Predicate<RelNode> runsAtHome) {
        this.runsAtHome = runsAtHome;
        this.zone = zone;
        this.sources = sources;
    }

    /** The same tables, of which none has been checked yet. */
    public SourceCatalog afresh() {
        return new SourceCatalog(zone, sources, runsAtHome);
    }

    public void forget() {
        sources.forEach(KnownTables::forget);
    }

    /** A name that no known table has may be that of a new one. */
    @Override
    public List<Table> find(RelationName name) {
        List<Key> keys = keys(name, KnownTables::listing);
        if (!keys.isEmpty()) {
            keys.forEach(this::check);
            keys = keys(name, KnownTables::listing);
        }
        return Lists.map(keys.isEmpty() ? keys(name, KnownTables::listAgain) : keys, Key::table);
    }

    @Override
    public boolean answersTo(Name catalog) {
        return Lists.any(sources, source -> source.store().name().matches(catalog));
    }

    /** One question covers the schemas of all a source's tables, but not their rows. */
    private void check(Key key) {
        if (!checked.contains(key)
                && (!asked.contains(key.source()) || key.source().dependsOnRows(key.entry()))) {
            key.source().revise(key.source().doubted(key.store(), (entry, name) -> entry.equals(key.entry())));
            asked.add(key.source());
        }
        checked.add(key);
    }

    /** The names of a source's tables, as it lists them now. */
    public List<RelationName> tablesOf(Store store) {
        return Lists.map(source(store).listAgain(), store::nameOf);
    }

    /** The table that has one of those names, or null. */
    public @Nullable Table tableOf(Store store, RelationName name) {
        KnownTables source = source(store);
        java.util.function.Predicate<Store.Entry> named =
                entry -> store.nameOf(entry).equals(name);
        source.listing().stream().filter(named).forEach(entry -> check(new Key(source, entry)));
        return source.listing().stream()
                .filter(named)
                .findFirst()
                .map(source::table)
                .orElse(null);
    }

    private KnownTables source(Store store) {
        return sources.stream()
                .filter(source -> source.store().equals(store))
                .findFirst()
                .orElseThrow();
    }

    private @Nullable KnownTables home(Table table) {
        for (KnownTables source : sources) {
            if (source.stored(table.name()) != null) {
                return source;
            }
        }
        return null;
    }

    private @Nullable StoredTable origin(Table table) {
        KnownTables home = home(table);
        return home == null ? null : home.stored(table.name());
    }

    /** What a plan takes for granted: the tables that it reads, and those that the optimizer found it could do without. */
    public Premises premises(RelNode plan) {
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

    @Override
    public List<Name> names() {
        return sources.stream()
                .flatMap(source -> source.listing().stream())
                .map(Store.Entry::name)
                .toList();
    }

    @Override
    public RelationName nameAtHome(Table table) {
        StoredTable found = origin(table);
        return found == null ? table.name() : found.nameAtHome();
    }

    @Override
    public boolean areInOneDatabase(Table first, Table second) {
        StoredTable one = stored(first);
        StoredTable other = stored(second);
        KnownTables home = home(first);
        return one == other
                || (one != null
                        && other != null
                        && home != null
                        && home == home(second)
                        && home.store().runsSql());
    }

    @Override
    public List<Table> materializedViews() {
        if (materializedViews == null) {
            materializedViews = sources.stream()
                    .flatMap(source -> source.store().materializedViews(symbolsOf(source)).stream())
                    .toList();
        }
        return materializedViews;
    }

    /** Another engine may have a view of that name, and not the tables. */
    @Override
    public @Nullable RelNode definitionOf(Table table, Planner target) {
        KnownTables home = home(table);
        StoredTable stored = stored(table);
        StoredView view = viewOf(stored);
        if (home == null
                || stored == null
                || view == null
                || !view.isTransparent()
                || (target != Planner.NONE
                        && !target.name().equals(home.store().planner().name()))) {
            return null;
        }
        Definition known = definitions.get(table.name());
        if (known == null || known.view() != stored) {
            known = new Definition(
                    stored,
                    Optional.ofNullable(view.read(symbolsOf(home)))
                            .filter(query -> StoredView.hasColumns(query, table) && runsAtHome.test(query)));
            definitions.put(table.name(), known);
        }
        return known.query().orElse(null);
    }

    @Override
    public List<RelationName> relationsUnder(Table view) {
        KnownTables home = home(view);
        if (home == null) {
            return List.of();
        }
        Set<Store.Entry> reached = new LinkedHashSet<>();
        reach(home, viewOf(origin(view)), reached);
        return reached.stream().map(home.store()::nameOf).toList();
    }

    private static @Nullable StoredView viewOf(@Nullable StoredTable table) {
        return table == null ? null : table.view();
    }

    /** A name in a view's text is taken for its namesakes in every schema, and a text that cannot be read for every table. */
    private void reach(KnownTables source, @Nullable StoredView view, Set<Store.Entry> reached) {
        if (view == null) {
            return;
        }
        RelNode query = view.reads() == null ? view.read(symbolsOf(source)) : null;
        if (query == null || Lists.any(Trees.nodes(query), SourceCatalog::callsReader)) {
            reached.addAll(Objects.requireNonNullElse(view.reads(), source.listing()));
            return;
        }
        for (RelNode node : Trees.operators(query)) {
            for (Store.Entry entry : node instanceof RelationNode ? source.listing() : List.<Store.Entry>of()) {
                if (entry.name().matches(((RelationNode) node).name().name()) && reached.add(entry)) {
                    Table read = source.table(entry);
                    reach(source, viewOf(stored(read)), reached);
                }
            }
        }
    }

    private static boolean callsReader(AstNode node) {
        NativeFunction function = node instanceof Operand value ? NativeFunction.calledBy(value) : null;
        return function != null && function.has(FunctionProperty.READS_TABLES);
    }

    /** What names mean in a source's own SQL. */
    private SymbolTable symbolsOf(KnownTables source) {
        return SymbolTable.empty()
                .with(source.store().routines())
                .asking(name -> Lists.map(keys(source, source.listing(), name, name.schema()), Key::table));
    }

    /** Where the rows of a table are, or null if it came from no source. */
    public @Nullable StoredTable stored(Table table) {
        StoredTable found = origin(table);
        return found != null
                        && table.rows().isEmpty()
                        && table.columns().equals(found.table().columns())
                ? found
                : null;
    }

    /** Whether a table is a source's, or was made from one, as an INSERT would make it. */
    public boolean gaveRiseTo(Table table) {
        return home(table) != null;
    }

    /** A source that has a table of this name, or null. */
    public @Nullable Name holderOf(RelationName name) {
        List<Key> keys = keys(name, KnownTables::listing);
        return keys.isEmpty() ? null : keys.get(0).store().name();
    }

    /** A source's name settles the matter, so that no other source is opened. It may also name a schema there. */
    private List<Key> keys(RelationName name, Function<KnownTables, List<Store.Entry>> listing) {
        Name qualifier = name.schema();
        if (name.catalog() != null) {
            return sources.stream()
                    .filter(source -> source.store().name().matches(name.catalog()))
                    .flatMap(source -> keys(source, listing.apply(source), name, qualifier).stream())
                    .toList();
        }
        Table system = SystemCatalogs.find(name);
        List<KnownTables> servers = system == null
                ? List.of()
                : sources.stream()
                        .filter(source -> source.store().hasSystemCatalogs())
                        .toList();
        if (qualifier != null && system != null && servers.size() == 1) {
            return List.of(new Key(
                    servers.get(0),
                    new Store.Entry(qualifier.folded(), system.name().name(), false)));
        }
        for (KnownTables source : sources) {
            Store store = source.store();
            if (qualifier == null
                    ? store.isOneTable() && store.name().matches(name.name())
                    : store.name().matches(qualifier)) {
                List<Store.Entry> entries = listing.apply(source);
                List<Key> usual = keys(source, entries, name, null);
                return usual.isEmpty() && qualifier != null ? keys(source, entries, name, qualifier) : usual;
            }
        }
        return sources.stream()
                .flatMap(source -> keys(source, listing.apply(source), name, qualifier).stream())
                .toList();
    }

    private static List<Key> keys(
            KnownTables source, List<Store.Entry> entries, RelationName name, @Nullable Name schema) {
        List<Key> keys = new ArrayList<>();
        for (Store.Entry entry : entries) {
            if (!entry.name().matches(name.name())) {
                continue;
            }
            if (schema == null
                    ? entry.isDefault()
                    : entry.schema() != null && schema.matches(Name.of(entry.schema()))) {
                keys.add(new Key(source, entry));
            }
        }
        return keys;
    }

    /** The statistics of every table. Its source is named only if another has a table of that name. */
    public Statistics statistics() {
        Map<Key, TableStatistics> found = new LinkedHashMap<>();
        sources.forEach(source ->
                source.store().statistics().forEach((entry, figures) -> found.put(new Key(source, entry), figures)));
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
        return extensible.isEmpty()
                ? Routines.NONE
                : new SourceRoutines(extensible, store -> source(store).isOpen());
    }

    /** The sources that can have routines of their own, in the order in which they were given. */
    public List<Store> extensible() {
        return sources.stream()
                .map(KnownTables::store)
                .filter(store -> store.routines() != Routines.NONE)
                .toList();
    }

    @Override
    public ZoneId timeZone() {
        return zone;
    }
}
