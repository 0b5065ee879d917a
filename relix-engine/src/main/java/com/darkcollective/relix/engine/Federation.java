package com.darkcollective.relix.engine;

import com.darkcollective.relix.analysis.Statistics;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.coercion.FilterValues;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.engine.catalog.SourceCatalog;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.engine.jdbc.TimeZones;
import com.darkcollective.relix.engine.local.LocalEngine;
import com.darkcollective.relix.engine.plan.Planner;
import com.darkcollective.relix.engine.plan.Schedule;
import com.darkcollective.relix.engine.run.Session;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs queries across sources. Each database is sent as much of a plan as it can run, and an embedded DuckDB does the
 * rest. Nothing is opened until it is needed, and each table is described once.
 *
 * <p>It runs one query at a time, for one thread, so make one for each thread. Any thread may call {@link #cancel} and {@link #close}.
 */
public final class Federation implements AutoCloseable {
    private final SourceCatalog catalog;
    private final Session session;
    private final LocalEngine local;
    private final List<Database> databases;

    private Federation(List<Source> sources, ZoneId zone) {
        this.local = new LocalEngine(zone, Limits.none());
        List<Store> stores = Lists.map(sources, source -> source.open(local.database()));
        this.catalog = new SourceCatalog(stores, zone, this::runsAtHome);
        this.session = new Session(zone);
        this.databases = Stream.concat(stores.stream(), Stream.of(local.database()))
                .filter(Database.class::isInstance)
                .map(Database.class::cast)
                .toList();
    }

    /** Over these sources. With none, it runs queries on inline tables. */
    public static Federation of(Source... sources) {
        return of(List.of(sources));
    }

    /**
     * Over these sources.
     *
     * @throws IllegalArgumentException if two have one name, in any letter case
     */
    public static Federation of(List<Source> sources) {
        return of(sources, TimeZones.UTC);
    }

    /**
     * Over these sources, reading zoneless literals and taking the fields of instants in this time zone.
     *
     * @throws IllegalArgumentException if two sources have one name, or the zone is an offset that is not of whole hours
     */
    public static Federation of(List<Source> sources, ZoneId zone) {
        Set<String> names = new HashSet<>();
        for (Source source : sources) {
            if (!names.add(Name.of(source.name()).folded())) {
                throw new IllegalArgumentException("two sources are named " + source.name());
            }
        }
        return new Federation(sources, TimeZones.named(zone));
    }

    /** The sources' tables: each is {@code source.table}, or {@code table} if only one source has it. With them come the sources' own functions and types. */
    public SymbolTable symbols() {
        return SymbolTable.empty().with(catalog).with(catalog.routines());
    }

    /** The statistics of all the sources' tables. A database's come from its catalog; a CSV file is read to be counted. */
    public Statistics statistics() {
        return catalog.statistics();
    }

    /**
     * Decides how to run a plan that was bound against {@link #symbols()}. It does not optimize it.
     *
     * @throws UnsupportedSqlException if neither a source nor DuckDB can run some part
     */
    public ExecutionPlan plan(RelNode plan) {
        return plan(plan, List.of());
    }

    /** The same, with values for {@code $1}, {@code $2} and so on. They, and the time of {@code Now()}, are fixed here. */
    public ExecutionPlan plan(RelNode plan, List<? extends @Nullable Object> parameters) {
        return plan(plan, parameters, Map.of());
    }

    /** The same, with values for the named parameters of the row filters too. Text is read as the parameter's type. */
    public ExecutionPlan plan(
            RelNode plan,
            List<? extends @Nullable Object> parameters,
            Map<String, ? extends @Nullable Object> filterValues) {
        if (!plan.isBound()) {
            throw new IllegalArgumentException(
                    "only a bound plan can be run; see QueryOptimizer.optimize and Binder.bind");
        }
        Schedule schedule = Planner.plan(
                FilterValues.replace(plan, each -> FilterValues.of(each, filterValues)), parameters, catalog);
        return new ExecutionPlan(schedule, session);
    }

    /** Stops every running query, and each fails with a {@link SourceException}. {@link Query#cancel} stops one. */
    public void cancel() {
        session.cancel();
        databases.forEach(Database::cancelAsides);
    }

    /** Stops the running queries, closes the connections and removes the temporary files. */
    @Override
    public void close() {
        databases.forEach(Database::cancelAsides);
        session.close();
        databases.forEach(Database::close);
        local.removeFiles();
    }

    private boolean runsAtHome(RelNode plan) {
        try {
            return plan(plan).localSql().isEmpty();
        } catch (UnsupportedSqlException e) {
            return false;
        }
    }
}
