package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;

import com.darkcollective.relix.optimizer.OptimizationCode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a correlated conjunct is lifted through, and what the join then looks like. */
class SubqueryLawsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SUB_001 | σ EXISTS { δ (τ z (σ z = a (C))) } (P)                       | P ⋉ z = a C
            SUB_001 | σ EXISTS { σ z = a (C) ⨝ x = k ∧ v = b K } (P)               | P ⋉ z = a ∧ v = b (C ⨝ x = k K)
            SUB_001 | σ EXISTS { π z (σ z = a (C)) } (P)                           | P ⋉ z = a π z (C)
            SUB_001 | σ EXISTS { C × σ v = b (K) } (P)                             | P ⋉ v = b (C × K)
            SUB_001 | σ EXISTS { σ z = a (C) ▷ x = k K } (P)                       | P ⋉ z = a (C ▷ x = k K)
            SUB_001 | σ EXISTS { ρ V (π x (σ z = a (C))) } (P)                     | P ⋉ z = a π x → V.x, z (π x, z (C))
            SUB_001 | σ EXISTS { σ V.z = a (ρ V (C)) } (P)                         | P ⋉ V.z = a ρ V (C)
            SUB_001 | σ 10 / a > 1 ∧ EXISTS { σ z = a (C) } ∧ 10 / b > 1 (P)       | σ 10 / b > 1 (σ 10 / a > 1 (P) ⋉ z = a C)
            SUB_001 | σ EXISTS { σ z = a (C) } (γ a (τ b (P)))                     | γ a (τ b (P)) ⋉ z = a C
            SUB_001 | σ (a, b) ≠ ANY { C } (P)                                     | P ⋉ a ≠ x ∨ b ≠ z C
            SUB_002 | σ (a, b) ≠ ALL { C } (P)                                     | P ▷ (a = x) IS NOT FALSE ∧ (b = z) IS NOT FALSE C
            SUB_002 | σ k > ALL { π z (C) } (K)                                    | K ▷ (k ≤ z) IS NOT FALSE π z (C)
            SUB_002 | σ a > ALL { π k (K) } (P)                                    | P ▷ (a ≤ k) IS NOT FALSE π k (K)
            SUB_003 | π SCALAR { γ COUNT(*) → c (σ a = z % 2 (C)) } → s (P)        | π Coalesce(c, BIGINT '0') → s (P ⟕ a = group_key γ z % 2 → group_key, COUNT(*) → c (C))
            SUB_003 | π SCALAR { π c + m → t (σ c < 2 (γ COUNT(*) → c, MAX(x) → m (σ z = a ∧ b > 1 (C)))) } → s (P) | π CASE WHEN Coalesce(c, BIGINT '0') < 2 THEN Coalesce(c, BIGINT '0') + m ELSE CAST(NULL AS BIGINT) END → s (P ⟕ a = z ∧ b > 1 γ z, COUNT(*) → c, MAX(x) → m (C))
            SUB_003 | σ b > SCALAR { ρ V (γ MAX(x) → m (σ z = a (C))) } (P)        | π a, b (P ⨝ a = z ∧ b > m γ z, MAX(x) → m (C))
            """)
    void rewrites(OptimizationCode code, String query, String expected) {
        assertThatQuery(query).with(code).fires(code).becomes(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SUB_001    | σ EXISTS { σ CAST(n AS STRING) = '1.0' (δ (σ n > a (N))) } (P)
            SUB_001    | σ EXISTS { σ z = a (C) } (π a (λ 2 (τ a, b (P))))
            SUB_001    | σ EXISTS { σ z = a (C) } (WITH w := { P } (τ a, b (w ⊎ w)))
            SUB_003    | π SCALAR { γ MAX(x) (σ z = a (C)) } → s (τ a, b (P))
            SUB_003    | π SCALAR { γ MAX(x) (σ z = a + x (C)) } → s (P)
            SUB_003    | π SCALAR { γ MAX(x) (σ z + b = a (C)) } → s (P)
            SUB_003    | π SCALAR { γ STRING_AGG(name, ',' ORDER BY name) (σ id = a (A)) } → s (P)
            SUB_003    | π SCALAR { σ 10 / c > 1 (γ COUNT(*) → c (σ z = a (C))) } → s (P)
            SUB_003    | π SCALAR { σ EXISTS { σ v < c (K) } ∨ c = 0 (γ COUNT(*) → c (σ z = a (C))) } → s (P)
            SUB_003    | π SCALAR { π c + Rand() → r (γ COUNT(*) → c (σ z = a (C))) } → s (P)
            INLINE_001 | WITH w := { σ Rand() < 0.5 (C) } (P LATERAL σ z = a (w))
            INLINE_001 | WITH w := { σ Rand() < 0.5 (C) } (σ EXISTS { w } (P))
            INLINE_001 | WITH w := { σ Rand() < 0.5 (C) } (RECURSIVE r := { P } THEN { r ⋉ a = z w })
            """)
    void staysASubquery(OptimizationCode code, String query) {
        assertThatQuery(query).with(code).doesNotFire(code);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            INLINE_001 | WITH w := { σ Rand() < 0.5 (C) } (w LATERAL σ z = a (P))     | ρ w (σ Rand() < DOUBLE '0.5' (C)) LATERAL σ w.z = a (P)
            INLINE_001 | WITH w := { σ Rand() < 0.5 (C) } (WITH o := { P } (w × (o ⊎ o))) | WITH o := { P } (ρ w (σ Rand() < DOUBLE '0.5' (C)) × (o ⊎ o))
            """)
    void aVolatileWithThatRunsOnceIsInlined(OptimizationCode code, String query, String expected) {
        assertThatQuery(query).with(code).fires(code).becomes(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            INLINE_001 | WITH w := { C } (w AS l LATERAL σ w.z = l.x (w))
            INLINE_001 | WITH w := { C } (WITH o := { w } (o ⊎ o ⊎ w))
            """)
    void aWithThatIsReadTwiceStays(OptimizationCode code, String query) {
        assertThatQuery(query).with(code).doesNotFire(code);
    }
}
