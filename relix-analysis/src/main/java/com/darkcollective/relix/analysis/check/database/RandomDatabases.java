package com.darkcollective.relix.analysis.check.database;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.EvaluationException;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Fills tables with a few rows, full of NULLs, zeros and duplicates, that keep every trusted constraint. */
public final class RandomDatabases {
    /** The time that {@code Now()} is taken to give, so that a seed always gives one verdict. */
    public static final Instant NOW = Instant.parse("2024-03-01T12:00:00Z");

    private final SymbolTable symbols;
    private final List<RelNode> plans;
    private final Clues clues;
    private final Pools pools;
    private final List<Table> tables;

    private RandomDatabases(SymbolTable symbols, List<RelNode> plans) {
        this.symbols = symbols;
        this.plans = plans;
        this.clues = new Clues(symbols, plans);
        this.pools = new Pools(clues);
        this.tables = List.copyOf(clues.integrity.tables);
    }

    public static RandomDatabases over(SymbolTable symbols) {
        return new RandomDatabases(symbols, List.of());
    }

    /** Fills only the tables that these queries read or refer to, and so that their filters pass some rows and not others. */
    public RandomDatabases drawingOn(RelNode... queries) {
        return new RandomDatabases(
                symbols,
                Lists.concat(
                        plans,
                        Lists.map(
                                List.of(queries),
                                query -> Binder.bind(query, symbols).plan())));
    }

    /** The tables that are filled, with the rows that they were declared with. */
    public List<Table> tables() {
        return tables;
    }

    /** What every database keeps. */
    public Integrity integrity() {
        return clues.integrity;
    }

    /** Whether the queries count to more rows than any table is given. */
    public boolean countsTooFar() {
        return clues.countsTooFar;
    }

    /** Whether the queries ask for the time. */
    public boolean readsTheClock() {
        return clues.readsTheClock;
    }

    /** How often the queries read a table. */
    public int scans() {
        return clues.scans;
    }

    /**
     * The declarations, with new rows. A seed always gives the same ones.
     *
     * @throws EvaluationException if the query of a materialized view fails on them
     */
    public SymbolTable generate(long seed) {
        return Refresh.ofAll(symbols).of(symbols.with(fill(seed, 1)));
    }

    /** The tables, with new rows. A scale below 1 gives fewer. Now and then one has as many as the queries count to. */
    public List<Table> fill(long seed, double scale) {
        boolean counts = !clues.counts.isEmpty() && !tables.isEmpty() && Math.floorMod(seed, 8) == 7;
        Filler filler = new Filler(clues, pools, seed, counts);
        Table large = counts ? filler.pick(tables) : null;
        List<Table> database = new ArrayList<>();
        for (Table table : tables) {
            if (table == large) {
                filler.fill(database, filler.pick(List.copyOf(clues.counts)) + filler.pick(List.of(0, 1)));
                filler.vary(database);
            } else {
                filler.fill(database, filler.size(counts ? 0 : scale));
            }
        }
        return filler.closed(database);
    }

    /** A value for each parameter of the queries. */
    public List<@Nullable Object> parameters(long seed) {
        List<@Nullable Object> values = new ArrayList<>();
        if (!clues.parameters.isEmpty()) {
            Filler filler = new Filler(clues, pools, seed, false);
            clues.parameters.forEach((number, slot) -> {
                values.addAll(Collections.<@Nullable Object>nCopies(number - 1 - values.size(), null));
                values.add(filler.value(slot, true));
            });
        }
        return values;
    }

    /** A value for each parameter of the row filters that has none. */
    public Map<String, @Nullable Object> filterValues(long seed) {
        Map<String, @Nullable Object> values = new TreeMap<>();
        if (!clues.filterParameters.isEmpty()) {
            Filler filler = new Filler(clues, pools, seed, false);
            clues.filterParameters.forEach((name, slot) -> values.put(name, filler.value(slot, true)));
        }
        return values;
    }
}
