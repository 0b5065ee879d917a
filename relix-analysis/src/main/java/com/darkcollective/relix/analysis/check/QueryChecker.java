package com.darkcollective.relix.analysis.check;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.check.database.RandomDatabases;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.source.RelixException;
import java.util.List;

/**
 * Searches small databases, which keep the declared types and constraints, for one on which two queries differ.
 * Finding none is evidence, never proof. Immutable, and safe to share between threads.
 */
public final class QueryChecker {
    private static final int DEFAULT_DATABASES = 1_000;

    private final SymbolTable symbols;
    private final long seed;
    private final int databases;

    private QueryChecker(SymbolTable symbols, long seed, int databases) {
        this.symbols = symbols;
        this.seed = seed;
        this.databases = databases;
    }

    /** Checks queries over these declarations, on up to 1,000 databases. The first has the rows that the tables hold. */
    public static QueryChecker over(SymbolTable symbols) {
        return new QueryChecker(symbols, 0, DEFAULT_DATABASES);
    }

    /** Tries other databases. A seed always gives the same ones. */
    public QueryChecker withSeed(long other) {
        return new QueryChecker(symbols, other, databases);
    }

    /** Tries this many databases, or fewer if the queries are costly. */
    public QueryChecker withDatabases(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("at least one database must be tried, not " + count);
        }
        return new QueryChecker(symbols, seed, count);
    }

    /**
     * Compares two queries, column by column whatever their names. They differ if their bags of rows do, if the second
     * lacks an order that the first asks for, or if only one fails.
     *
     * @throws RelixException if either cannot be bound
     */
    public Verdict compare(RelNode first, RelNode second) {
        return new Search(symbols, bound(first), bound(second), false).run(seed, databases);
    }

    /**
     * Holds a rewritten plan to the optimizer's promise: the same heading, rows and order, and no new error but an
     * overflow. It may fail less often than the original, and may be any one of its right answers.
     *
     * @throws RelixException if either cannot be bound
     */
    public Verdict checkRewrite(RelNode original, RelNode rewritten) {
        RelNode first = bound(original);
        RelNode second = bound(rewritten);
        // Binding again would mend a wrong type, so a bound plan's own heading is checked too.
        for (RelNode plan : List.of(rewritten.isBound() ? rewritten : second, second)) {
            if (!heading(plan).equals(heading(first))) {
                RandomDatabases source = RandomDatabases.over(symbols).drawingOn(first, second);
                Trial any = new Trial(List.of(), source.parameters(seed), source.filterValues(seed), 0);
                Judge.Ruling ruling = new Judge(symbols, first, second, false).rule(any, 0);
                String reason = "the heading " + heading(first) + " became " + heading(plan);
                return new Verdict(
                        1,
                        0,
                        false,
                        List.of(),
                        new Counterexample(reason, any, List.of(), ruling.first(), ruling.second()));
            }
        }
        return new Search(symbols, first, second, true).run(seed, databases);
    }

    private RelNode bound(RelNode query) {
        return Binder.bind(query, symbols).plan();
    }

    private static List<String> heading(RelNode plan) {
        return Lists.map(plan.heading(), column -> column.name() + ": " + column.type());
    }
}
