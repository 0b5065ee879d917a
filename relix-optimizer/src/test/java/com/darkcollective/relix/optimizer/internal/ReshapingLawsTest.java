package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;

import com.darkcollective.relix.optimizer.OptimizationCode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The corners of the rules that drop, narrow, merge or reorder operators. */
class ReshapingLawsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            EMPTY_001  | P ⨝ FALSE C                                                  | ∅ (a: INTEGER, b: INTEGER, x: INTEGER, z: INTEGER)
            EMPTY_001  | P ⋉ NULL C                                                   | ∅ (a: INTEGER, b: INTEGER)
            EMPTY_001  | P ⟕ a = z σ FALSE (C)                                        | P ⟕ a = z ∅ (x: INTEGER, z: INTEGER)
            EMPTY_001  | σ EXISTS { σ FALSE (C) } (P)                                 | σ EXISTS { ∅ (x: INTEGER, z: INTEGER) } (P)
            EMPTY_002  | ∅ (e: INTEGER) × P                                           | ∅ (e: INTEGER, a: INTEGER, b: INTEGER)
            EMPTY_002  | ∅ (e: INTEGER) ⟕ e = a P                                     | ∅ (e: INTEGER, a: INTEGER, b: INTEGER)
            EMPTY_002  | P ⟖ e = a ∅ (e: INTEGER)                                     | ∅ (a: INTEGER, b: INTEGER, e: INTEGER)
            EMPTY_002  | ∅ (e: INTEGER) OUTER LATERAL σ a = e (P)                     | ∅ (e: INTEGER, a: INTEGER, b: INTEGER)
            EMPTY_002  | P LATERAL σ a = e (∅ (e: INTEGER))                           | ∅ (a: INTEGER, b: INTEGER, e: INTEGER)
            EMPTY_002  | ∅ (e: INTEGER) ∪ ∅ (e: INTEGER)                              | ∅ (e: INTEGER)
            EMPTY_003  | π a (P) ⊎ ∅ (e: INTEGER)                                     | π a → P.a (π a (P))
            LIM_004    | λ 0 (P ⊎ Q)                                                  | λ 0 (λ 0 (P) ⊎ λ 0 (Q))
            LIM_004    | λ 2 (λ 3 (P) ⊎ ρ V (λ 2 (Q)))                                | λ 2 (λ 2 (λ 3 (P)) ⊎ ρ V (λ 2 (Q)))
            JOIN_007   | σ a = k ∧ z = v (P × C × K × N)                              | π a, b, x, z, k, v, n (P ⨝ a = k K ⨝ z = v C × N)
            JOIN_007   | P × C ⨝ Nz(a, b) = k ∧ z = v ∧ $1 = 1 K                         | π a, b, x, z, k, v (σ CAST($1 AS INTEGER) = 1 (P) ⨝ Nz(a, b) = k K ⨝ z = v C)
            JOIN_007   | P × C ⨝ a = k ∧ z ≠ 0 ∧ v / z = 1 K                          | π a, b, x, z, k, v (P ⨝ a = k K ⨝ v / z = 1 σ z ≠ 0 (C))
            JOIN_007   | P × C × N ⨝ Nz(a, z) = k ∧ a = v ∧ n = v K                      | π a, b, x, z, n, k, v (P ⨝ a = v K ⨝ Nz(a, z) = k C ⨝ n = v N)
            JOIN_007   | γ COUNT(*) → c (σ Rand() < 0.5 (P × C ⨝ a = k ∧ z = v K))    | γ COUNT(*) → c (σ Rand() < DOUBLE '0.5' (P ⨝ a = k K ⨝ z = v C))
            JOIN_007   | σ EXISTS { P × C ⨝ a = k ∧ z = v K } (N)                     | σ EXISTS { π a, b, x, z, k, v (P ⨝ a = k K ⨝ z = v C) } (N)
            JOIN_007   | N ⨝ n > SCALAR { γ COUNT(*) → c (P × C ⨝ a = k ∧ z = v K) } U | σ n > SCALAR { γ COUNT(*) → c (P ⨝ a = k K ⨝ z = v C) } (N) × U
            JOIN_007   | N × δ (P × C ⨝ a = k ∧ z = v K)                              | N × δ (π a, b, x, z, k, v (P ⨝ a = k K ⨝ z = v C))
            JOIN_005   | σ z IS NULL ∧ Nz(x, a) = 1 (P ⟕ a = z C)                     | π a, b, CAST(NULL AS INTEGER) → C.x, CAST(NULL AS INTEGER) → C.z (σ Nz(CAST(NULL AS INTEGER), a) = 1 (P) ▷ a = z C)
            JOIN_005   | τ x, a, b (σ Nz(x, a) = 1 ∧ z IS NULL (P ⟕ a = z C))         | τ x, a, b (π a, b, CAST(NULL AS INTEGER) → C.x, CAST(NULL AS INTEGER) → C.z (σ Nz(CAST(NULL AS INTEGER), a) = 1 (P) ▷ a = z C))
            JOIN_005   | σ k IS NULL (P ⟕ a < v K)                                    | π a, b, CAST(NULL AS INTEGER) → K.k, CAST(NULL AS INTEGER) → K.v (P ▷ a < v K)
            JOIN_004   | σ c > 1 (π z + 1 → c (P ⟕ a < z C))                          | π z + 1 → c (σ z + 1 > 1 (P ⨝ a < z C))
            JOIN_004   | σ x > 1 ∨ z > 1 (ρ V (P ⟕ a < z C))                          | ρ V (P ⨝ a < z σ x > 1 ∨ z > 1 (C))
            JOIN_004   | K ⨝ v = z (P ⟕ a < z C)                                      | K ⨝ v = z (P ⨝ a < z C)
            JOIN_004   | K ⟕ v = z (P ⟕ a < z C)                                      | K ⟕ v = z (P ⨝ a < z C)
            JOIN_004   | K LATERAL σ z > v (P ⟕ a < z C)                              | K LATERAL (P ⨝ a < z σ z > v (C))
            PROJ_004   | π b (VALUES (a: INTEGER, b: INTEGER) {(1, 2), (3, 4)})       | π b (VALUES (b: INTEGER) {(2), (4)})
            PROJ_004   | π b (γ SUM(a) → s, b, COUNT(*) → c GROUPING SETS {(2), ()} (P)) | π b (γ b GROUPING SETS {(1), ()} (P[b]))
            PROJ_004   | π c (ρ V (c, d) (P))                                         | π V.c (ρ V (c) (P[a]))
            PROJ_004   | π c (ρ V (c, d) (δ (P)))                                     | π V.c (π a → V.c (δ (P)))
            PROJ_004   | γ COUNT(*) → n (ρ V (P))                                     | γ COUNT(*) → n (π ∅ (P[]))
            PROJ_004   | σ EXISTS { σ z = a (C) } (P)                                 | σ EXISTS { σ z = a (C[z]) } (P)
            PROJ_004   | WITH w := { P } (π a (σ EXISTS { σ v.a = 1 (w AS v) } (w)))  | WITH w := { P[a] } (π w.a (σ EXISTS { σ v.a = 1 (w AS v) } (w)))
            PROJ_004   | WITH w := { P } (π a (w) ⊎ (RECURSIVE w := { π a (w) } THEN { w }) ⊎ π b (w) ⊎ π z (C)) | WITH w := { P } (π w.a (w) ⊎ RECURSIVE w_2 := { π w.a (w) } THEN { w_2 AS w } ⊎ π w.b (w) ⊎ π z (C[z]))
            SORT_001   | P ⋉ a = z τ z (C)                                            | P ⋉ a = z C
            SORT_001   | τ a (P) × C                                                  | P × C
            SORT_001   | σ EXISTS { τ z (C) } (P)                                     | σ EXISTS { C } (P)
            SORT_001   | γ COUNT(*) → c (WITH w := { τ a (P) } (τ b (w ⊎ w)))         | γ COUNT(*) → c (WITH w := { τ a (P) } (w ⊎ w))
            DIST_002   | σ ¬EXISTS { δ (C) } (P)                                      | σ ¬EXISTS { C } (P)
            DIST_002   | δ (π a, z (δ (P) × δ (C)))                                   | δ (π a, z (P × C))
            RENAME_001 | ρ (c → e) (ρ W (c, d) (P))                                   | ρ W (e, d) (P)
            RENAME_001 | ρ V (π a + 1 → c (P))                                        | π a + 1 → V.c (P)
            PROJ_002   | π r → s, c + c → d (π a + 1 → c, Rand() → r (P))             | π Rand() → s, a + 1 + (a + 1) → d (P)
            SEL_010    | δ (σ a > 1 (P)) ∪ σ b > 1 (P)                                | δ (σ a > 1 ∨ b > 1 (P))
            SEL_010    | π a → c (σ a > 1 (P)) ∩ π a → c (σ a < 5 (P))                | δ (π a → c (σ a > 1 ∧ a < 5 (P)))
            SEL_010    | ρ V (π a → c (σ a > 1 (P))) − ρ V (π a → c (σ a < 5 (P)))    | δ (ρ V (π a → c (σ a > 1 ∧ (a < 5) IS NOT TRUE (P))))
            SEL_011    | σ a = 1 ∧ Nz(z, 0) = 0 ∨ a = 2 ∧ z = 1 (P ⟕ a < z C)         | σ a = 1 ∧ Nz(z, 0) = 0 ∨ a = 2 ∧ z = 1 (σ a = 1 ∨ a = 2 (P) ⟕ a < z C)
            SEL_011    | σ a = 1 ∧ Nz(z, 0) = 0 ∨ a = 2 ∧ z = 1 (C ⟖ a < z P)         | σ a = 1 ∧ Nz(z, 0) = 0 ∨ a = 2 ∧ z = 1 (C ⟖ a < z σ a = 1 ∨ a = 2 (P))
            EMPTY_002  | P OUTER LATERAL σ a = e (∅ (e: INTEGER))                     | P OUTER LATERAL ∅ (e: INTEGER)
            PROJ_004   | π a, b (γ SUM(a) → s, a, b GROUPING SETS {(2), (3)} (P))     | π a, b (γ a, b GROUPING SETS {(1), (2)} (P))
            RENAME_001 | ρ P (P) LATERAL σ z = a (C)                                  | P LATERAL σ z = a (C)
            SEL_003    | BARRIER (σ a > 1 (P)) × σ c > 1 (π z + 1 → c (C))            | BARRIER (σ a > 1 (P)) × π z + 1 → c (σ z + 1 > 1 (C))
            """)
    void rewrites(OptimizationCode code, String query, String expected) {
        assertThatQuery(query).with(code).fires(code).becomes(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            EMPTY_002 | ∅ (e: INTEGER) ⟖ e = a P
            EMPTY_002 | ∅ (e: INTEGER) ⟗ e = a P
            EMPTY_002 | P ⟗ e = a ∅ (e: INTEGER)
            EMPTY_002 | P × VALUES (e: INTEGER) {(1)}
            LIM_004   | λ $1, 2 (P ⊎ Q)
            LIM_004   | λ 9223372036854775807, 9223372036854775807 (P ⊎ Q)
            JOIN_007  | P × C ⨝ Nz(a, z) = k K
            JOIN_005  | σ z IS NOT NULL ∨ a = 1 (P ⟕ a = z C)
            JOIN_004  | σ c > 1 ∨ d > 1 (π z + 1 → c, a + 1 → d (P ⟕ a < z C))
            JOIN_004  | (P ⟕ a < z C) ▷ v = z K
            JOIN_004  | (P ⟕ a < z C) ⟕ v = z K
            JOIN_004  | K ⟖ v = z (P ⟕ a < z C)
            JOIN_004  | (P ⟕ a < z C) ⨝ v = 1 ∨ z = 1 K
            JOIN_004  | K LATERAL σ v > 1 (P ⟕ a < z C)
            JOIN_004  | K LATERAL σ c > 1 (π v → c (P ⟕ a < z C))
            SORT_001  | ω STRING_AGG(name, ',') OVER () → s (τ id, x, name (A))
            SORT_001  | WITH w := { τ a, b (P) } (λ 1 (w) ⊎ λ 1 (w))
            DIST_002  | π SCALAR { δ (π 1 → one (C)) } → c (P)
            DIST_002  | P × δ (C)
            DIST_002  | δ (WITH w := { δ (P) } (γ COUNT(*) (w ⊎ w)))
            SEL_010   | π a (σ b > 1 (P)) ∩ π a (σ a > 1 (P))
            SEL_010   | π a (σ a > 1 (P)) − π a (σ b > 1 (P))
            SEL_010   | σ CAST(n AS STRING) = '1.0' (N) ∩ σ n > 0 (N)
            SEL_010   | σ a > 1 (P) ∪ σ a ≠ 0 ∧ 10 / a > 1 (P)
            SEL_010   | σ a > 1 (P) − σ a ≠ 0 ∧ 10 / a > 1 (P)
            JOIN_004  | (C ⟖ a < z P) ⨝ v = 1 ∨ z = 1 K
            SEL_010   | π c (π a → c, b → d (σ b > 1 (P))) ∩ π c (π a → c, b → d (σ b < 5 (P)))
            """)
    void holdsBack(OptimizationCode code, String query) {
        assertThatQuery(query).with(code).doesNotFire(code);
    }
}
