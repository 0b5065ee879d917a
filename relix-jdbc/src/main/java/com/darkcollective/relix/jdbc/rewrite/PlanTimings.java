package com.darkcollective.relix.jdbc.rewrite;

import java.time.Duration;

/** Where the time of one plan goes. Threads share it without a lock, since a lost update costs only a little time. */
final class PlanTimings {
    /** How long a query runs as written before the decision is checked, so that checks cost it next to nothing. */
    private static final long REVIEW_AFTER = Duration.ofSeconds(1).toNanos();

    private static final long MOST_FOR_A_CHECK = Duration.ofMillis(2).toNanos();
    private static final long STAKE = 100 * MOST_FOR_A_CHECK;

    private volatile long unreviewed;
    private volatile long withChecks;
    private volatile long balance;
    private volatile boolean prefersOriginal;

    boolean isDueForReview() {
        return unreviewed >= REVIEW_AFTER;
    }

    void demandReview() {
        unreviewed = REVIEW_AFTER;
    }

    void reviewed() {
        unreviewed = 0;
    }

    /**
     * Whether the checks have cost this rewrite more than it can be gaining. The original is then tried for as long as it
     * wins. What it loses must be spent on checks again before it gets another try.
     */
    boolean prefersOriginal() {
        return prefersOriginal;
    }

    void ranRewritten(long run, long checks) {
        withChecks = run + checks;
        if (checks > run) {
            settle(balance + Math.min(checks, MOST_FOR_A_CHECK));
        }
    }

    void ranAsWritten(long run) {
        long before = unreviewed;
        unreviewed = before + run;
        if (prefersOriginal) {
            settle(balance + withChecks - run);
        }
    }

    private void settle(long sum) {
        balance = Math.min(sum, STAKE);
        prefersOriginal = prefersOriginal ? sum > 0 : sum >= STAKE;
    }
}
