package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.DIST_001;
import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;

import com.darkcollective.relix.ast.Kind;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DistinctEliminationPassTest {
    @ParameterizedTest
    @ValueSource(strings = {"K", "γ a, COUNT(*) (P)", "P ∪ Q", "P ∩ Q", "δ (P)", "σ u > 0 (U)"})
    void dropsADistinctOver(String input) {
        assertThatQuery("δ (" + input + ")").fires(DIST_001);
    }

    @ParameterizedTest
    @ValueSource(strings = {"P", "U", "π v (K)", "K ⊎ K", "π k (K ⨝ v = a P)"})
    void keepsADistinctOver(String input) {
        assertThatQuery("δ (" + input + ")").doesNotFire(DIST_001).hasOnTop(Kind.DISTINCT);
    }
}
