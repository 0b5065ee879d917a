package com.darkcollective.relix.jdbc.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PlanTimingsTest {
    private static final long MS = 1_000_000;
    private final PlanTimings timings = new PlanTimings();

    private int runsUntilATrial(long run) {
        int runs = 0;
        for (; runs < 100_000 && !timings.prefersOriginal(); runs++) {
            timings.ranRewritten(run, 2 * MS);
        }
        return runs;
    }

    @Test
    void aRewriteThatOutlastsItsChecksIsKept() {
        assertThat(runsUntilATrial(3 * MS)).isEqualTo(100_000);
    }

    @Test
    void aShortQueryGoesBackToItsOwnTextWhileThatWins() {
        assertThat(runsUntilATrial(MS)).isEqualTo(100);
        for (int i = 0; i < 10_000; i++) {
            timings.ranAsWritten(2 * MS);
        }
        assertThat(timings.prefersOriginal()).isTrue();
        timings.ranAsWritten(300 * MS);
        assertThat(timings.prefersOriginal()).isFalse();
    }

    @Test
    void aLostTrialIsNotRepeatedUntilChecksHaveCostAsMuch() {
        runsUntilATrial(MS);
        timings.ranAsWritten(10_003 * MS);
        assertThat(runsUntilATrial(MS)).isEqualTo(5_000);
    }

    @Test
    void aDecisionIsReviewedAfterASecondOfRunning() {
        timings.ranAsWritten(999 * MS);
        assertThat(timings.isDueForReview()).isFalse();
        timings.ranAsWritten(MS);
        assertThat(timings.isDueForReview()).isTrue();
    }
}
