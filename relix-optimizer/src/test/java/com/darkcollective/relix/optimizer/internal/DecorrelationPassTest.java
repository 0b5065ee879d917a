package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.LATERAL_002;
import static com.darkcollective.relix.optimizer.OptimizationCode.SUB_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.SUB_002;
import static com.darkcollective.relix.optimizer.OptimizationCode.SUB_003;
import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;

import com.darkcollective.relix.optimizer.Phase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DecorrelationPassTest {
    private static QueryAssert decorrelating(String query) {
        return assertThatQuery(query).with(Phase.DECORRELATE);
    }

    @Test
    void existsAndInBecomeSemiJoins() {
        decorrelating("σ EXISTS { σ z = a ∧ x > 1 (C) } (P)").fires(SUB_001).becomes("P ⋉ z = a σ x > 1 (C)");
        decorrelating("σ b = ANY { π x (σ z < a (C)) } (P)").fires(SUB_001).becomes("P ⋉ z < a ∧ b = x π x, z (C)");
    }

    @Test
    void notInKeepsItsNullCasesUnlessThereAreNone() {
        decorrelating("σ ¬EXISTS { σ z = a (C) } (P)").fires(SUB_002).becomes("P ▷ z = a C");
        decorrelating("σ a ≠ ALL { π x (C) } (P)").fires(SUB_002).becomes("P ▷ (a = x) IS NOT FALSE π x (C)");
        decorrelating("σ k ≠ ALL { π L.k (K AS L) } (K)").becomes("K ▷ K.k = L.k π L.k (K AS L)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "σ EXISTS { σ z = a ∧ Rand() < 0.5 (C) } (P)",
                "σ EXISTS { σ z = a ∧ 10 / x > 1 (C) } (P)",
                "σ a = 1 ∨ EXISTS { σ z = a (C) } (P)",
                "σ b = ANY { π x (λ 1 (τ x, z (σ z = a (C)))) } (P)",
                "σ ¬EXISTS { γ x, COUNT(*) (σ z < a (C)) } (P)",
                "σ EXISTS { A ⟕ id = z σ z = a (C) } (P)",
                "σ EXISTS { BARRIER (σ z = a (C)) } (P)",
                "σ EXISTS { σ z = a (C) } (τ a, b (P))"
            })
    void aSubqueryStays(String query) {
        decorrelating(query).doesNotFire(SUB_001, SUB_002);
    }

    @Test
    void theInsideOfASubqueryThatStaysIsStillOptimized() {
        decorrelating("σ a = 1 ∨ EXISTS { σ z = a ∧ EXISTS { σ v = x (K) } (C) } (P)")
                .firesTimes(SUB_001, 1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "γ MAX(x) (σ z = a (C))",
                "γ COUNT(*) (σ z = a ∧ x % 2 = b (C))",
                "π n + 1 → m (γ COUNT(x) → n (σ z = a ∧ b > 1 (C)))",
                "σ n < 2 (γ COUNT(*) → n (σ z = a (C)))"
            })
    void aScalarAggregateBecomesAJoin(String subquery) {
        decorrelating("π a, SCALAR { " + subquery + " } → s (P)").fires(SUB_003);
        decorrelating("σ b > SCALAR { " + subquery + " } (P)").fires(SUB_003);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "γ MAX(x) (C)",
                "γ MAX(x) (σ z < a (C))",
                "γ SUM(x + a) (σ z = a (C))",
                "γ SUM(10 / x) (σ z = a (C))",
                "π x (σ z = a (C))",
                "γ MAX(x) (σ z = a ∧ Rand() < 0.5 (C))"
            })
    void aScalarSubqueryStays(String subquery) {
        decorrelating("π a, SCALAR { " + subquery + " } → s (P)").doesNotFire(SUB_003);
    }

    @Test
    void aLateralThatOnlyFiltersIsAJoin() {
        decorrelating("P LATERAL σ z < a (C)").fires(LATERAL_002).becomes("P ⨝ z < a C");
        decorrelating("P OUTER LATERAL π Nz(x, 0) → w (σ z < a (C))")
                .becomes("π a, b, w (P ⟕ z < a π Nz(x, 0) → w, z (C))");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "π x + a → w (C)",
                "λ 1 (τ x, z (σ z = a (C)))",
                "δ (π x (σ z < a (C)))",
                "γ COUNT(*) (σ z = a (C))",
                "σ 10 / z = a (C)"
            })
    void aLateralStays(String right) {
        decorrelating("P LATERAL " + right).doesNotFire(LATERAL_002);
    }
}
