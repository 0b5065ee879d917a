package com.darkcollective.relix.jdbc.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LedgerTest {
    private static final long MS = 1_000_000;
    private final Ledger ledger = new Ledger();

    private int runsUntilATrial(long run) {
        int runs = 0;
        for (; runs < 100_000 && !ledger.prefersOriginal(); runs++) {
            ledger.ranRewritten(run, 2 * MS);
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
            ledger.ranAsWritten(2 * MS);
        }
        assertThat(ledger.prefersOriginal()).isTrue();
        ledger.ranAsWritten(300 * MS);
        assertThat(ledger.prefersOriginal()).isFalse();
    }

    @Test
    void aLostTrialIsNotRepeatedUntilChecksHaveCostAsMuch() {
        runsUntilATrial(MS);
        ledger.ranAsWritten(10_003 * MS);
        assertThat(runsUntilATrial(MS)).isEqualTo(5_000);
    }

    @Test
    void aDecisionIsReviewedAfterASecondOfRunning() {
        ledger.ranAsWritten(999 * MS);
        assertThat(ledger.isDueForReview()).isFalse();
        ledger.ranAsWritten(MS);
        assertThat(ledger.isDueForReview()).isTrue();
    }
}
