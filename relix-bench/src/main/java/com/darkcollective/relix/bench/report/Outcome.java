package com.darkcollective.relix.bench.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one side fared on one case.
 *
 * @param rounds none if it did not finish
 * @param remark why it did not finish, or what it left undone, or else empty
 * @param atLeast the time limit in nanoseconds, if it passed that on this case or a smaller size, or else 0
 */
public record Outcome(List<Cost> rounds, String remark, double atLeast) {
    Outcome(List<Cost> rounds, String remark) {
        this(rounds, remark, 0);
    }

    /** The median, or null if it did not finish. */
    @Nullable
    Cost cost() {
        return rounds.isEmpty() ? null : Cost.median(rounds);
    }

    /** Whether it finished, and did all the work. */
    boolean isComplete() {
        return !rounds.isEmpty() && remark.isEmpty();
    }
}
