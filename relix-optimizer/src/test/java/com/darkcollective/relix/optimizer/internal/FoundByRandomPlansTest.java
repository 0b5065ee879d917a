package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.JOIN_004;
import static com.darkcollective.relix.optimizer.OptimizationCode.JOIN_005;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_005;
import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;

import org.junit.jupiter.api.Test;

/** The smallest form of each fault that random plans have shown. */
class FoundByRandomPlansTest {
    @Test
    void aColumnThatIsReplacedTwiceInOnePassIsStillRead() {
        assertThatQuery("π A.id, C.z (σ C.z IS NULL (A ⟕ A.x = C.z σ C.x IS NULL (B ⟕ B.x = C.x C)))")
                .with(JOIN_005)
                .without(JOIN_004, SEL_005)
                .firesTimes(JOIN_005, 2);
    }
}
