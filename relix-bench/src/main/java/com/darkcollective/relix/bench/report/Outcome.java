package com.darkcollective.relix.bench.report;

import org.jspecify.annotations.Nullable;

/**
 * How one side fared on one case.
 *
 * @param cost null if it did not finish
 * @param remark why it did not finish, or what it left undone, or else empty
 * @param atLeast the time limit in nanoseconds, if it passed that on this case or a smaller size, or else 0
 */
public record Outcome(@Nullable Cost cost, String remark, double atLeast) {
    public Outcome(@Nullable Cost cost, String remark) {
        this(cost, remark, 0);
    }

    /** Whether it finished, and did all the work. */
    boolean isComplete() {
        return cost != null && remark.isEmpty();
    }
}
