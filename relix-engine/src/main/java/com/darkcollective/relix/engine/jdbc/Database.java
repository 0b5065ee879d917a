package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.routine.Routines;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.engine.SourceException.Reason;
import com.darkcollective.relix.engine.catalog.Origin;
import com.darkcollective.relix.engine.catalog.Stamp;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.engine.catalog.StoredTable;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.DialectProfile;
import com.darkcollective.relix.sql.dialect.Fidelity;
import com.darkcollective.relix.sql.dialect.Quirk;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One database. The one that a federation holds is shared by its threads, and never connects: statements go through a
 * {@link #link}, which is connected when it is first needed and until {@link #disconnect}, and is for one thread, except
 * {@link #stop}. Every fault becomes a {@link SourceException} that names the database.
 */
public final class Database implements Store, Origin {
    public interface Work<T> {
        T run() throws SQLException;
    }

    private static final Duration TIME_TO_OBEY = Duration.ofSeconds(2);
    private static final Duration TIME_TO_REPEAT = Duration.ofMillis(100);

    private final Name name;
    private final String label;
    private final Connector connector;
    private final ZoneId zone;
    private volatile Routines routines;
    private final @Nullable Duration timeout;
    private volatile @Nullable Connection connection;
    private Vendor.@Nullable Undo undo;
    private volatile boolean waiting;
    private volatile boolean hasUnreadRows;
    private volatile @Nullable Statement statement;
    private volatile @Nullable String stopped;
    private @Nullable Alarm alarm;
    private volatile boolean timedOut;
    private boolean isLink;
    private final Set<Database> asides = ConcurrentHashMap.newKeySet();
    private final Set<Quirk> quirks = ConcurrentHashMap.newKeySet();

    public Database(String name, String label, Connector connector, @Nullable Duration timeout, ZoneId zone) {
        this.zone = zone;
        this.name = Name.of(name);
        this.label = label;
        this.connector = connector;
        this.timeout = timeout;
        this.routines = connector.vendor().routines(this);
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
        return connector.vendor();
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
        return aside(vendor()::list);
    }

    @Override
    public boolean hasSystemCatalogs() {
        return profile().capabilities().contains(Capability.SYSTEM_CATALOGS);
    }

    @Override
    public StoredTable describe(Entry entry, RelationName known) {
        TableDescription found = aside(other -> vendor().describe(other, entry));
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
        return aside(other -> vendor().stamps(other, entries));
    }

    @Override
    public Map<Entry, TableStatistics> statistics() {
        return aside(other -> {
            Map<Entry, TableStatistics> all = new LinkedHashMap<>();
            for (Entry entry : vendor().list(other)) {
                vendor().measure(other, entry).ifPresent(figures -> all.put(entry, figures));
            }
            return all;
        });
    }

    @Override
    public List<Table> materializedViews(SymbolTable own) {
        return vendor().materializedViews(this, own);
    }

    /** The same database, through a connection of its own. */
    public Database link() {
        Database link = new Database(name.text(), label, connector, timeout, zone);
        link.isLink = true;
        return link;
    }

    /** Does some work on a link: this, or else a new one, which disturbs no running query and leaves no transaction open. */
    public <T> T aside(Function<Database, T> work) {
        if (isLink) {
            return work.apply(this);
        }
        Database other = link();
        asides.add(other);
        try {
            return work.apply(other);
        } finally {
            asides.remove(other);
            other.disconnect();
        }
    }

    public void cancelAsides() {
        asides.forEach(other -> other.stop("cancelled"));
    }

    /** Closes the connections that are kept for later queries. */
    public void close() {
        connector.close();
    }

    /** Starts a query whose output has these columns. The cursor of the query before is closed. */
    public Cursor open(String sql, List<Column> columns) {
        return vendor().open(this, sql, columns);
    }

    public void execute(String sql) {
        attempt(() -> start(connection().createStatement()).execute(sql));
        finish();
    }

    /** The rows of a small query, as text. A NULL is empty. */
    public List<List<String>> lookUp(String sql, String... parameters) {
        List<List<String>> rows = new ArrayList<>();
        attempt(() -> {
            PreparedStatement prepared = start(connection().prepareStatement(sql));
            for (int i = 0; i < parameters.length; i++) {
                prepared.setString(i + 1, parameters[i]);
            }
            ResultSet result = prepared.executeQuery();
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int i = 1; i <= width; i++) {
                    row.add(Objects.requireNonNullElse(result.getString(i), ""));
                }
                rows.add(row);
            }
            return rows;
        });
        finish();
        return rows;
    }

    /** The one value that a query gives, as text. */
    public String lookUpValue(String sql) {
        return lookUp(sql).get(0).get(0);
    }

    ResultSet query(String sql) {
        return attempt(() -> {
            Statement plain = start(connection().createStatement());
            vendor().prepare(plain);
            ResultSet rows = plain.executeQuery(sql);
            hasUnreadRows = true;
            return rows;
        });
    }

    public boolean isConnected() {
        return connection != null;
    }

    public Connection connection() throws SQLException {
        Connection open = connection;
        if (open != null) {
            return open;
        }
        try {
            return connect();
        } catch (SQLException e) {
            // Pooled connections die unseen when their server restarts, and nothing has been asked of this one yet.
            if (connection == null || !connector.discardIdle()) {
                throw e;
            }
            disconnect();
            return connect();
        }
    }

    private Connection connect() throws SQLException {
        Connection open = NativeLibrary.loading(() -> connector.connect(
                Objects.requireNonNullElse(timeout, Connector.DEFAULT_PATIENCE), () -> stopped == null));
        connection = open;
        undo = vendor().begin(open, zone);
        return open;
    }

    private <S extends Statement> S start(S next) {
        finish();
        statement = next;
        if (timeout != null) {
            alarm = Alarm.after(timeout, () -> {
                timedOut = true;
                stop("timed out after " + timeout.toMillis() / 1000.0 + " s");
            });
        }
        checkNotStopped();
        return next;
    }

    /** Closes a query that has given its last row. */
    void finishRead() {
        hasUnreadRows = false;
        finish();
    }

    /** Closes the running statement, if there is one. */
    synchronized void finish() {
        if (alarm != null) {
            alarm.cancel();
            alarm = null;
        }
        Statement running = statement;
        Connection open = connection;
        statement = null;
        if (running != null && open != null && hasUnreadRows && vendor().sendsUnasked()) {
            quietly(() -> vendor().interrupt(open, running));
        }
        hasUnreadRows = false;
        if (running != null) {
            quietly(running);
        }
    }

    /** After a fault the connection is in no known state, so it is given up. */
    public <T> T attempt(Work<T> work) {
        checkNotStopped();
        waiting = true;
        try {
            return work.run();
        } catch (SQLException e) {
            throw failure(String.valueOf(e.getMessage()));
        } finally {
            waiting = false;
        }
    }

    public void checkNotStopped() {
        if (stopped != null) {
            throw failure(stopped);
        }
    }

    /** The driver's exception is not kept as a cause, since it may hold a password. */
    SourceException failure(String problem) {
        String reason = Objects.requireNonNullElse(stopped, vendor().reason(problem));
        disconnect();
        return new SourceException(
                label + ": " + connector.redact(reason).lines().findFirst().orElse(""),
                timedOut ? Reason.TIMED_OUT : stopped != null ? Reason.CANCELLED : Reason.FAULT);
    }

    /** Fails the running statement, and every later one. */
    public void stop(String reason) {
        stopped = reason;
        insist(System.nanoTime() + (connector.lends() ? TIME_TO_OBEY.toNanos() : 0));
    }

    /**
     * A statement that is just starting may miss the signal, so it is repeated. The lock keeps it from a connection that
     * has gone back to a pool, and on to another query.
     */
    private synchronized void insist(long abandonAt) {
        Connection open = connection;
        Statement running = statement;
        if (open == null || running == null) {
            return;
        }
        quietly(() -> vendor().interrupt(open, running));
        if (System.nanoTime() - abandonAt >= 0) {
            quietly(() -> vendor().abandon(open));
        }
        Alarm.after(TIME_TO_REPEAT, () -> {
            if (waiting) {
                insist(abandonAt);
            }
        });
    }

    public void disconnect() {
        finish();
        Connection open = connection;
        Vendor.Undo pinned = undo;
        connection = null;
        undo = null;
        if (pinned != null) {
            quietly(pinned::run);
        }
        if (open != null) {
            quietly(() -> connector.release(open));
        }
    }

    private static void quietly(AutoCloseable cleanUp) {
        try {
            cleanUp.close();
        } catch (Exception alreadyBroken) {
            // Nothing was written, and what broke it has been reported.
        }
    }
}
