package com.darkcollective.relix.engine.connector;

import com.darkcollective.relix.ast.script.Table;
import java.io.IOException;

/**
 * One table of a source. It has only to describe itself and to stream its rows. Each thing that it takes beyond that
 * saves rows; what it does not take, relix does.
 */
public interface ConnectorTable {
    /**
     * Its columns, with any keys and statistics. The optimizer relies on a key and on {@code NOT NULL}, so declare only
     * what always holds. The name is not used.
     */
    Table describe() throws IOException, InterruptedException;

    /** How well it applies a filter. This is asked while a query is planned, so it should not call the source. */
    default Pushdown takes(Filter filter) {
        return Pushdown.NONE;
    }

    /** Whether it can leave columns out. If not, each scan asks for them all, in their order. */
    default boolean takesColumns() {
        return false;
    }

    /** Whether it can save work by knowing a {@link Scan#limit}. */
    default boolean takesLimit() {
        return false;
    }

    /**
     * The most values of a column that one scan can look up, or 0. A join's keys come in batches of that size, each as
     * an {@link Filter.Operator#IN} filter, whatever {@link #takes} says of those. They may be applied inexactly.
     */
    default int takesKeys(String column) {
        return 0;
    }

    /** Hands each row to the sink, in any order, and returns after the last. If it cannot give them all, it must throw. */
    void scan(Scan scan, RowSink rows) throws IOException, InterruptedException;
}
