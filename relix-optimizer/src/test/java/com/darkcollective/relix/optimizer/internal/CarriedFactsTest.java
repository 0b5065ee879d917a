package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;

import com.darkcollective.relix.optimizer.OptimizationCode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** EQ-001 and EQ-002: which facts are carried, and how far a region reaches. */
class CarriedFactsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            EQ_002 | σ a > 1 (P) ⨝ a = z σ z > 3 (C)              | σ a > 1 ∧ a > 3 (P) ⨝ a = z σ z > 3 (C)
            EQ_002 | σ a > 3 (P) ⨝ a = z σ z > 1 (C)              | σ a > 3 (P) ⨝ a = z σ z > 1 ∧ z > 3 (C)
            EQ_002 | σ a ∈ {1, 2, 3} (P) ⨝ a = z σ z ∈ {1, 2} (C) | σ a ∈ {1, 2, 3} ∧ a ∈ {1, 2} (P) ⨝ a = z σ z ∈ {1, 2} (C)
            EQ_002 | σ a ∈ {1, 2} (P) ⨝ a = z σ z ∈ {2, 3} (C)    | σ a ∈ {1, 2} (P) ⨝ a = z σ z ∈ {2, 3} ∧ z ∈ {1, 2} (C)
            EQ_002 | σ 1 < a (P) ⨝ a = z C                        | σ 1 < a (P) ⨝ a = z σ z > 1 (C)
            EQ_001 | σ a > 1 (P) ⨝ a = z σ z = 3 (C)              | σ a > 1 ∧ a = 3 (P) ⨝ a = z σ z = 3 (C)
            EQ_001 | σ a = 3 (P) ⨝ a = z σ z > 1 (C)              | σ a = 3 (P) ⨝ a = z σ z > 1 ∧ z = 3 (C)
            EQ_001 | π a → c (σ a = 3 (P)) ⨝ c = z C              | π a → c (σ a = 3 (P)) ⨝ c = z σ z = 3 (C)
            EQ_001 | γ a (σ a = 3 (P)) ⨝ a = z C                  | γ a (σ a = 3 (P)) ⨝ a = z σ z = 3 (C)
            EQ_001 | γ COUNT(*) → c (σ a = 3 (P) ⨝ a = z C)       | γ COUNT(*) → c (σ a = 3 (P) ⨝ a = z σ z = 3 (C))
            EQ_001 | λ 9 (σ a = 3 (P) ⨝ a = z C)                  | λ 9 (σ a = 3 (P) ⨝ a = z σ z = 3 (C))
            EQ_001 | K LATERAL (σ a = 3 ∧ b < v (P) ⨝ a = z C)    | K LATERAL (σ a = 3 ∧ b < v (P) ⨝ a = z σ z = 3 (C))
            EQ_001 | σ EXISTS { σ a = 3 (P) ⨝ a = z C } (K)       | σ EXISTS { σ a = 3 (P) ⨝ a = z σ z = 3 (C) } (K)
            EQ_002 | σ v > 1 (K) ⟕ v = a (P ⟕ a = z C)            | σ v > 1 (K) ⟕ v = a (σ a > 1 (P) ⟕ a = z σ z > 1 (C))
            EQ_002 | σ v > 1 (K) ⟕ v = a (P ⨝ a = z C)            | σ v > 1 (K) ⟕ v = a (σ a > 1 (P) ⨝ a = z σ z > 1 (C))
            """)
    void carries(OptimizationCode code, String query, String expected) {
        assertThatQuery(query).with(code).fires(code).becomes(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            EQ_001 | γ a GROUPING SETS {(1), ()} (σ a = 3 (P)) ⟕ a = z C ⨝ z = k K
            EQ_001 | σ a = 3 (γ a, COUNT(*) → c GROUPING SETS {(1), ()} (P ⨝ a = z C))
            EQ_001 | σ a = 3 (λ 2 (τ a, b, x, z (P ⨝ a = z C)))
            EQ_001 | σ a = 3 ∧ a = b (P) ⟕ b < z C
            EQ_001 | σ a = NULL (P) ⨝ a = z C
            EQ_001 | σ EXISTS { σ v = 3 (P) ⨝ a = v C } (K)
            EQ_002 | σ a ∈ {1, b} (P) ⨝ a = z C
            EQ_002 | σ a ≠ 1 (P) ⨝ a = z C
            EQ_002 | σ a > 1 (P) ⟕ a = b C
            EQ_001 | λ 2 (τ a, b, x, z, k, v (σ a = 3 (P) × C ⨝ z = k K)) ⨝ a = z ∧ n > b N
            EQ_002 | λ 99 (σ a = 3 (P) ⨝ b < x C) ⟕ a = k K
            """)
    void carriesNothing(OptimizationCode code, String query) {
        assertThatQuery(query).with(code).doesNotFire(code);
    }
}
