package com.darkcollective.relix.conformance.campaign;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.testkit.random.Dice;
import com.darkcollective.relix.testkit.random.RandomFacts;
import com.darkcollective.relix.testkit.random.RandomViews;
import java.util.List;

/** What steers the optimizer for one seed, and may change no answer: a target, and false facts about the tables. */
final class Steering {
    private static final int VIEWS_PERCENT = 25;

    private final boolean targetsTheRoute;
    private final SqlDialect target;
    private final boolean hasFacts;
    private final long seed;

    /** One seed in so many plans for PostgreSQL, and knows all that a connection to it would tell. */
    private static final int WAREHOUSE_EVERY = 3;

    private Steering(boolean targetsTheRoute, SqlDialect target, boolean hasFacts, long seed) {
        this.targetsTheRoute = targetsTheRoute;
        this.target = target;
        this.hasFacts = hasFacts;
        this.seed = seed;
    }

    /** It has dice of its own, so that a seed's query and rules do not depend on it. */
    static Steering of(long seed) {
        if (seed % WAREHOUSE_EVERY == 0) {
            return new Steering(false, SqlDialect.POSTGRESQL, true, seed);
        }
        Dice dice = new Dice(Long.rotateLeft(seed, Integer.SIZE) + 1);
        boolean targeted = dice.chance(55);
        return new Steering(
                targeted && dice.chance(70), targeted ? dice.oneOf(SqlDialect.values()) : null, dice.chance(65), seed);
    }

    QueryOptimizer aim(QueryOptimizer optimizer) {
        return target == null ? optimizer : optimizer.withTarget(Sql.planner(target));
    }

    /** A plan that is written for an engine mostly has that engine as its target. */
    QueryOptimizer aim(QueryOptimizer optimizer, SqlDialect writtenFor) {
        return targetsTheRoute ? optimizer.withTarget(Sql.planner(writtenFor)) : aim(optimizer);
    }

    SymbolTable inform(SymbolTable symbols, List<Table> tables) {
        if (seed % WAREHOUSE_EVERY == 0) {
            return RandomFacts.ofAWarehouse(symbols, tables, seed);
        }
        return hasFacts ? RandomFacts.over(symbols, tables, seed) : symbols;
    }

    /** For one seed in four, views that may answer a bound query. */
    List<Table> views(RelNode query, SymbolTable symbols) {
        return hasViews() ? RandomViews.of(query, symbols, seed) : List.of();
    }

    boolean hasViews() {
        return new Dice(Long.reverse(seed) + 2).chance(VIEWS_PERCENT);
    }

    SymbolTable inform(SymbolTable symbols) {
        return inform(
                symbols,
                symbols.declarations().stream()
                        .filter(Table.class::isInstance)
                        .map(Table.class::cast)
                        .toList());
    }

    @Override
    public String toString() {
        return (target == null
                        ? "no target"
                        : targetsTheRoute
                                ? "the route's engine, or else " + target + ", as the target"
                                : target + " as the target")
                + (hasFacts ? ", and false facts" : "")
                + (hasViews() ? ", and materialized views" : "");
    }
}
