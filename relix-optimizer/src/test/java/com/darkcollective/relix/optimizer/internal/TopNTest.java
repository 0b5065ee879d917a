package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;
import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopNTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            LIM_005 | λ 1, 2 (τ a, b (P ⟕ a = k K))       | λ 2 (τ a, b (λ 1, 2 (τ a, b (P)) ⟕ a = k K))
            LIM_005 | λ 2 (τ a, b (K ⟖ a = k P))          | λ 2 (τ a, b (K ⟖ a = k λ 2 (τ a, b (P))))
            LIM_005 | λ 1, 2 (τ k, a, b (K ⟕ a = k P))    | λ 1, 2 (τ k, a, b (λ 3 (τ k (K)) ⟕ a = k P))
            LIM_005 | λ 2 (τ a, b ((P ⟕ a = k K) ⟕ b = u U)) | λ 2 (τ a, b ((λ 2 (τ a, b (P)) ⟕ a = k K) ⟕ b = u U))
            LIM_005 | λ WITH TIES 0, 1 ORDER BY a (P ⟕ a = x C) | λ WITH TIES 0, 1 ORDER BY a (λ WITH TIES 0, 1 ORDER BY a (P) ⟕ a = x C)
            LIM_005 | λ 2 (τ e, f (F ⨝ f = k K))          | λ 2 (τ e, f (λ 2 (τ e, f (σ f IS NOT NULL (F))) ⨝ f = k K))
            LIM_006 | λ 1 (τ k, v (K ∪ δ (P)))            | λ 1 (τ k, v (λ 1 (τ k, v (K)) ∪ λ 1 (τ a, b (δ (P)))))
            """)
    void rewrites(OptimizationCode code, String query, String expected) {
        assertThatQuery(query).with(code).fires(code).becomes(expected);
        assertThatQuery(expected).with(code).doesNotFire(code);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            LIM_005 | λ 2 (τ a, x, b, z (P ⟕ a = x C))
            LIM_005 | λ 2 (τ u, x, z, U.v (U ⟕ u = x C))
            LIM_005 | λ 2 (τ a, b (P ⨝ a = k K))
            LIM_005 | λ 2 (τ a, b, k (P ⟗ a = k K))
            LIM_005 | λ 2 (τ a, b (σ v IS NULL (P ⟕ a = k K)))
            LIM_005 | λ 2 (τ a, b (BARRIER (P ⟕ a = k K)))
            LIM_005 | λ 2 (τ e, f (F ⨝ f = k σ v > 0 (K)))
            LIM_005 | λ 2 (τ k, e (F ⨝ f = k K))
            LIM_006 | λ 2 (τ a, b (P ∪ Q))
            LIM_006 | λ 2 (τ a, b (P − Q))
            LIM_007 | σ r ≤ 2 (ω ROW_NUMBER() OVER (PARTITION BY a ORDER BY b) → r (P))
            LIM_007 | σ r ≤ 2 (ω RANK() OVER (ORDER BY a) → r (P))
            LIM_007 | σ r ≥ 2 (ω ROW_NUMBER() OVER (ORDER BY a, b) → r (P))
            LIM_007 | σ r ≤ 2 (ω ROW_NUMBER() OVER (ORDER BY a, b) → r, COUNT(*) OVER () → n (P))
            LIM_007 | σ r ≤ 2 (ω ROW_NUMBER() OVER (ORDER BY a, b) → r (τ b, a (P)))
            LIM_008 | δ ON a ORDER BY b (P)
            """)
    void declines(OptimizationCode code, String query) {
        assertThatQuery(query).with(code).doesNotFire(code);
    }

    @Test
    void theFirstRowOfEachPartitionHasAKey() {
        String latest = "δ (π a (σ r %s (ω ROW_NUMBER() OVER (PARTITION BY a ORDER BY b) → r (P))))";

        assertThatQuery(latest.formatted("= 1")).fires(OptimizationCode.DIST_001);
        assertThatQuery(latest.formatted("< 2")).fires(OptimizationCode.DIST_001);
        assertThatQuery(latest.formatted("≤ 2")).doesNotFire(OptimizationCode.DIST_001);
    }

    @ParameterizedTest
    @CsvSource({"r ≤ 3, 3", "r = 3, 1", "r < 3, 2"})
    void estimatesSoManyRowsOfEachPartition(String bound, int each) {
        SymbolTable symbols = SymbolTable.of(Notation.parse("table P (a: INTEGER, b: INTEGER);"));
        RelNode plan = Binder.bind(
                        Notation.parseRelation(
                                "σ " + bound + " (ω ROW_NUMBER() OVER (PARTITION BY a ORDER BY b) → r (P))"),
                        symbols)
                .plan();
        PropertyDeriver properties = new PropertyDeriver();
        WindowNode window = (WindowNode) plan.children().get(0);
        double partitions = properties.expectedDistinct(
                window, ((WindowCall) window.expressions().get(0)).partitionBy());

        assertThat(Math.round(properties.expectedRows(plan) / partitions)).isEqualTo(each);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            λ 10 (τ a (P ⟕ a = k K))        | true
            λ $1, $2 (τ a (P ⟕ a = k K))    | true
            λ 5000 (τ a (P ⟕ a = k K))      | false
            λ 10 (P ⟕ a = k K)              | false
            λ 10 (τ k (K ⟕ a = k P))        | false
            λ 10 (τ a (P ⊎ K))              | false
            λ 10 (τ a (σ b > 0 (P) ⊎ K))    | true
            """)
    void aTargetWithNoStatisticsGetsOnlyWhatCannotLose(String query, boolean moves) {
        SymbolTable symbols = SymbolTable.of(
                Notation.parse("table P (a: INTEGER, b: INTEGER); table K (k: INTEGER PRIMARY KEY, v: INTEGER);"));

        OptimizationResult result = QueryOptimizer.standard()
                .withTarget(Planner.of("the database", Planner.Skill.EARLY_LIMITS))
                .optimize(Notation.parseRelation(query), symbols);

        assertThat(result.trace().stream().anyMatch(firing -> firing.code().startsWith("LIM-")))
                .isEqualTo(moves);
    }
}
