package com.darkcollective.relix.engine;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A statement that will be sent to a database. */
public final class PlannedFetch {
    private final String source;
    private final String sql;
    private final @Nullable String table;
    private final long estimatedRows;
    private final List<String> keyFilters;

    PlannedFetch(String source, String sql, @Nullable String table, long estimatedRows, List<String> keyFilters) {
        this.source = source;
        this.sql = sql;
        this.table = table;
        this.estimatedRows = estimatedRows;
        this.keyFilters = List.copyOf(keyFilters);
    }

    public String source() {
        return source;
    }

    /** The statement, before any key filter is added to it. */
    public String sql() {
        return sql;
    }

    /** The name of its rows in {@link ExecutionPlan#localSql()}, or empty if there is none. */
    public Optional<String> table() {
        return Optional.ofNullable(table);
    }

    public long estimatedRows() {
        return estimatedRows;
    }

    /** In words, each filter that is added if an earlier fetch or a file turns out to have few enough keys. */
    public List<String> keyFilters() {
        return keyFilters;
    }

    @Override
    public String toString() {
        return source + ": " + sql;
    }
}
