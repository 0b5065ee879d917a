package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A conjunct that may fail stays behind whatever guarded it, and moves when nothing did. */
class OrderOfEvaluationTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            σ c > 1 ∧ 10 / a > 1 (γ a, COUNT(*) → c (P))                 | σ c > 1 ∧ 10 / a > 1 (γ a, COUNT(*) → c (P[a]))
            σ 10 / a > 1 ∧ c > 1 (γ a, COUNT(*) → c (P))                 | σ c > 1 (γ a, COUNT(*) → c (σ 10 / a > 1 (P[a])))
            σ c > 1 ∧ a > 1 (γ a, COUNT(*) → c (P))                      | σ c > 1 (γ a, COUNT(*) → c (σ a > 1 (P[a])))
            σ c > 1 ∧ CAST(n AS STRING) = '1' (π n, SCALAR { γ MAX(a) → m (P) } → c (N)) | σ c > 1 (π n, SCALAR { γ MAX(a) → m (P[a]) } → c (σ CAST(n AS STRING) = '1' (N)))
            σ r < 0.5 ∧ 10 / c > 1 (π a + 1 → c, Rand() → r (P))         | σ r < DOUBLE '0.5' ∧ 10 / c > 1 (π a + 1 → c, Rand() → r (P[a]))
            σ 10 / c > 1 ∧ r < 0.5 (π a + 1 → c, Rand() → r (P))         | σ r < DOUBLE '0.5' (π a + 1 → c, Rand() → r (σ 10 / (a + 1) > 1 (P[a])))
            σ r < 0.5 ∧ c > 1 (π a + 1 → c, Rand() → r (P))              | σ r < DOUBLE '0.5' (π a + 1 → c, Rand() → r (σ a + 1 > 1 (P[a])))
            σ b > 1 ∧ 10 / a > 1 (ω SUM(b) OVER (PARTITION BY a) → s (P)) | σ b > 1 ∧ 10 / a > 1 (ω SUM(b) OVER (PARTITION BY a) → s (P))
            σ 10 / a > 1 ∧ b > 1 (ω SUM(b) OVER (PARTITION BY a) → s (P)) | σ b > 1 (ω SUM(b) OVER (PARTITION BY a) → s (σ 10 / a > 1 (P)))
            σ Rand() < 0.5 ∧ 10 / a > 1 (P ⊎ Q)                          | σ Rand() < DOUBLE '0.5' ∧ 10 / a > 1 (P ⊎ Q)
            σ 10 / a > 1 (P ∪ Q)                                         | σ 10 / a > 1 (P) ∪ σ 10 / b > 1 (Q)
            σ 10 / a > 1 ∧ 10 / z > a (P × C)                            | σ 10 / a > 1 ∧ 10 / z > a (P × C)
            σ 10 / a > 1 ∧ z > a (P × C)                                 | σ 10 / a > 1 (P ⨝ z > a C)
            σ 10 / z > a (P × C)                                         | P ⨝ 10 / z > a C
            σ a > 1 (σ b > 1 (λ 2 (τ a, b (P))))                         | σ b > 1 ∧ a > 1 (λ 2 (τ a, b (P)))
            σ a > 1 (τ a (σ 10 / b > 1 (P)))                             | τ a (σ 10 / b > 1 ∧ a > 1 (P))
            P ⨝ a > 1 ∧ b > 1 ∧ z > 1 σ 10 / x > 1 (C)                   | σ a > 1 ∧ b > 1 (P) × σ 10 / x > 1 ∧ z > 1 (C)
            σ 10 / a > 1 (P) ⨝ a > 1 ∧ b > 1 C                           | σ 10 / a > 1 ∧ a > 1 ∧ b > 1 (P) × C
            σ r < 0.5 ∧ 10 / a > 1 (π a, Rand() → r (P))                 | σ r < DOUBLE '0.5' ∧ 10 / a > 1 (π a, Rand() → r (P[a]))
            σ Rand() < 0.5 ∧ 10 / a > 1 (δ (P))                          | σ Rand() < DOUBLE '0.5' ∧ 10 / a > 1 (δ (P))
            σ Nz(z, a) ≠ 0 ∧ 10 / a > 1 (P ⟕ a < z C)                    | σ Nz(z, a) ≠ 0 ∧ 10 / a > 1 (P ⟕ a < z C)
            σ Rand() < 10 / v (δ (σ v ≠ 0 (K)))                          | σ v ≠ 0 ∧ Rand() < CAST(10 / v AS DOUBLE) (K)
            """)
    void keepsItsGuard(String query, String expected) {
        assertThatQuery(query).withEveryRule().becomes(expected);
    }
}
