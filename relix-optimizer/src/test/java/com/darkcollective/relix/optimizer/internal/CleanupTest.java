package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.PROJ_002;
import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;
import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of the cleanup, limit and prune phases that drop or narrow an operator. */
class CleanupTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PROJ_001   | τ a (π a, b (P))                     | τ a (P)
            PROJ_002   | π c * 2 → d (π a + 1 → c (P))        | π (a + 1) * 2 → d (P)
            PROJ_002   | π r → s (π a, Rand() → r (P))        | π Rand() → s (P)
            RENAME_001 | σ P.a > 1 (ρ P (P))                  | σ a > 1 (P)
            RENAME_001 | ρ V (ρ W (c, d) (P))                 | ρ V (c, d) (P)
            RENAME_001 | π c (ρ W (c, d) (P))                 | π a → c (P)
            DIST_002   | δ (π a (δ (P)))                      | δ (π a (P))
            DIST_002   | C ⋉ z < a δ (P)                      | C ⋉ z < a P
            DIST_002   | δ (P) ∪ Q                            | P ∪ Q
            SORT_001   | γ a, SUM(b) → s (τ b (P))            | γ a, SUM(b) → s (P)
            SORT_001   | τ a, b (τ b (P))                     | τ a, b (P)
            EMPTY_001  | σ FALSE (P)                          | ∅ (a: INTEGER, b: INTEGER)
            EMPTY_002  | γ z, COUNT(*) → n (C × ∅ (a: INTEGER)) | ∅ (z: INTEGER, n: BIGINT)
            EMPTY_002  | C ▷ z = a ∅ (a: INTEGER)             | C
            EMPTY_003  | ∅ (e: INTEGER) ⊎ π a (P)             | π a → e (π a (P))
            LIM_001    | λ 2 (π a (τ a (P)))                  | π a (λ 2 (τ a (P)))
            LIM_002    | λ 2 (ρ V (τ a, b (P)))               | ρ V (λ 2 (τ a, b (P)))
            LIM_004    | λ 1, 2 (P ⊎ Q ⊎ λ 1 (C))             | λ 1, 2 (λ 3 (P) ⊎ λ 3 (Q) ⊎ λ 1 (C))
            PROJ_004   | π id (σ x > 1 (A))                   | π id (σ x > 1 (A[id, x]))
            PROJ_004   | π a (P ⊎ σ x > 1 (π z, x (C)))       | π a (P[a] ⊎ π z (σ x > 1 (C)))
            PROJ_004   | π a (γ a, b, SUM(b) → s (P))         | π a (γ a, b (P))
            PROJ_004   | π z (C × γ MAX(a) → m (P))           | π z (C[z] × γ ∅ (P[]))
            PROJ_004   | π a (ω SUM(b) OVER () → s (P))       | π a (P[a])
            PROJ_004   | WITH w := { A } (π id (w) ⊎ π x (w)) | WITH w := { A[id, x] } (π id (w) ⊎ π x (w))
            JOIN_006   | π b (P ⟕ a = k K)                    | π b (P)
            JOIN_006   | π b (U ⟖ a = u P)                    | π b (P)
            """)
    void rewrites(OptimizationCode code, String query, String expected) {
        assertThatQuery(query).with(code).fires(code).becomes(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            PROJ_001   | π b, a (P)
            PROJ_001   | π a → b, b → a (P)
            PROJ_002   | π r, r → s (π Rand() → r (P))
            PROJ_002   | π r - r → s (π Rand() → r (P))
            PROJ_002   | π m + m → s (π SCALAR { γ MAX(z) (C) } → m (P))
            RENAME_001 | ρ V (P)
            DIST_002   | γ COUNT(*) (δ (P))
            DIST_002   | δ (P) ⊎ Q
            DIST_002   | δ (π a, Rand() → r (δ (P)))
            DIST_002   | δ (π CAST(n AS STRING) → s (δ (N)))
            DIST_002   | δ (π a (λ 2 (τ a, b (δ (P)))))
            DIST_002   | δ (P) ⋉ z < a C
                        SORT_001   | π a (σ b > 1 (τ a (P)))
            SORT_001   | λ 1 (π a (τ a DESC, b (P) ⋉ z < a C))
            SORT_001   | λ 1 (π a (τ a DESC, b (P) ▷ z < a C))

            SORT_001   | γ COUNT(a) (λ 2 (τ a, b (P)))
            SORT_001   | γ STRING_AGG(name, ',') (τ name (A))
            EMPTY_001  | P ⟕ FALSE C
            EMPTY_002  | γ COUNT(*) (∅ (a: INTEGER))
            EMPTY_002  | γ a, COUNT(*) GROUPING SETS {(1), ()} (∅ (a: INTEGER))
            EMPTY_002  | C ⟕ z = a ∅ (a: INTEGER)
            EMPTY_003  | ∅ (e: INTEGER) ∪ π a (P)
            LIM_001    | λ 2 (τ a (π a (P)))
            LIM_002    | λ 9 (δ (ρ V (P)))
            LIM_004    | λ 9 (P ∪ Q)
            LIM_004    | λ $1 (P ⊎ Q)
            LIM_004    | λ 2 (τ a, b (P ⊎ Q))
            PROJ_004   | π a (δ (P))
            PROJ_004   | π a (P − Q)
            PROJ_004   | π a (SAMPLE 0.5 SEED 1 (P))
            PROJ_004   | π s (ω SUM(a) OVER (ORDER BY b) → s (P))
            PROJ_004   | π a (RECURSIVE r := { P } THEN { π b, a (r) })
            JOIN_006   | π b (P ⟕ a = v K)
            JOIN_006   | π v (P ⟕ a = k K)
            JOIN_006   | π b (P ⟕ a < k K)
            JOIN_006   | π b (P ⨝ a = k K)
            """)
    void holdsBack(OptimizationCode code, String query) {
        assertThatQuery(query).with(code).doesNotFire(code);
    }

    @Test
    void mergedRenamingsKeepTheOuterName() {
        RelNode merged = assertThatQuery("ρ V (ρ W (c, d) (P))")
                .with(OptimizationCode.RENAME_001)
                .plan();
        assertThat(((RenameNode) merged).qualifier()).hasToString("V");
    }

    @Test
    void stackedSquaresDoNotExplode() {
        assertThat(assertThatQuery("π a * a → a (".repeat(200) + "P" + ")".repeat(200))
                        .with(PROJ_002)
                        .plan()
                        .size())
                .isLessThan(5_000);
    }
}
