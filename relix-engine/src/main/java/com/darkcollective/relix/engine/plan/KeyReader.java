package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.ast.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Asks the embedded DuckDB about the keys that have arrived in one run. */
public final class KeyReader {
    private final BiFunction<String, List<Column>, List<List<@Nullable Object>>> query;
    private final Map<String, Long> counts = new HashMap<>();

    /** @param query gives the rows of a statement with this heading */
    public KeyReader(BiFunction<String, List<Column>, List<List<@Nullable Object>>> query) {
        this.query = query;
    }

    double count(KeyFilter filter) {
        return counts.computeIfAbsent(
                "SELECT COUNT(*) FROM (" + filter.keysSql(false) + ")", sql -> (Long) Objects.requireNonNull(
                        query.apply(sql, RowCounts.HEADING).get(0).get(0)));
    }

    /** Sorted, they always give one text, and a batch reads one stretch of an index. */
    List<List<@Nullable Object>> keys(KeyFilter filter) {
        return query.apply(filter.keysSql(true), filter.keys().heading());
    }

    /** The least and the greatest value of the first column. */
    List<@Nullable Object> bounds(KeyFilter filter) {
        Column key = filter.keys().heading().get(0);
        return query.apply("SELECT MIN(#1), MAX(#1) FROM (" + filter.keysSql(false) + ")", List.of(key, key))
                .get(0);
    }
}
