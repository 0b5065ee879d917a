package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.EQ_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.EQ_002;
import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransitiveEqualityPassTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "σ A.x = 5 (A ⨝ A.x = B.x B)",
                "A ⨝ A.x = B.x ∧ A.x = 5 B",
                "σ x = 5 (A) ⨝ A.x = B.x B",
                "σ A.x = B.x ∧ B.x = 5 (A × B)",
                "σ A.x = 5 (A ⟖ A.x = B.x B)"
            })
    void filtersBothSourcesWhereverTheBindingStands(String query) {
        assertThatQuery(query).firesTimes(EQ_001, 1).becomes("σ x = 5 (A) ⨝ A.x = B.x σ x = 5 (B)");
    }

    @Test
    void takesTheLiteralOnEitherSideAndAParameterToo() {
        assertThatQuery("σ 5 = A.x (A ⨝ A.x = B.x B)").fires(EQ_001);
        assertThatQuery("σ A.x = $1 (A ⨝ A.x = B.x B)").becomes("σ x = $1 (A) ⨝ A.x = B.x σ x = $1 (B)");
    }

    @Test
    void carriesARangeWithoutTheRuleForValues() {
        assertThatQuery("σ a > 1 (P ⨝ a = z C)").without(EQ_001).with(EQ_002).fires(EQ_002);
    }

    @Test
    void emitsNoEqualityBetweenColumns() {
        assertThatQuery("A ⨝ A.x = B.x B ⨝ B.x = C.x C").isUnchanged();
    }

    @Test
    void aClassSpansJoinsAndRenaming() {
        assertThatQuery("σ k = 5 (π B.x → k (A ⨝ A.x = B.x B) ⨝ k = z C)").firesTimes(EQ_001, 2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "A ⟕ A.x = B.x ∧ B.x = 5 B",
                "σ x = 5 (A) ⟗ A.x = B.x B",
                "σ A.x = 5 (A ⨝ A.x = B.x ∨ A.id = B.y B)",
                "σ A.x = 5 ∨ A.id = 1 (A ⨝ A.x = B.x B)",
                "σ ¬(A.x = 5) (A ⨝ A.x = B.x B)",
                "σ A.x = 5 (A ⨝ A.x < B.x B)",
                "σ A.x = 5 (A ⨝ A.x = n N)",
                "σ x = 7 (A) ⨝ A.id < B.y σ x = id (B)",
                "σ x = 5 (A) ⨝ A.x = B.x σ x = 5 (B)",
                "σ A.x = CAST(Rand() AS INTEGER) (A ⨝ A.x = B.x B)"
            })
    void derivesNothingFrom(String query) {
        assertThatQuery(query).doesNotFire(EQ_001);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ρ V (a, k) (P)", "P ⊎ Q", "π a + 1 → a (P)", "λ 3 (τ a, b (P))", "γ MAX(b) → a (P)"})
    void derivesAFilterOnceHoweverFarItThenSinks(String input) {
        assertThatQuery("σ A.x = 5 (A ⨝ A.x = a (" + input + "))").firesTimes(EQ_001, 1);
    }
}
