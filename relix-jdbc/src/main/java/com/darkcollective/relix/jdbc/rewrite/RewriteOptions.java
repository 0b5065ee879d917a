package com.darkcollective.relix.jdbc.rewrite;

import java.util.List;
import java.util.Map;

/**
 * What a connection asks of its rewrites.
 *
 * @param rowFilters each as {@code table WHERE condition}
 * @param filterValues the values of the filters' named parameters
 */
public record RewriteOptions(List<String> rowFilters, Map<String, String> filterValues) {
    public static final RewriteOptions DEFAULT = new RewriteOptions(List.of(), Map.of());

    public RewriteOptions {
        rowFilters = List.copyOf(rowFilters);
        filterValues = Map.copyOf(filterValues);
    }

    @Override
    public String toString() {
        return rowFilters.size() + " row filters";
    }
}
