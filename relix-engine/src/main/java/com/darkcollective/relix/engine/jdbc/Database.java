package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.routine.Routines;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.engine.catalog.Origin;
import com.darkcollective.relix.engine.catalog.Stamp;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.engine.catalog.StoredTable;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.DialectProfile;
import com.darkcollective.relix.sql.dialect.Fidelity;
import com.darkcollective.relix.sql.dialect.Quirk;
import java.time.Duration;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A database as a source: its tables, and what it can compute. For any thread. Statements go through a {@link Link}. */
public final class Database implements Store, Origin {
    private final Name name;
    private final String label;
    private final ConnectionSource connections;
    private final @Nullable Duration timeout;
    private final ZoneId zone;

    /** Null if each look-up in the catalog takes a link of its own. */
    private final @Nullable Link catalogLink;

    private final Set<Link> lookUps = ConcurrentHashMap.newKeySet();
    private final Set<Quirk> quirks = ConcurrentHashMap.newKeySet();
    private volatile Routines routines;

    public Database(String name, String label, ConnectionSource connections, @Nullable Duration timeout, ZoneId zone) {
        this(Name.of(name), label, connections, timeout, zone, null);
    }

    private Database(
            Name name,
            String label,
            ConnectionSource connections,
            @Nullable Duration timeout,
            ZoneId zone,
            @Nullable Link catalogLink) {
        this.name = name;
        this.label = label;
        this.connections = connections;
        this.timeout = timeout;
        this.zone = zone;
        this.catalogLink = catalogLink;
        this.routines = connections.vendor().routines(this);
    }

    @Override
    public Name name() {
        return name;
    }

    /** The time zone of its sessions. */
    public ZoneId zone() {
        return zone;
    }

    @Override
    public Routines routines() {
        return routines;
    }

    @Override
    public void forgetRoutines() {
        routines = vendor().routines(this);
    }

    public DialectProfile profile() {
        return vendor().profile;
    }

    @Override
    public Planner planner() {
        return profile().planner();
    }

    public boolean can(Capability capability) {
        return profile().capabilities().contains(capability);
    }

    Vendor vendor() {
        return connections.vendor();
    }

    /** What it computes as a plan means, given the quirks that it has shown in any table described. */
    public Fidelity fidelity(Predicate<RelNode> hasAtMostOneRow) {
        return new Fidelity(profile(), quirks, hasAtMostOneRow);
    }

    @Override
    public boolean isOneTable() {
        return false;
    }

    @Override
    public boolean runsSql() {
        return true;
    }

    @Override
    public List<Entry> list() {
        return withLink(vendor()::list);
    }

    @Override
    public boolean hasSystemCatalogs() {
        return can(Capability.SYSTEM_CATALOGS);
    }

    @Override
    public StoredTable describe(Entry entry, RelationName known) {
        TableDescription found = withLink(link -> vendor().describe(link, entry));
        quirks.addAll(found.quirks);
        if (!vendor().takesTimeZone() && !zone.equals(TimeZones.UTC)) {
            quirks.add(Quirk.OTHER_TIME_ZONE);
        }
        found.readIndexes(entry, routines());
        return new RemoteTable(
                found.as(known, this::nameOf),
                this,
                found.as(found.physicalName(entry), found::physicalName),
                found.carriedOnly,
                found.localTypes,
                found.quirks,
                found.view);
    }

    @Override
    public Map<Entry, Stamp> stamps(List<Entry> entries) {
        return withLink(link -> vendor().stamps(link, entries));
    }

    @Override
    public Map<Entry, TableStatistics> statistics() {
        return withLink(link -> {
            Map<Entry, TableStatistics> all = new LinkedHashMap<>();
            for (Entry entry : vendor().list(link)) {
                vendor().measure(link, entry).ifPresent(figures -> all.put(entry, figures));
            }
            return all;
        });
    }

    @Override
    public List<Table> materializedViews(SymbolTable own) {
        return vendor().materializedViews(this, own);
    }

    /** A new link, which has not connected yet. */
    public Link link() {
        return new Link(label, connections, timeout, zone);
    }

    /** The same database, with its catalog as one link sees it. For that link's thread. */
    public Database through(Link link) {
        return new Database(name, label, connections, timeout, zone, link);
    }

    /** Does a look-up. On a link of its own, that disturbs no running query and leaves no transaction open. */
    public <T> T withLink(Function<Link, T> lookUp) {
        if (catalogLink != null) {
            return lookUp.apply(catalogLink);
        }
        Link link = link();
        lookUps.add(link);
        try {
            return lookUp.apply(link);
        } finally {
            lookUps.remove(link);
            link.disconnect();
        }
    }

    public void cancelLookUps() {
        lookUps.forEach(link -> link.stop("cancelled"));
    }

    /** Closes the connections that are kept for later queries. */
    public void close() {
        connections.close();
    }
}
