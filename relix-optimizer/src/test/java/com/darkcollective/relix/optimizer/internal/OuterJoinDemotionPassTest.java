package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.JOIN_004;
import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OuterJoinDemotionPassTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ⟕ | z > 1            | ⨝
            ⟕ | id > 1           | ⟕
            ⟖ | id > 1           | ⨝
            ⟖ | z > 1            | ⟖
            ⟗ | id > 1           | ⟕
            ⟗ | z > 1            | ⟖
            ⟗ | id > 1 ∧ z > 1   | ⨝
            ⟗ | id > z           | ⨝
            ⟗ | id > 1 ∨ z > 1   | ⟗
            """)
    void dropsTheHalvesThatCannotSurviveInOneStep(String join, String filter, String result) {
        QueryAssert query = assertThatQuery("σ " + filter + " (A " + join + " A.x < C.x C)")
                .firesTimes(JOIN_004, join.equals(result) ? 0 : 1);
        assertThat(query.plan().toString()).contains(result);
    }

    @Test
    void opensBothInputsToPushdown() {
        assertThatQuery("σ B.y > 5 (A ⟕ A.x = B.x B)").fires(JOIN_004).becomes("A ⨝ A.x = B.x σ B.y > 5 (B)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name LIKE 'a%'",
                "A.x ∈ {1, 2}",
                "A.x IS NOT NULL",
                "¬(A.x IS NULL)",
                "¬(A.x = 5)",
                "A.x + 1 > 5",
                "A.x = 1 ∨ id = 2",
                "z = 1 ∧ id = 2"
            })
    void isSetOffBy(String filter) {
        assertThatQuery("σ " + filter + " (C ⟕ A.x < C.x A)").fires(JOIN_004);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "A.x IS NULL",
                "A.x = 1 ∨ z = 2",
                "Nz(A.x, 9) > 5",
                "Coalesce(A.x, 9) > 5",
                "IIf(A.x IS NULL, 9, 0) > 5",
                "A.x ∉ {}",
                "5 ∈ {A.x, 5}",
                "A.x IS DISTINCT FROM 5",
                "A.x > ALL { π a (P) }"
            })
    void isNotSetOffBy(String filter) {
        assertThatQuery("σ " + filter + " (C ⟕ A.x < C.x A)").doesNotFire(JOIN_004);
    }

    @ParameterizedTest
    @CsvSource({"⨝,1", "⋉,1", "⟖,1", "⟕,0", "▷,0", "⟗,0"})
    void aConditionAboveRejectsWhereItCanDropTheRow(String join, int firings) {
        assertThatQuery("(A ⟕ A.x < C.x C) " + join + " z < a P").firesTimes(JOIN_004, firings);
    }

    @Test
    void aChainGoesAtOnce() {
        assertThatQuery("σ a > 0 (A ⟕ A.x < C.x C ⟕ z < a P)").firesTimes(JOIN_004, 2);
    }

    @Test
    void looksThroughAStrictComputedColumnOnly() {
        assertThatQuery("P ⨝ a < w π z + 1 → w (A ⟕ id < z C)").fires(JOIN_004);
        assertThatQuery("P ⨝ a < w π Nz(z, 1) → w (A ⟕ id < z C)").doesNotFire(JOIN_004);
    }

    @Test
    void stopsAtALimit() {
        assertThatQuery("σ z > 1 (λ 2 (τ id, A.x, name, C.x, z (A ⟕ id < z C)))")
                .doesNotFire(JOIN_004);
    }

    @Test
    void anOuterColumnIsNeverPadded() {
        assertThatQuery("P LATERAL σ a > 1 (A ⟕ id < z δ (δ (C)))").doesNotFire(JOIN_004);
    }

    @Test
    void anOuterLateralBecomesAPlainOne() {
        assertThatQuery("σ z > 1 (A OUTER LATERAL λ 1 (τ C.x, z (σ z < id (C))))")
                .fires(JOIN_004);
    }
}
