package com.darkcollective.relix.engine;

import com.darkcollective.relix.ast.RelNode;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A statement that will be sent to a database. */
public final class PlannedFetch {
    private final String source;
    private final String sql;
    private final @Nullable RelNode fragment;
    private final @Nullable String table;
    private final long estimatedRows;
    private final List<String> keyFilters;
    private final int wave;
    private final List<String> sharedWith;

    PlannedFetch(
            String source,
            String sql,
            @Nullable RelNode fragment,
            @Nullable String table,
            long estimatedRows,
            List<String> keyFilters,
            int wave,
            List<String> sharedWith) {
        this.source = source;
        this.sql = sql;
        this.fragment = fragment;
        this.table = table;
        this.estimatedRows = estimatedRows;
        this.keyFilters = List.copyOf(keyFilters);
        this.wave = wave;
        this.sharedWith = List.copyOf(sharedWith);
    }

    public String source() {
        return source;
    }

    /** The statement, before any key filter is added to it. */
    public String sql() {
        return sql;
    }

    /** The operators that the source runs, over its own names for the tables, or empty if it runs the whole query. */
    public Optional<RelNode> fragment() {
        return Optional.ofNullable(fragment);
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

    /** Counts from 1. The fetches of one wave need nothing of each other, so different sources answer them at once. */
    public int wave() {
        return wave;
    }

    /** The {@linkplain #table() tables} of other fetches that read the same rows, and are sent in one statement with this. */
    public List<String> sharedWith() {
        return sharedWith;
    }

    @Override
    public String toString() {
        return source + ": " + sql;
    }
}
