package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.PROJ_004;
import static com.darkcollective.relix.optimizer.OptimizationCode.WITH_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.WITH_002;
import static com.darkcollective.relix.optimizer.OptimizationCode.WITH_003;
import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Filters into WITH queries and recursions, with no statistics. */
class SharedWithTest {
    @Test
    void movesACommonConjunctAndCopiesTheOthers() {
        assertThatQuery("WITH w := { B } (σ id = 1 ∧ x > 1 (w) ⊎ σ y > 2 ∧ id = 1 (w))")
                .with(WITH_001)
                .becomes("WITH w := { σ id = 1 ∧ (x > 1 ∨ y > 2) (B) } (σ x > 1 (w) ⊎ σ y > 2 (w))");
    }

    @Test
    void leavesOutWhatCouldNotPassAnAggregate() {
        assertThatQuery("WITH w := { γ x, COUNT(*) → c (B) } (σ x = 1 ∧ c > 1 (w) ⊎ σ x = 2 (w))")
                .with(WITH_001)
                .becomes("WITH w := { γ x, COUNT(*) → c (σ x ∈ {1, 2} (B)) } (σ x = 1 ∧ c > 1 (w) ⊎ σ x = 2 (w))");
    }

    @Test
    void goesDownAChainOfWithQueries() {
        assertThatQuery("WITH v := { C } (WITH w := { v ⊎ v } (σ x = 1 (w) ⊎ σ x = 2 (w)))")
                .with(WITH_001)
                .becomes("WITH v := { σ x ∈ {1, 2} (C) } (WITH w := { v ⊎ v } (σ x = 1 (w) ⊎ σ x = 2 (w)))");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "WITH w := { C } (σ x = 1 (w) ⊎ w)",
                "WITH w := { C } (σ x = 1 (w) ⊎ σ 10 / x > 1 (w))",
                "WITH w := { C } (σ x = 1 (w) ⊎ σ x > Rand() (w))",
                "WITH w := { C } (σ x = 1 (w) ⊎ σ EXISTS { σ w.x = P.a (w) } (P))",
                "WITH w := { C } (σ x = 1 (w) ⊎ BARRIER (σ x = 2 (w)))",
                "WITH w := { BARRIER (C) } (σ x = 1 (w) ⊎ σ x = 2 (w))",
                "WITH w := { λ 2 (τ x, z (C)) } (σ x = 1 (w) ⊎ σ x = 2 (w))",
                "WITH w := { γ x, COUNT(*) → c (C) } (σ x = 1 (w) ⊎ σ c = 2 (w))"
            })
    void keepsTheRowsThatAReaderMayNeed(String query) {
        assertThatQuery(query).withEveryRule().doesNotFire(WITH_001, WITH_002);
    }

    @Test
    void partsReadersOfDifferentBranches() {
        assertThatQuery("""
                WITH w := { π 1 → t, x (A) ⊎ π 2 → t, x (B) }
                (σ t = 1 ∧ x = 1 (w) ⊎ σ t = 1 ∧ x = 2 (w) ⊎ σ t = 2 (w))""").withEveryRule().becomes("""
                        WITH w_1 := { π 1 → t, x (σ x ∈ {1, 2} (A[x])) }
                        (σ x = 1 (w_1) ⊎ σ x = 2 (w_1) ⊎ π 2 → t, x (B[x]))""");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "WITH w := { π 1 → t, x (A) ⊎ π 2 → t, x (B) } (σ t = 1 (w) ⊎ σ t ∈ {1, 2} (w))",
                "WITH w := { π 1 → t, x (SAMPLE 0.5 (A)) ⊎ π 2 → t, x (B) } (σ t = 1 (w) ⊎ σ t = 2 (w))",
                "WITH w := { π 1 → t, x (A) ⊎ π 2 → t, x (B) } (σ t = 1 ∧ x > SCALAR { γ MAX(x) (σ t = 2 (w)) } (w))"
            })
    void evaluatesNoBranchTwice(String query) {
        assertThatQuery(query).withEveryRule().doesNotFire(WITH_002).fires(WITH_001);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "σ b = 1 (RECURSIVE r := { P } THEN { π r.a, Q.b (r ⨝ r.b = Q.a Q) })",
                "σ a = 1 (RECURSIVE r := { P } THEN { π b, a (r) })",
                "σ 10 / a = 1 (RECURSIVE r := { P } THEN { π r.a, Q.b (r ⨝ r.b = Q.a Q) })",
                "σ a = 1 (RECURSIVE r := { P } THEN { π r.a, s.b (r ⨝ r.b = s.a ρ s (r)) })",
                "σ a = 1 (RECURSIVE r := { P } THEN { π r.a, Q.b (Q ⟕ r.b = Q.a r) })",
                "σ a = 1 (RECURSIVE r := { P } THEN { π r.a, Q.b (λ 1 (τ a, b (r)) × Q) })"
            })
    void keepsThePathsThatLeadToAKeptRow(String query) {
        assertThatQuery(query).withEveryRule().doesNotFire(WITH_003);
    }

    @Test
    void filtersARecursionThatIsReadTwice() {
        assertThatQuery("""
                WITH w := { RECURSIVE r := { P } THEN { π r.a, Q.b (r ⨝ r.b = Q.a Q) } }
                (σ a = 1 (w) ⊎ σ a = 2 (w))""").withEveryRule().fires(WITH_001, WITH_003);
    }

    @Test
    void prunesARecursionToWhatItsStepNeeds() {
        assertThatQuery("π id (RECURSIVE r := { B } THEN ALL { π id, x + 1 → x, y (σ x > 0 ∧ x < 3 (r)) })")
                .with(PROJ_004)
                .becomes("π id (RECURSIVE r := { B[id, x] } THEN ALL { π id, x + 1 → x (σ x > 0 ∧ x < 3 (r)) })");
    }

    @Test
    void keepsTheColumnsThatTellTheRowsOfASetApart() {
        assertThatQuery("π id (RECURSIVE r := { B } THEN { π id, y, x (r) })")
                .with(PROJ_004)
                .isUnchanged();
    }
}
