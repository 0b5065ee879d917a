package com.darkcollective.relix.engine.scan;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.engine.catalog.Stamp;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.engine.catalog.StoredTable;
import com.darkcollective.relix.engine.connector.Connector;
import com.darkcollective.relix.engine.connector.ConnectorTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A connector, as one of the sources of a catalog. */
public final class ConnectorStore implements Store {
    private final Connector connector;
    private final ConnectorGuard guard;
    private final Consumer<Runnable> onStop;
    private volatile Map<String, ConnectorTable> tables = Map.of();

    public ConnectorStore(Connector connector, ConnectorGuard guard) {
        this(connector, guard, stopper -> {});
    }

    private ConnectorStore(Connector connector, ConnectorGuard guard, Consumer<Runnable> onStop) {
        this.connector = connector;
        this.guard = guard;
        this.onStop = onStop;
    }

    /** The same connector, for one run, which is handed the means to stop waiting for its {@link #stamps}. */
    public ConnectorStore link(Consumer<Runnable> onStop) {
        return new ConnectorStore(connector, guard, onStop);
    }

    @Override
    public Name name() {
        return Name.of(guard.source());
    }

    @Override
    public boolean isOneTable() {
        return false;
    }

    @Override
    public List<Entry> list() {
        Map<String, ConnectorTable> found = guard.await(() -> new TreeMap<>(connector.tables()));
        tables = found;
        return found.keySet().stream()
                .map(table -> new Entry(null, Name.of(table), true))
                .toList();
    }

    @Override
    public Map<Entry, Stamp> stamps(List<Entry> entries) {
        return guard.await(
                () -> {
                    Map<String, ConnectorTable> present = connector.tables();
                    Map<Entry, Stamp> stamps = new HashMap<>();
                    for (Entry entry : entries) {
                        ConnectorTable table = present.get(entry.name().text());
                        if (table != null) {
                            Table now = table.describe();
                            stamps.put(entry, new Stamp("", now.columns() + " " + now.uniqueKeys()));
                        }
                    }
                    return stamps;
                },
                onStop);
    }

    @Override
    public StoredTable describe(Entry entry, RelationName known) {
        ConnectorTable table = tables.get(entry.name().text());
        if (table == null) {
            throw guard.failure("it has no table " + entry.name());
        }
        return ScannedTable.describe(table, known, guard);
    }
}
