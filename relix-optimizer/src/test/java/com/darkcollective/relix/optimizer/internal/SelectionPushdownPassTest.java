package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.JOIN_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.JOIN_002;
import static com.darkcollective.relix.optimizer.OptimizationCode.JOIN_004;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_003;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_004;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_005;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_006;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_007;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_008;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_009;
import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;
import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SelectionPushdownPassTest {
    @Test
    void splitsAConjunctionBetweenTheInputs() {
        assertThatQuery("σ A.id > 1 ∧ B.y > 5 (A ⨝ A.x < B.x B)")
                .firesTimes(SEL_001, 1)
                .firesTimes(SEL_005, 2)
                .becomes("σ A.id > 1 (A) ⨝ A.x < B.x σ B.y > 5 (B)");
    }

    @Test
    void anUnsplitConjunctionMovesAsOne() {
        assertThatQuery("σ A.id > 1 ∧ B.y > 5 (A × B)").without(SEL_001).becomes("A ⨝ A.id > 1 ∧ B.y > 5 B");
    }

    @Test
    void aFilterInItsPlaceLeavesNoTrace() {
        assertThatQuery("σ id > 1 ∧ x > 5 (A)").isUnchanged();
    }

    @Test
    void passesAProjection() {
        assertThatQuery("σ x > 5 (π name, x (A))").fires(SEL_003).becomes("π name, x (σ x > 5 (A))");
        assertThatQuery("σ a = 1 (π a → b, b → a (P))").fires(SEL_003).becomes("π a → b, b → a (σ b = 1 (P))");
    }

    @Test
    void passesAComputedColumnBySubstitution() {
        assertThatQuery("σ x > 5 (π x + 1 → x (A))").fires(SEL_003).becomes("π x + 1 → x (σ x + 1 > 5 (A))");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Rand()", "SCALAR { γ MAX(z) (C) }"})
    void doesNotComputeTwiceADrawOrASubquery(String value) {
        assertThatQuery("σ r < 1 (π id, " + value + " → r (A))").doesNotFire(SEL_003);
    }

    @Test
    void substitutionStopsBeforeThePredicateExplodes() {
        RelNode plan = assertThatQuery("σ a > 1 (" + "π a * a → a (".repeat(200) + "P" + ")".repeat(201))
                .plan();
        assertThat(plan.size()).isLessThan(1_000);
    }

    @Test
    @Tag("large")
    void copyingStopsBeforeThePlanOutgrowsTheLimit() {
        Script script = Notation.parse("table P (a: INTEGER); query { "
                + IntStream.range(0, 1_500)
                        .mapToObj(i -> "σ a ≠ " + i + " (P ⊎ ")
                        .collect(Collectors.joining()) + "P" + ")".repeat(1_500) + " };");
        RelNode plan = QueryOptimizer.standard()
                .optimize(script.queries().get(0), SymbolTable.of(script))
                .plan();
        assertThat(plan.size()).isBetween(100_000, Limits.NODES);
    }

    @Test
    void passesARename() {
        assertThatQuery("σ V.x > 1 (ρ V (A))").fires(SEL_004).becomes("ρ V (σ x > 1 (A))");
        assertThatQuery("σ q > 1 (ρ V (p, q) (P))").fires(SEL_004).becomes("ρ V (p, q) (σ b > 1 (P))");
    }

    @ParameterizedTest
    @CsvSource({"⨝,true,true", "⟕,true,false", "⟖,false,true", "⟗,false,false"})
    void entersTheInputsThatAJoinDoesNotPad(String join, boolean left, boolean right) {
        String inputs = "(A " + join + " A.x < C.x C)";
        assertThatQuery("σ name IS NULL " + inputs).firesTimes(SEL_005, left ? 1 : 0);
        assertThatQuery("σ z IS NULL " + inputs).firesTimes(SEL_005, right ? 1 : 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"⋉", "▷"})
    void entersTheLeftOfASemiOrAntiJoin(String join) {
        assertThatQuery("σ id > 1 (A " + join + " A.x < C.x C)").becomes("σ id > 1 (A) " + join + " A.x < C.x C");
    }

    @Test
    void aSharedColumnOfANaturalJoinFiltersBothInputs() {
        assertThatQuery("σ x > 5 (A ⋈ C)").firesTimes(SEL_005, 1).becomes("σ x > 5 (A) ⋈ σ x > 5 (C)");
        assertThatQuery("σ z > 5 (A ⋈ C)").becomes("A ⋈ σ z > 5 (C)");
        assertThatQuery("σ x > z (A ⋈ C)").becomes("A ⋈ σ x > z (C)");
        assertThatQuery("σ id > z (A ⋈ C)").doesNotFire(SEL_005);
    }

    @Test
    void entersBothInputsOfALateral() {
        assertThatQuery("σ k > 1 ∧ y > 2 (ρ L (k, m) (C) LATERAL λ 9 (σ B.x = k (B)))")
                .becomes("ρ L (k, m) (σ x > 1 (C)) LATERAL σ y > 2 (λ 9 (σ B.x = k (B)))");
    }

    @ParameterizedTest
    @CsvSource({"⊎,SEL_006", "∪,SEL_009", "∩,SEL_009", "∆,SEL_009", "−,SEL_009"})
    void isCopiedIntoBothBranchesByPosition(String operation, OptimizationCode code) {
        assertThatQuery("σ a > 2 (P " + operation + " Q)")
                .firesTimes(code, 1)
                .becomes("σ a > 2 (P) " + operation + " σ b > 2 (Q)");
    }

    @Test
    void goesThroughTheCastOfANarrowerBranch() {
        assertThatQuery("σ n > 2 (π n (N) ⊎ π a (P))")
                .becomes("π n (σ n > 2 (N)) ⊎ π CAST(a AS NUMBER) → P.a (σ CAST(a AS NUMBER) > 2 (P))");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "P ⊔ Q",
                "P ÷ π b (Q)",
                "P ∘ ρ (z → b) (C)",
                "λ 2 (τ a, b (P))",
                "SAMPLE 0.5 SEED 1 (P)",
                "BARRIER (P)"
            })
    void stopsAt(String relation) {
        assertThatQuery("σ a + 1 > 2 (" + relation + ")")
                .doesNotFire(SEL_005, SEL_006, SEL_008, SEL_009)
                .hasOnTop(Kind.SELECTION);
    }

    @Test
    void havingOnAKeyBecomesWhereEvenPastAnotherFilter() {
        assertThatQuery("σ a = 1 (σ SUM(b) > 10 (γ a, SUM(b) (P)))")
                .fires(SEL_007)
                .becomes("σ SUM(b) > 10 (γ a, SUM(b) (σ a = 1 (P)))");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "σ n > a (γ a, COUNT(*) → n (P))",
                "σ k > 1 (γ a + 1 → k, COUNT(*) → n (P))",
                "σ a IS NULL (γ COUNT(*) → a (P))",
                "σ 1 = 0 (γ COUNT(*) (P))"
            })
    void havingStaysUnlessItReadsOnlyPlainKeys(String query) {
        assertThatQuery(query).doesNotFire(SEL_007);
    }

    @Test
    void passesDistinctAndSortWithOneRecord() {
        assertThatQuery("σ a > 1 (τ a (δ (P)))").firesTimes(SEL_008, 1).becomes("τ a (δ (σ a > 1 (P)))");
    }

    @ParameterizedTest
    @ValueSource(strings = {"δ (P)", "γ a (P)", "P ∪ Q", "P ⊎ Q", "P × C", "P ⟕ a < z C"})
    void aVolatileFilterStaysAbove(String relation) {
        assertThatQuery("σ a * Rand() < 1 (" + relation + ")")
                .doesNotFire(SEL_005, SEL_006, SEL_007, SEL_008, SEL_009, JOIN_001);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "P ⨝ a < z C",
                "P ⋉ a < z C",
                "P ∩ Q",
                "P − Q",
                "P ∆ Q",
                "σ a ≠ 0 ∨ n > 1 (γ a, COUNT(*) → n (P))"
            })
    void aFilterThatMayFailMeetsNoNewRow(String relation) {
        assertThatQuery("σ 10 / a > 1 (" + relation + ")").doesNotFire(SEL_005, SEL_007, SEL_009);
    }

    @Test
    void aFilterThatMayFailSinksBehindItsGuard() {
        assertThatQuery("σ 10 / a > 1 (π a (σ a ≠ 0 (P)))").becomes("π a (σ a ≠ 0 ∧ 10 / a > 1 (P))");
    }

    @ParameterizedTest
    @ValueSource(strings = {"δ (N)", "γ n (N)", "N ∪ N", "N − N"})
    void aFilterThatTellsEqualValuesApartStaysAbove(String relation) {
        assertThatQuery("σ CAST(n AS STRING) = '1.0' (" + relation + ")").doesNotFire(SEL_007, SEL_008, SEL_009);
    }

    @Test
    void aTwoSidedFilterBecomesTheCondition() {
        assertThatQuery("σ A.x < z (A × C)").fires(JOIN_001).becomes("A ⨝ A.x < z C");
        assertThatQuery("σ id / z > 1 (A ⨝ z ≠ A.x - A.x C)")
                .fires(JOIN_001)
                .becomes("A ⨝ z ≠ A.x - A.x ∧ id / z > 1 C");
        assertThatQuery("σ A.x < z ∨ z IS NULL (A ⟕ id < z C)").doesNotFire(JOIN_001);
    }

    @ParameterizedTest
    @CsvSource({"⨝,true,true", "⋉,true,true", "⟕,false,true", "▷,false,true", "⟖,true,false", "⟗,false,false"})
    void aOneSidedConditionEntersAnInputWhoseUnmatchedRowsAreDropped(String join, boolean left, boolean right) {
        assertThatQuery("A " + join + " A.x < C.x ∧ id > 1 C").firesTimes(JOIN_002, left ? 1 : 0);
        assertThatQuery("A " + join + " A.x < C.x ∧ z > 1 C").firesTimes(JOIN_002, right ? 1 : 0);
    }

    @Test
    void aConditionThatMayFailStaysInTheJoin() {
        assertThatQuery("A ⨝ A.x < C.x ∧ 10 / z > 1 C").doesNotFire(JOIN_002);
    }

    @Test
    void worksInsideASubquery() {
        assertThatQuery("π EXISTS { σ a = id (λ 9 (σ b > id (δ (P)))) } → e (A)")
                .fires(SEL_008);
    }

    @Test
    void theRenamingInsideASubqueryDoesNotLeakIntoItsConjunct() {
        assertThatQuery("σ id = ANY { π V.a (σ V.a > 1 (ρ V (P))) } (A × C)").fires(SEL_004, SEL_005);
    }

    @Test
    void aConjunctThatMovesInTwoRoundsIsRecordedOnce() {
        assertThatQuery("σ z > 1 (δ (γ z (P × (A ⟕ id < z C))))")
                .fires(JOIN_004)
                .firesTimes(SEL_005, 1);
    }
}
