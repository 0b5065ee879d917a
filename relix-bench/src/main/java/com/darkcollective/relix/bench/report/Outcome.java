package com.darkcollective.relix.bench.report;

import org.jspecify.annotations.Nullable;

/**
 * How one side fared on one case.
 *
 * @param cost null if it did not finish
 * @param remark why it did not finish, or what it left undone, or else empty
 */
public record Outcome(@Nullable Cost cost, String remark) {
    /** Whether it finished, and did all the work. */
    boolean isComplete() {
        return cost != null && remark.isEmpty();
    }
}
