package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;
import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.AntiJoinNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of the pushdown and joins phases that derive filters or change a join. */
class WiderPushdownTest {
    @Test
    void theNullsOfAnAntiJoinAreNewColumns() {
        RelNode padded = assertThatQuery("σ z IS NULL (P ⟕ a = z C)")
                .with(OptimizationCode.JOIN_005)
                .plan();
        AntiJoinNode join = (AntiJoinNode) padded.children().get(0);
        assertThat(padded.heading())
                .containsAll(join.left().heading())
                .doesNotContainAnyElementsOf(join.right().heading());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            EQ_002     | σ a > 1 ∧ a < 5 (P ⨝ a = z C)        | σ a > 1 ∧ a < 5 (P) ⨝ a = z σ z > 1 ∧ z < 5 (C)
            EQ_002     | σ a ∈ {1, 2} (P ⨝ a = z C)           | σ a ∈ {1, 2} (P) ⨝ a = z σ z ∈ {1, 2} (C)
            EQ_002     | σ a = 1 (P ⟕ a = z C)                | σ a = 1 (P) ⟕ a = z σ z = 1 (C)
            EQ_002     | C ⟖ a = z σ a > 1 (P)                | σ z > 1 (C) ⟖ a = z σ a > 1 (P)
            EQ_002     | σ a > 1 (P) ⋉ a = z C                | σ a > 1 (P) ⋉ a = z σ z > 1 (C)
            EQ_002     | σ a > 1 (P) ▷ a = z C                | σ a > 1 (P) ▷ a = z σ z > 1 (C)
            SEL_011    | P ⨝ a = 1 ∧ z = 2 ∨ a = 2 ∧ z = 1 C  | σ a = 1 ∨ a = 2 (P) ⨝ a = 1 ∧ z = 2 ∨ a = 2 ∧ z = 1 σ z = 2 ∨ z = 1 (C)
            SEL_011    | P ⟕ a = 1 ∧ z = 2 ∨ a = 2 ∧ z = 1 C  | P ⟕ a = 1 ∧ z = 2 ∨ a = 2 ∧ z = 1 σ z = 2 ∨ z = 1 (C)
            WINDOW_001 | σ a = 1 ∧ b = 2 (ω SUM(b) OVER (PARTITION BY a) → s (P)) | σ b = 2 (ω SUM(b) OVER (PARTITION BY a) → s (σ a = 1 (P)))
            JOIN_005   | σ z IS NULL (P ⟕ a = z C)            | π a, b, CAST(NULL AS INTEGER) → x, CAST(NULL AS INTEGER) → z (P ▷ a = z C)
            JOIN_005   | σ k IS NULL (K ⟖ a < v P)            | π CAST(NULL AS INTEGER) → k, CAST(NULL AS INTEGER) → v, a, b (P ▷ a < v K)
            JOIN_007   | σ a = k ∧ z = v (P × C × K)          | π a, b, x, z, k, v (P ⨝ a = k K ⨝ z = v C)
            JOIN_007   | π b (σ a = k ∧ z = v (P × C × K))    | π b (P ⨝ a = k K ⨝ z = v C)
            """)
    void rewrites(OptimizationCode code, String query, String expected) {
        assertThatQuery(query).with(code).fires(code).becomes(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            EQ_002     | P ⟕ a = z σ z > 1 (C)
            EQ_002     | P ▷ a = z σ z > 1 (C)
            EQ_002     | σ a > 1 (P) ⟗ a = z C
            EQ_002     | σ a > 1 (P ⨝ a = n N)
            EQ_002     | σ a IS NULL ∨ a ∉ {1} (P ⨝ a = z C)
            EQ_002     | σ a > 1 (P) ⨝ a = z σ z > 1 (C)
            EQ_002     | σ a > 1 (σ 1 / Nz(z, 0) > 0 (P ⟕ a = z C))
            SEL_011    | P ⨝ a = 1 ∧ a < z ∨ z = 1 ∧ b < x C
            SEL_011    | P ⟗ a = 1 ∧ z = 2 ∨ a = 2 ∧ z = 1 C
            SEL_011    | P ⨝ a < z ∧ 10 / a = 1 ∨ a = 2 ∧ b < z C
            WINDOW_001 | σ a = 1 (ω SUM(b) OVER (PARTITION BY a) → s, SUM(a) OVER (PARTITION BY b) → t (P))
            WINDOW_001 | σ s = 1 (ω SUM(b) OVER (PARTITION BY a) → s (P))
            WINDOW_001 | σ a * Rand() < 1 (ω SUM(b) OVER (PARTITION BY a) → s (P))
            WINDOW_001 | σ CAST(n AS STRING) = '1.0' (ω COUNT(*) OVER (PARTITION BY n) → s (N))
            JOIN_005   | σ x IS NULL (P ⟕ a = z C)
            JOIN_005   | σ a IS NULL (P ⟕ a = z C)
            JOIN_005   | σ z IS NULL (P ⟗ a = z C)
            JOIN_005   | σ z IS NULL (P ⟕ a IS NOT DISTINCT FROM z C)
            JOIN_007   | σ a = z (P × C × K)
            JOIN_007   | P × C ⨝ a = k ∧ v = z ∧ z > Rand() K
            """)
    void holdsBack(OptimizationCode code, String query) {
        assertThatQuery(query).with(code).doesNotFire(code);
    }
}
