package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_002;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_009;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_010;
import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SelectionMergePassTest {
    @Test
    void mergesAChainInTheOrderThatItRan() {
        assertThatQuery("σ a > 0 (σ b < 9 (σ a ≠ b (P)))")
                .firesTimes(SEL_002, 2)
                .becomes("σ a ≠ b ∧ b < 9 ∧ a > 0 (P)");
        assertThatQuery("σ 10 / a > 1 (σ a ≠ 0 (P))").becomes("σ a ≠ 0 ∧ 10 / a > 1 (P)");
    }

    @Test
    void leavesTheChainWhenOff() {
        assertThatQuery("σ a > 0 (σ b < 9 (P))").without(SEL_002).isUnchanged();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ∪ | a = 1 ∨ b > 3
            ∩ | a = 1 ∧ b > 3
            − | a = 1 ∧ (b > 3) IS NOT TRUE
            """)
    void turnsASetOperationIntoOneFilter(String operation, String merged) {
        assertThatQuery("σ a = 1 (P) " + operation + " σ b > 3 (P)")
                .fires(SEL_010)
                .becomes("δ (σ " + merged + " (P))");
    }

    @Test
    void dropsTheDistinctOnlyOverAKey() {
        assertThatQuery("σ v = 1 (K) ∪ σ v = 2 (K)").becomes("σ v = 1 ∨ v = 2 (K)");
        assertThatQuery("σ v = 1 (U) ∪ σ v = 2 (U)").becomes("δ (σ v = 1 ∨ v = 2 (U))");
    }

    @Test
    void matchesAnInputThatWasWrittenTwice() {
        assertThatQuery("σ n = 1 (γ a, COUNT(*) → n (P)) ∪ σ n > 2 (γ a, COUNT(*) → n (P))")
                .becomes("σ n = 1 ∨ n > 2 (γ a, COUNT(*) → n (P))");
    }

    @Test
    void whatIsAboveReadsTheMergedColumns() {
        assertThatQuery("π a + b → s (τ a, b (σ a = 1 (P) ∪ σ b > 3 (P)))").fires(SEL_010);
    }

    @Test
    void mergesUnderAProjectionThatKeepsWhatDecides() {
        assertThatQuery("π a (σ b = 1 (P)) ∪ π a (σ b = 2 (P))").becomes("δ (π a (σ b = 1 ∨ b = 2 (P)))");
        assertThatQuery("π a (σ a > 1 (P)) − π a (σ a > 2 (P))").fires(SEL_010);
        assertThatQuery("π a (σ b > 1 (P)) − π a (σ b > 2 (P))").doesNotFire(SEL_010);
        assertThatQuery("π a (σ b = 1 (P)) ∩ π a (σ b = 2 (P))").doesNotFire(SEL_010);
    }

    @Test
    void mergesBackAFilterThatWasCopiedAndWentNoFurther() {
        assertThatQuery("σ a > 1 (P ∪ P)").fires(SEL_009, SEL_010);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "σ a = 1 (P) ⊎ σ b > 3 (P)",
                "σ a = 1 (P) ∆ σ b > 3 (P)",
                "σ a = 1 (P) ∪ σ a = 2 (Q)",
                "σ a = 1 (SAMPLE 0.5 (P)) ∪ σ b > 3 (SAMPLE 0.5 (P))",
                "σ Rand() < 0.5 (P) − σ a = 1 (P)",
                "σ a = 1 (P) ∪ σ a > 0 ∧ 10 / b > 1 (P)",
                "σ a = 1 (P) − σ b > 0 ∧ 10 / a > 1 (P)",
                "σ CAST(n AS STRING) = '1.0' (N) ∩ σ CAST(n AS STRING) = '1.00' (N)"
            })
    void doesNotMerge(String query) {
        assertThatQuery(query).doesNotFire(SEL_010);
    }

    @Test
    void nestedDifferencesGrowLinearly() {
        String query = "σ a = 0 (P)";
        for (int i = 1; i <= 40; i++) {
            query = "σ a ≠ " + i + " (P) − (" + query + ")";
        }
        assertThat(assertThatQuery(query).firesTimes(SEL_010, 40).plan().size()).isLessThan(400);
    }
}
