package com.darkcollective.relix.engine;

import com.darkcollective.relix.analysis.Statistics;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.coercion.FilterValues;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.engine.catalog.Premises;
import com.darkcollective.relix.engine.catalog.SourceCatalog;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.engine.jdbc.ListedViews;
import com.darkcollective.relix.engine.jdbc.TimeZones;
import com.darkcollective.relix.engine.local.LocalEngine;
import com.darkcollective.relix.engine.plan.FederatedPlanner;
import com.darkcollective.relix.engine.plan.ParquetReads;
import com.darkcollective.relix.engine.run.ActiveRuns;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs queries across sources. Each database is sent as much of a plan as it can run, and an embedded DuckDB does the
 * rest. Nothing is opened until it is needed, and a table is described again only when it has changed.
 *
 * <p>Any number of threads can share one, and their queries run at once.
 */
public final class Federation implements AutoCloseable {
    private final SourceCatalog catalog;
    private final List<Store> stores;
    private final ActiveRuns runs;
    private final LocalEngine local;
    private final List<Database> databases;

    private Federation(List<Source> sources, ZoneId zone) {
        this.local = new LocalEngine(zone, Limits.none());
        this.stores = Lists.map(sources, source -> source.open(local.database()));
        this.catalog = new SourceCatalog(stores, zone, this::runsInOneSource);
        this.runs = new ActiveRuns(zone);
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

    /** The sources' tables: each is {@code source.table}, or {@code table} if only one source has it. With them come the sources' own functions and types.
     * Ask anew for each query: they check a table against its source only when it is first named. */
    public SymbolTable symbols() {
        return SymbolTable.empty().with(catalog.afresh()).with(catalog.routines());
    }

    /** The names of its sources, in the order in which they were given. */
    public List<String> sources() {
        return Lists.map(stores, store -> store.name().text());
    }

    /**
     * The tables and views that a source has now, by the names that queries know. None is described.
     *
     * @throws IllegalArgumentException if there is no such source
     */
    public List<RelationName> tables(String source) {
        return catalog.tablesOf(store(source));
    }

    /** Those of a source's {@link #tables} that are views, plain or materialized. */
    public List<RelationName> views(String source) {
        return store(source) instanceof Database database
                ? Lists.map(ListedViews.of(database), database::nameOf)
                : List.of();
    }

    /** The columns, keys and indexes of one of a source's {@link #tables}. Empty if it has none of that name. */
    public Optional<Table> describe(String source, RelationName table) {
        return Optional.ofNullable(catalog.afresh().tableOf(store(source), table));
    }

    private Store store(String source) {
        return stores.stream()
                .filter(store -> store.name().matches(Name.of(source)))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no source named " + source));
    }

    /** Forgets all that it knows of its sources, statistics included. Queries that were read before must be read again. */
    public void refresh() {
        catalog.forget();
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
        RelNode filled = FilterValues.replace(plan, each -> FilterValues.of(each, filterValues));
        Premises premises = catalog.premises(plan);
        RelNode prepared = FederatedPlanner.prepare(filled, parameters, catalog);
        return new ExecutionPlan(
                FederatedPlanner.plan(prepared, catalog), premises, () -> ParquetReads.in(prepared, catalog), runs);
    }

    /** Stops every running query, and each fails with a {@link SourceException}. {@link Query#cancel} stops one. */
    public void cancel() {
        runs.cancel();
        databases.forEach(Database::cancelLookUps);
    }

    /** Stops the running queries, closes the connections and removes the temporary files. */
    @Override
    public void close() {
        databases.forEach(Database::cancelLookUps);
        runs.close();
        databases.forEach(Database::close);
        local.removeFiles();
    }

    private boolean runsInOneSource(RelNode plan) {
        try {
            return plan(plan).localSql().isEmpty();
        } catch (UnsupportedSqlException e) {
            return false;
        }
    }
}
