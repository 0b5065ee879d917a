package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.routine.Routines;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.engine.SourceException;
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
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One database, connected when it is first needed and until {@link #disconnect}. Every fault becomes a
 * {@link SourceException} that names it. For one thread, except {@link #stop}.
 */
public final class Database implements Store {
    public interface Work<T> {
        T run() throws SQLException;
    }

    private static final Duration TIME_TO_OBEY = Duration.ofSeconds(2);

    private final Name name;
    private final String label;
    private final Connector connector;
    private final ZoneId zone;
    private @Nullable Routines routines;
    private final @Nullable Duration timeout;
    private volatile @Nullable Connection connection;
    private Vendor.@Nullable Undo undo;
    private volatile boolean waiting;
    private volatile @Nullable Statement statement;
    private volatile @Nullable String stopped;
    private @Nullable Alarm alarm;
    private volatile @Nullable Database aside;
    private final Set<Quirk> quirks = EnumSet.noneOf(Quirk.class);

    public Database(String name, String label, Connector connector, @Nullable Duration timeout, ZoneId zone) {
        this.zone = zone;
        this.name = Name.of(name);
        this.label = label;
        this.connector = connector;
        this.timeout = timeout;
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
        if (routines == null) {
            routines = vendor().routines(this);
        }
        return routines;
    }

    public DialectProfile profile() {
        return vendor().profile;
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
                found.localTypes);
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

    /** Does some work on a connection of its own, which disturbs no running query and leaves no transaction open. */
    public <T> T aside(Function<Database, T> work) {
        Database other = new Database(name.text(), label, connector, timeout, zone);
        aside = other;
        try {
            return work.apply(other);
        } finally {
            aside = null;
            other.disconnect();
        }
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
            return plain.executeQuery(sql);
        });
    }

    public Connection connection() throws SQLException {
        Connection open = connection;
        if (open == null) {
            open = NativeLibrary.loading(
                    () -> connector.connect(Objects.requireNonNullElse(timeout, Connector.DEFAULT_PATIENCE)));
            connection = open;
            undo = vendor().begin(open, zone);
        }
        return open;
    }

    private <S extends Statement> S start(S next) {
        finish();
        statement = next;
        if (timeout != null) {
            alarm = Alarm.after(timeout, () -> stop("timed out after " + timeout.toMillis() / 1000.0 + " s"));
        }
        checkNotStopped();
        return next;
    }

    /** Closes the running statement, if there is one. */
    void finish() {
        if (alarm != null) {
            alarm.cancel();
            alarm = null;
        }
        Statement running = statement;
        statement = null;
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
                label + ": " + connector.redact(reason).lines().findFirst().orElse(""));
    }

    /** Fails the running statement, and every later one until {@link #resume}. */
    public void stop(String reason) {
        stopped = reason;
        Database other = aside;
        if (other != null) {
            other.stop(reason);
        }
        Connection open = connection;
        Statement running = statement;
        if (open != null && running != null) {
            quietly(() -> vendor().interrupt(open, running));
            if (connector.lends()) {
                Alarm.after(TIME_TO_OBEY, () -> abandonIfStuck(open));
            } else {
                quietly(() -> vendor().abandon(open));
            }
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private void abandonIfStuck(Connection open) {
        if (stopped != null && waiting && connection == open) {
            quietly(() -> vendor().abandon(open));
        }
    }

    public void resume() {
        if (stopped != null) {
            disconnect();
            stopped = null;
        }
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
            quietly(open);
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
