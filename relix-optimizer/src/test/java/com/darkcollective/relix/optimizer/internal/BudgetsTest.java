package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.INLINE_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_003;
import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;

import org.junit.jupiter.api.Test;

/** The sizes that docs/rules.md gives as gates, each just within and just beyond. */
class BudgetsTest {
    @Test
    void aFilterGrowsToSixtyFourNodes() {
        String sum = "a" + " + b".repeat(31);
        assertThatQuery("σ c > 1 (π " + sum + " → c (P))").fires(SEL_003);
        assertThatQuery("σ c > 1 (π -(" + sum + ") → c (P))").doesNotFire(SEL_003);
    }

    @Test
    void aLargeFilterMovesIfItDoesNotGrow() {
        assertThatQuery("σ c > b" + " + b".repeat(40) + " (π 1 → c, b (P))").fires(SEL_003);
    }

    @Test
    void aSubqueryCountsTowardsTheSizeOfAFilter() {
        assertThatQuery("σ c = ANY { π x" + " + z".repeat(40) + " → y (C) } (π a + 1 → c (P))")
                .doesNotFire(SEL_003);
    }

    @Test
    void aWithQueryIsInlinedInsideAView() {
        assertThatQuery("V := { WITH w := { P } (w) };", "V").firesTimes(INLINE_001, 2);
    }
}
