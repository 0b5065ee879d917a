package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.LATERAL_003;
import static com.darkcollective.relix.optimizer.OptimizationCode.SUB_004;
import static com.darkcollective.relix.optimizer.OptimizationCode.SUB_005;
import static com.darkcollective.relix.optimizer.OptimizationCode.SUB_006;
import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;
import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.Phase;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules that join a subquery to the outer keys. Every plan is also compared with its query on random databases. */
class UnnestingTest {
    private static QueryAssert unnested(String query) {
        QueryAssert optimized = assertThatQuery(query).with(Phase.DECORRELATE);
        assertThat(Trees.nodes(optimized.plan()))
                .as("%s", optimized.plan())
                .noneMatch(node -> node instanceof Subquery || node instanceof LateralJoinNode);
        return optimized;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "σ a = 1 ∨ EXISTS { σ z = a (C) } (P)",
                "σ ¬EXISTS { σ z < a (C) } ∨ EXISTS { σ v = b (K) } (P)",
                "π CASE WHEN EXISTS { σ z = a ∨ a IS NULL (C) } THEN a ELSE b END → c (P)",
                "π a = ANY { π x (C) } → m (P)",
                "π a ≠ ALL { π x (σ z = b (C)) } → m (P)",
                "π a > ALL { π x (σ z < b (C)) } → m (P)",
                "π a ≤ ANY { π x (C) } → m (P)",
                "π (a, b) = ANY { C } → m (P)",
                "π (a, b) ≠ ALL { C } → m (P)",
                "π a = ANY { π x (λ 2 (τ x (σ z = b (C)))) } → m (P)",
                "σ b = 1 ∨ a ≠ ALL { π x (C) } (P)",
                "σ (a = ANY { π x (C) }) IS UNKNOWN (P)",
                "π EXISTS { σ z < a ∧ x > b (C) } = ANY { π ok (T) } → m (P)",
                "γ COUNT(*) FILTER (WHERE EXISTS { σ z = a (C) }) → c (P)",
                "P ⟕ a = k ∧ EXISTS { σ z = b (C) } ∧ v ≠ ALL { π x (C) } K",
                "P ⟕ EXISTS { σ z = b ∧ x < v (C) } K",
                "K ⟖ EXISTS { σ z = b ∧ x < v (C) } P",
                "P ⟗ a = k ∧ EXISTS { σ z = v (C) } K",
                "P ⨝ a = k ∨ EXISTS { σ z = b ∧ x = v (C) } K",
                "σ EXISTS { σ z = a ∧ (x = 1 ∨ EXISTS { σ k = b ∧ v > x (K) }) (C) } (P)",
                "π EXISTS { σ z = a ∧ ¬EXISTS { σ k < b (K) } (C) } → m (P)",
                "π EXISTS { σ z < v (C) } → m (P ⟕ a = k K)",
                "π EXISTS { σ i < g (T) } → m (π f → g (T))",
                "π EXISTS { σ z < a (C) } → m (λ 2 (P))"
            })
    void aTestIsAValue(String query) {
        unnested(query).fires(SUB_004);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "π SCALAR { γ COUNT(*) (σ z < a (C)) } → s (P)",
                "π SCALAR { γ MAX(Nz(x, a)) (C) } → s (P)",
                "π SCALAR { σ n < 2 (γ COUNT(*) → n (σ z < a (C))) } → s (P)",
                "π SCALAR { π x (λ 1 (τ x (σ z = a (C)))) } → s (P)",
                "π SCALAR { π v (σ k = a (K)) } → s (P)",
                "π SCALAR { γ SUM(10 / x) (σ z = a (C)) } → s (P)",
                "σ b < SCALAR { γ SUM(10 / x) (σ z = a (C)) } (σ b > 1 (P))",
                "π SCALAR { γ MAX(x) (σ x < SCALAR { γ COUNT(*) (σ v > a (K)) } (C)) } → s (P)",
                "τ SCALAR { γ COUNT(*) (σ z = a (C)) }, a, b (P)",
                "ω RANK() OVER (ORDER BY SCALAR { γ COUNT(*) (σ z = a (C)) }) → r (P)"
            })
    void aScalarSubqueryIsAJoin(String query) {
        unnested(query).fires(SUB_005);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "π x, Nz(z, a) → w (C)",
                "γ COUNT(*) → c, MIN(x) → m (σ z < a (C))",
                "σ c < 2 (γ COUNT(*) → c (σ z = a (C)))",
                "γ x, COUNT(*) → c (σ z = a ∧ x ≠ b (C))",
                "γ x, z, COUNT(*) → c, GROUPING(z) → g GROUPING SETS {(1), (2)} (σ z = a (C))",
                "δ (π x (σ z < a (C)))",
                "λ WITH TIES 1, 1 ORDER BY x (σ z = a (C))",
                "λ 2 (τ x, z (σ z = a (C)))",
                "λ 1, 1 (π x (τ z, x (σ z ≠ a (C))))",
                "ω RANK() OVER (ORDER BY x) → r, SUM(x) OVER () → s (σ z > a (C))",
                "π x (σ z = a (C)) ⊎ π z (C)",
                "π z (σ z = a (C)) ∪ π v (σ k < b (K))",
                "π x (C) − π v (σ k = a (K))",
                "π x (σ z > b (C)) ∩ π v (σ k = a (K))",
                "K ⟕ k = x σ z = a (C)",
                "σ v = b (K) ⟖ k = x C",
                "σ v = b (K) ⟗ k = x ∧ z > a C",
                "K ▷ k = x ∧ z > a C",
                "δ (σ v = b (K) × σ z < a (C))",
                "VALUES (w: INTEGER) {(a), (b), (1)}",
                "WITH w := { C } (δ (π x (σ z < a (w)) ⊎ π z (w)))",
                "K LATERAL λ 1 (τ x, z (σ z = a ∧ x > v (C)))"
            })
    void anyOperatorWorksForEachKey(String relation) {
        unnested("δ (P LATERAL (" + relation + "))").fires(LATERAL_003);
        unnested("P OUTER LATERAL (" + relation + ")").fires(LATERAL_003);
    }

    @Test
    void aFilterIsASemiJoinOnTheKeys() {
        unnested("σ b = ANY { π x (λ 1 (τ x, z (σ z = a (C)))) } (P)").fires(SUB_006);
        unnested("σ b ≠ ALL { γ COUNT(*) (σ z < a (C)) } (P)").fires(SUB_006);
        unnested("σ ¬EXISTS { σ c > 1 (γ x, COUNT(*) → c (σ z < a (C))) } (P)").fires(SUB_006);
    }

    @Test
    void anEqualitySparesTheSecondReadOfTheOuterRows() {
        assertThat(Trees.operators(unnested("P LATERAL λ 2 (τ x (σ z = a (C)))").plan()))
                .filteredOn(RelationNode.class::isInstance)
                .hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            π EXISTS { σ z = a ∧ Rand() < 0.5 (C) } → m (P)                | Rand() is volatile
            σ a = 1 ∨ EXISTS { σ z = a ∧ 10 / x > 1 (C) } (P)              | 10 / C.x may fail
            λ 1 (π SCALAR { γ SUM(10 / x) (σ z < a (C)) } → s (P))         | 10 / C.x may fail
            π Nz(b, SCALAR { γ SUM(10 / x) (σ z < a (C)) }) → s (P)        | 10 / C.x may fail
            π SCALAR { π x (σ z = a (C)) } → s (P)                         | it may give two rows
            π EXISTS { BARRIER (σ z = a (C)) } → m (P)                     | behind a barrier
            π EXISTS { σ CAST(n AS STRING) = '1.0' (C) } → m (N)           | can distinguish values of N.n
            π EXISTS { σ z < r (C) } → m (π CAST(Rand() AS INTEGER) → r (P)) | the outer rows would be read twice
            π EXISTS { σ z = a (C) } → m (τ a, b (P))                      | lose the order
            λ 1 (P LATERAL λ 2 (τ x (σ z = a (C))))                        | lose the order
            P ⟗ EXISTS { σ z = b ∧ x < v (C) } K                           | both inputs of a full join
            """)
    void whatMayNotBeUnnestedSaysWhy(String query, String reason) {
        SymbolTable symbols = SymbolTable.of(Notation.parse("""
                table C (x: INTEGER, z: INTEGER);
                table P (a: INTEGER, b: INTEGER);
                table K (k: INTEGER PRIMARY KEY, v: INTEGER);
                table N (n: NUMBER);
                """));
        OptimizationResult result =
                QueryOptimizer.standard().explaining().optimize(Notation.parseRelation(query), symbols);
        assertThat(result.declined())
                .map(Object::toString)
                .anyMatch(finding -> finding.contains(" stayed ") && finding.contains(reason));
    }

    @Test
    void aLateralWithNoFromNeedsNoJoin() {
        QueryAssert optimized = unnested("P LATERAL (π c * 2 → d (π a + b → c (VALUES () {()})))");
        optimized.fires(LATERAL_003);
        assertThat(Trees.nodes(optimized.plan())).noneMatch(JoinNode.class::isInstance);
    }
}
