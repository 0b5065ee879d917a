package com.darkcollective.relix.engine.catalog;

import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Check;
import com.darkcollective.relix.ast.script.Index;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.engine.SourceException.Reason;
import com.darkcollective.relix.engine.catalog.Store.Entry;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one source, for any thread. A table is told by the identity of its name, which its twin under a row
 * filter shares and no declaration does. It keeps that name while plans made for it stay right; then the name is retired.
 */
final class KnownTables {
    private record Known(Entry entry, StoredTable stored, Stamp stamp) {
        RelationName name() {
            return stored.table().name();
        }
    }

    private final Store store;
    private final Map<Entry, Known> byEntry = new ConcurrentHashMap<>();
    private final Map<RelationName, Known> byName = Collections.synchronizedMap(new IdentityHashMap<>());
    private final Set<RelationName> retired = Collections.newSetFromMap(
            Caffeine.newBuilder().weakKeys().<RelationName, Boolean>build().asMap());
    private volatile @Nullable List<Entry> listing;

    KnownTables(Store store) {
        this.store = store;
    }

    Store store() {
        return store;
    }

    boolean isOpen() {
        return listing != null;
    }

    List<Entry> listing() {
        List<Entry> known = listing;
        return known == null ? listAgain() : known;
    }

    List<Entry> listAgain() {
        List<Entry> now = store.list();
        listing = now;
        return now;
    }

    Table table(Entry entry) {
        Known known = byEntry.get(entry);
        return (known == null ? describe(entry) : known).stored().table();
    }

    boolean dependsOnRows(Entry entry) {
        Known known = byEntry.get(entry);
        return known != null && !known.stamp().contents().isEmpty();
    }

    /** The stamp is taken first, so a change that comes between the two is noticed later. */
    private synchronized Known describe(Entry entry) {
        Known known = byEntry.get(entry);
        if (known != null) {
            return known;
        }
        Stamp stamp = store.stamps(List.of(entry)).getOrDefault(entry, Stamp.NONE);
        return keep(new Known(entry, store.describe(entry, store.nameOf(entry)), stamp));
    }

    private Known keep(Known known) {
        byName.put(known.name(), known);
        byEntry.put(known.entry(), known);
        return known;
    }

    /** Null if the name is not from here. */
    @Nullable
    StoredTable stored(RelationName name) {
        Known known = byName.get(name);
        if (known == null && retired.contains(name)) {
            throw changed(name);
        }
        return known == null ? null : known.stored();
    }

    SourceException changed(RelationName name) {
        return new SourceException(
                "source " + store.name() + ": " + name.name()
                        + ", or a table beside it, has changed since the query was read; read and plan it again",
                Reason.SCHEMA_CHANGED);
    }

    /**
     * The tables that may no longer be as they were described. Rows matter only in those that are read, but the schema of any
     * may: an optimized plan does not show the views that were opened for it, or the tables that it could do without.
     *
     * @param link the store, or a query's own connection to it
     */
    Map<Entry, Stamp> doubted(Store link, BiPredicate<Entry, RelationName> isRead) {
        List<Known> all = byEntry.values().stream()
                .filter(known -> !known.stamp().schema().isEmpty() || isRead.test(known.entry(), known.name()))
                .toList();
        Map<Entry, Stamp> now = all.isEmpty() ? Map.of() : link.stamps(Lists.map(all, Known::entry));
        Map<Entry, Stamp> doubted = new HashMap<>();
        for (Known known : all) {
            Stamp stamp = now.getOrDefault(known.entry(), Stamp.NONE);
            if (isRead.test(known.entry(), known.name())
                    ? !stamp.equals(known.stamp())
                    : !stamp.schema().equals(known.stamp().schema())) {
                doubted.put(known.entry(), stamp);
            }
        }
        return doubted;
    }

    /** Describes again the tables that now have these stamps. */
    void revise(Map<Entry, Stamp> doubted) {
        if (!doubted.isEmpty()) {
            synchronized (this) {
                store.forgetRoutines();
                List<Entry> present = listAgain();
                doubted.forEach((entry, stamp) -> revise(entry, stamp, present.contains(entry)));
            }
        }
    }

    private void revise(Entry entry, Stamp stamp, boolean isPresent) {
        Known old = byEntry.get(entry);
        if (old == null || old.stamp().equals(stamp)) {
            return;
        }
        if (!isPresent) {
            retire(old);
            return;
        }
        StoredTable now;
        try {
            now = store.describe(entry, old.name());
        } catch (SourceException unreadable) {
            forget(); // Only the queries that name it should fail, and they will meet this again.
            return;
        }
        if (!keepsPromises(old.stored(), now)) {
            forget();
        } else if (now.isLike(old.stored())) {
            keep(new Known(entry, now, stamp));
        } else {
            retire(old);
        }
    }

    /** Whether all still holds from which the optimizer may have concluded that a table need not be read. */
    private static boolean keepsPromises(StoredTable old, StoredTable now) {
        Table before = old.table();
        Table after = now.table();
        return Objects.equals(old.view(), now.view())
                && before.hasRowSecurity() == after.hasRowSecurity()
                && keys(after).containsAll(keys(before))
                && after.foreignKeys().containsAll(before.foreignKeys())
                && checks(after).containsAll(checks(before))
                && uniqueIndexes(after).containsAll(uniqueIndexes(before))
                && before.columns().stream()
                        .allMatch(column -> column.nullable() || after.columns().contains(column));
    }

    private static List<?> keys(Table table) {
        return Lists.map(table.uniqueKeys(), key -> Lists.map(key, table.columns()::get));
    }

    private static List<?> uniqueIndexes(Table table) {
        return table.indexes().stream()
                .filter(Index::isUnique)
                .map(index -> List.of(index.keys(), Optional.ofNullable(index.condition())))
                .toList();
    }

    private static List<?> checks(Table table) {
        return table.checks().stream()
                .filter(Check::isTrusted)
                .map(Check::condition)
                .toList();
    }

    private void retire(Known known) {
        retired.add(known.name());
        byEntry.remove(known.entry());
        byName.remove(known.name());
    }

    synchronized void forget() {
        byEntry.values().forEach(this::retire);
        store.forgetRoutines();
        listing = null;
    }
}
