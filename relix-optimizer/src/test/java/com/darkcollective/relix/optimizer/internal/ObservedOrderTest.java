package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;
import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.optimizer.OptimizationCode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A sort stays wherever something above can observe it, and no subquery becomes a join that would lose it. */
class ObservedOrderTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            τ a (P) ⊎ Q                                          | true
            λ 3 (Q ⊎ τ a (P))                                    | true
            λ 3 (τ a (P) ⟕ a = z C)                              | true
            C LATERAL τ a (σ b = z (P))                          | true
            γ STRING_AGG(name, '-') (BARRIER (τ x (A)))          | true
            ω ROW_NUMBER() OVER () → n (σ b > 1 (τ a (P)))       | true
            γ SUM(a) (τ a (P) ⊎ Q)                               | false
            τ a (P) ∪ Q                                          | false
            C ⟕ a = z τ a (P)                                    | false
            τ b (τ a (P) ⟕ a = z C) ⨝ k = a K                    | false
            """)
    void aSortStaysWhereItsOrderShows(String query, boolean stays) {
        assertThat(assertThatQuery(query).withEveryRule().plan().contains(Kind.SORT))
                .isEqualTo(stays);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            π SCALAR { γ MAX(z) (σ x = a (C)) } → m (ω ROW_NUMBER() OVER () → n (τ b (P)))
            WITH w := { BARRIER (τ b (P)) } (π SCALAR { γ MAX(z) (σ x = a (C)) } → m (w))
            σ EXISTS { σ x = a (C) } (τ b (P) ⊎ Q)
            """)
    void sortedRowsAreNotJoined(String query) {
        assertThatQuery(query).withEveryRule().doesNotFire(OptimizationCode.SUB_001, OptimizationCode.SUB_003);
    }
}
