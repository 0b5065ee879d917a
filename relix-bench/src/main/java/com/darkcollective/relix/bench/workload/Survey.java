package com.darkcollective.relix.bench.workload;

import java.util.ArrayList;
import java.util.List;

/**
 * What a plan looks like, in terms that fit every optimizer.
 *
 * @param filteredScans scans with a filter directly over them
 * @param pinnedScans scans whose filter holds {@code a = 5}
 * @param strayConjuncts conjuncts of any other filter, and those of an inner join that do not read both its inputs
 * @param filtersOverProducts filters with no subquery that still stand directly over a product
 */
public record Survey(
        int scans, int filteredScans, int pinnedScans, int strayConjuncts, int outerJoins, int filtersOverProducts) {
    public static final String PINNED_COLUMN = "a";
    public static final long PINNED_VALUE = 5;

    /** Empty if the filters are at the scans, and on at least so many of them. */
    List<String> unpushedFilters(int expectedFilteredScans) {
        List<String> found = new ArrayList<>();
        if (strayConjuncts > 0) {
            found.add("conjuncts not at a scan: " + strayConjuncts);
        }
        if (filteredScans < expectedFilteredScans) {
            found.add("filtered scans: " + filteredScans + " of " + expectedFilteredScans);
        }
        return found;
    }
}
