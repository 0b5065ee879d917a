package com.darkcollective.relix.engine.catalog;

import com.darkcollective.relix.analysis.Statistics;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.catalog.SystemCatalogs;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableStatistics;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which source a name means, and which one a table came from. All the catalogs of a federation share it. */
final class SourceTables {
    /** A table that a source lists. It is described when first asked for. */
    record Listed(KnownTables source, Store.Entry entry) {
        Store store() {
            return source.store();
        }

        Table table() {
            return source.table(entry);
        }
    }

    private final List<KnownTables> sources;

    SourceTables(List<Store> stores) {
        this.sources = Lists.map(stores, KnownTables::new);
    }

    /** In the order in which they were given. */
    List<KnownTables> sources() {
        return sources;
    }

    KnownTables source(Store store) {
        return sources.stream()
                .filter(source -> source.store().equals(store))
                .findFirst()
                .orElseThrow();
    }

    @Nullable
    KnownTables owner(Table table) {
        for (KnownTables source : sources) {
            if (source.stored(table.name()) != null) {
                return source;
            }
        }
        return null;
    }

    /** The source's table that a table is, or was made from. */
    @Nullable
    StoredTable originalOf(Table table) {
        KnownTables owner = owner(table);
        return owner == null ? null : owner.stored(table.name());
    }

    /** Where the rows of a table are, or null if it came from no source. */
    @Nullable
    StoredTable stored(Table table) {
        StoredTable found = originalOf(table);
        return found != null
                        && table.rows().isEmpty()
                        && table.columns().equals(found.table().columns())
                ? found
                : null;
    }

    /** A source's name settles the matter, so that no other source is opened. It may also name a schema there. */
    List<Listed> named(RelationName name, Function<KnownTables, List<Store.Entry>> listing) {
        Name qualifier = name.schema();
        if (name.catalog() != null) {
            return sources.stream()
                    .filter(source -> source.store().name().matches(name.catalog()))
                    .flatMap(source -> namedIn(source, listing.apply(source), name, qualifier).stream())
                    .toList();
        }
        Table system = SystemCatalogs.find(name);
        List<KnownTables> servers = system == null
                ? List.of()
                : sources.stream()
                        .filter(source -> source.store().hasSystemCatalogs())
                        .toList();
        if (qualifier != null && system != null && servers.size() == 1) {
            return List.of(new Listed(
                    servers.get(0),
                    new Store.Entry(qualifier.folded(), system.name().name(), false)));
        }
        for (KnownTables source : sources) {
            Store store = source.store();
            if (qualifier == null
                    ? store.isOneTable() && store.name().matches(name.name())
                    : store.name().matches(qualifier)) {
                List<Store.Entry> entries = listing.apply(source);
                List<Listed> usual = namedIn(source, entries, name, null);
                return usual.isEmpty() && qualifier != null ? namedIn(source, entries, name, qualifier) : usual;
            }
        }
        return sources.stream()
                .flatMap(source -> namedIn(source, listing.apply(source), name, qualifier).stream())
                .toList();
    }

    private static List<Listed> namedIn(
            KnownTables source, List<Store.Entry> entries, RelationName name, @Nullable Name schema) {
        List<Listed> found = new ArrayList<>();
        for (Store.Entry entry : entries) {
            if (!entry.name().matches(name.name())) {
                continue;
            }
            if (schema == null
                    ? entry.isDefault()
                    : entry.schema() != null && schema.matches(Name.of(entry.schema()))) {
                found.add(new Listed(source, entry));
            }
        }
        return found;
    }

    /** What names mean in a source's own SQL. */
    static SymbolTable symbolsOf(KnownTables source) {
        return SymbolTable.empty()
                .with(source.store().routines())
                .asking(name -> Lists.map(namedIn(source, source.listing(), name, name.schema()), Listed::table));
    }

    /** The statistics of every table. Its source is named only if another has a table of that name. */
    Statistics statistics() {
        Map<Listed, TableStatistics> found = new LinkedHashMap<>();
        sources.forEach(source ->
                source.store().statistics().forEach((entry, figures) -> found.put(new Listed(source, entry), figures)));
        Map<String, Long> namesakes = found.keySet().stream()
                .filter(table -> table.entry().isDefault())
                .collect(Collectors.groupingBy(table -> table.entry().name().folded(), Collectors.counting()));
        Map<RelationName, TableStatistics> named = new TreeMap<>(Comparator.comparing(RelationName::toString));
        found.forEach((table, figures) -> {
            Store.Entry entry = table.entry();
            boolean alone =
                    entry.isDefault() && namesakes.getOrDefault(entry.name().folded(), 0L) == 1;
            named.put(
                    alone ? new RelationName(null, entry.name()) : table.store().nameOf(entry), figures);
        });
        return Statistics.of(named);
    }
}
