package com.darkcollective.relix.testkit.sql;

import com.darkcollective.relix.testkit.random.Dice;
import java.util.List;

/** Small tables, full of NULLs and duplicates, and a query over them in the SQL that DuckDB and PostgreSQL share. */
public final class RandomSql {
    private final String tables;
    private final String query;
    private final boolean ordered;

    private RandomSql(String tables, String query, boolean ordered) {
        this.tables = tables;
        this.query = query;
        this.ordered = ordered;
    }

    /** The same seed gives the same text. Each run of twenty seeds shares its tables, which are slow to load. */
    public static RandomSql of(long seed) {
        Dice dice = new Dice(seed);
        QueryText queries = new QueryText(dice, Vocabulary.SHARED);
        List<Sort> sorts = queries.sorts();
        TermScope scope = TermScope.top(dice.oneOf(1, 1, 2, 2, 2, 3));
        String tables = TableText.script(new Dice(~Math.floorDiv(seed, 20)));
        if (dice.chance(8)) {
            return new RandomSql(tables, queries.star(scope), false);
        }
        String query = queries.query(scope, sorts).text();
        return dice.chance(20)
                ? new RandomSql(tables, "SELECT * FROM (" + query + ") AS q" + queries.totalOrder(sorts.size()), true)
                : new RandomSql(tables, query, false);
    }

    /** CREATE TABLE and INSERT statements. */
    public String tables() {
        return tables;
    }

    public String query() {
        return query;
    }

    /** Whether the order of the rows is part of the answer. */
    public boolean isOrdered() {
        return ordered;
    }
}
