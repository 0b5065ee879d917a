package com.darkcollective.relix.analysis.reference;

import static com.darkcollective.relix.analysis.reference.Queries.EVALUATOR;
import static com.darkcollective.relix.analysis.reference.Queries.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.Table;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OperatorsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            R[w, k]                                        | 5,1; 0,3; 7,NULL
            Big                                            | NULL,7
            above(0)                                       | 5; 7
            VALUES (a: DECIMAL(4,2)) {(1), (NULL)}         | 1.00; NULL
            ∅ (a: INTEGER)                                 | none
            σ k = 1 (L)                                    | 1,a; 1,a
            σ ¬(k = 1) (L)                                 | 2,b
            π k + 1 → j (L)                                | 2; 2; 3; NULL
            π k (ρ (k → w, w → k) (R))                     | 5; 0; 7
            δ (π k (L) ⊎ π k (R))                          | 1; 2; NULL; 3
            δ (N)                                          | 1.0,0; 2,NaN
            BARRIER (Big)                                  | NULL,7
            τ k DESC (R)                                   | 3,0; 1,5; NULL,7
            τ k (R)                                        | 1,5; 3,0; NULL,7
            τ k NULLS FIRST (R)                            | NULL,7; 1,5; 3,0
            τ g DESC (S)                                   | q,NULL; q,4; p,1; p,2; p,2; p,5
            π f (τ f DESC (N))                             | NaN; NaN; 0; -0
            λ 1, 2 (τ x DESC (S))                          | q,4; p,2
            λ 5, NULL (S)                                  | q,4
            λ 0 (S)                                        | none
            Big × above(0)                                 | NULL,7,5; NULL,7,7
            L ⨝ L.k = R.k R                                | 1,a,1,5; 1,a,1,5
            L ⟕ L.k = R.k R                                | 1,a,1,5; 1,a,1,5; 2,b,NULL,NULL; NULL,c,NULL,NULL
            L ⟖ L.k = R.k R                                | 1,a,1,5; 1,a,1,5; NULL,NULL,3,0; NULL,NULL,NULL,7
            δ (L) ⟗ L.k = R.k R                            | 1,a,1,5; 2,b,NULL,NULL; NULL,c,NULL,NULL; NULL,NULL,3,0; NULL,NULL,NULL,7
            R ⋉ L.k = R.k L                                | 1,5
            R ▷ L.k = R.k L                                | 3,0; NULL,7
            R LATERAL above(w)                             | 1,5,7; 3,0,5; 3,0,7
            R OUTER LATERAL above(w)                       | 1,5,7; 3,0,5; 3,0,7; NULL,7,NULL
            R ⋈ L                                          | 1,5,a; 1,5,a
            R ∘ L                                          | 5,a; 5,a
            S ÷ VALUES (x) {(1), (2)}                      | p
            S ÷ VALUES (x) {(NULL), (4)}                   | q
            S ÷ ∅ (x: INTEGER)                             | p; q
            π k (L) ∪ π k (R)                              | 1; 2; NULL; 3
            π k (L) ∩ π k (R)                              | 1; NULL
            π k (L) − π w (R)                              | 1; 2; NULL
            π k (L) − π k (R)                              | 2
            π k (L) ∆ π k (R)                              | 2; 3
            π k (L) − ALL π k (R)                          | 1; 2
            π k (L) ∩ ALL (π k (R) ⊎ π k (R))              | 1; 1; NULL
            π w (Big) ⊎ VALUES (z) {(0.5)}                 | 7.0; 0.5
            σ k = 1 (L) ⊔ π w, k (R)                       | 1,a,NULL; 1,NULL,5; 3,NULL,0; NULL,NULL,7
            γ k, COUNT(*), COUNT(k) (L)                    | 1,2,2; 2,1,1; NULL,1,0
            γ g, SUM(x), AVG(x), MIN(x), MAX(x) (S)        | p,10,2.5,1,5; q,4,4,4,4
            γ COUNT(*), SUM(k), MAX(k) (None)              | 0,NULL,NULL
            γ k, COUNT(*) (None)                           | none
            γ n, f, COUNT(*) (N)                           | 1.0,0,2; 2,NaN,2
            γ SUM(DISTINCT x), COUNT(*) FILTER (WHERE x > 1) (S) | 12,4
            σ SUM(x) > 5 (γ g, SUM(x) (S))                 | p,10
            γ g, COUNT(*), GROUPING(g) GROUPING SETS {(1), ()} (S) | p,4,0; q,2,0; NULL,6,1
            γ k, w, GROUPING(k, w) GROUPING SETS {(1), (2)} (Big)  | NULL,NULL,1; NULL,7,2
            γ k, COUNT(*) GROUPING SETS {(1), (), ()} (None)       | NULL,0; NULL,0
            σ EXISTS { σ L.k = R.k (L) } (R)               | 1,5
            π k = ANY { π k (L) } → t (R)                  | true; NULL; NULL
            π k ≠ ALL { π x (σ x > 1 (S)) } → t (R)        | true; true; NULL
            π k > ALL { None } → t, k = ANY { None } → u (Big) | true,false
            π (k, w) = ANY { VALUES (a, b) {(1, 5), (3, NULL)} } → t (R) | true; NULL; NULL
            π (k, w) ≠ ALL { VALUES (a, b) {(1, 5)} } → t (R)            | false; true; true
            π SCALAR { π v (δ (σ L.k = R.k (L))) } → t (R) | a; NULL; NULL
            WITH T := { Big } (T × T AS U)                 | NULL,7,NULL,7
            R LATERAL WITH T := { VALUES (c) {(w)} } (T)   | 1,5,5; 3,0,0; NULL,7,7
            RECURSIVE T := { VALUES (i) {(1), (2)} } THEN ALL { π i + 1 (σ i < 3 (T)) } | 1; 2; 2; 3; 3
            RECURSIVE T := { VALUES (i) {(1), (1)} } THEN { π (i + 1) % 3 (T) }         | 1; 2; 0
            """)
    void returns(String query, String expected) {
        assertThat(rows(query)).isEqualTo(expected);
    }

    /** S has p: 1, 2, 2, 5 and q: NULL, 4. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ROW_NUMBER() OVER (PARTITION BY g ORDER BY x)  | 1; 2; 3; 4; 2; 1
            RANK() OVER (ORDER BY x)                       | 1; 2; 2; 5; 6; 4
            DENSE_RANK() OVER (ORDER BY x)                 | 1; 2; 2; 4; 5; 3
            PERCENT_RANK() OVER (ORDER BY x)               | 0; 0.2; 0.2; 0.8; 1; 0.6
            CUME_DIST() OVER (PARTITION BY g ORDER BY x)   | 0.25; 0.75; 0.75; 1; 1; 0.5
            NTILE(4) OVER (ORDER BY x)                     | 1; 1; 2; 3; 4; 2
            NTILE(9) OVER (ORDER BY x)                     | 1; 2; 3; 5; 6; 4
            LAG(x) OVER (PARTITION BY g ORDER BY x)        | NULL; 1; 2; 2; 4; NULL
            LEAD(x, 2, 0) OVER (ORDER BY x)                | 2; 4; 5; 0; 0; NULL
            FIRST_VALUE(x) OVER (PARTITION BY g ORDER BY x DESC) | 5; 5; 5; 5; 4; 4
            LAST_VALUE(x) OVER (ORDER BY g)                | 5; 5; 5; 5; 4; 4
            NTH_VALUE(x, 3) OVER (ORDER BY x)              | NULL; 2; 2; 2; 2; 2
            SUM(x) OVER ()                                 | 14; 14; 14; 14; 14; 14
            SUM(x) OVER (ORDER BY x)                       | 1; 5; 5; 14; 14; 9
            COUNT(DISTINCT x) FILTER (WHERE x > 1) OVER (PARTITION BY g) | 2; 2; 2; 2; 1; 1
            SUM(x) OVER (ORDER BY x ROWS BETWEEN 1 PRECEDING AND CURRENT ROW)        | 1; 3; 4; 9; 5; 6
            SUM(x) OVER (ORDER BY x ROWS BETWEEN 2 FOLLOWING AND 3 FOLLOWING)        | 6; 9; 5; NULL; NULL; NULL
            SUM(x) OVER (ORDER BY x GROUPS BETWEEN 1 PRECEDING AND 1 PRECEDING)      | NULL; 1; 1; 4; 5; 4
            COUNT(*) OVER (ORDER BY x RANGE BETWEEN 1 PRECEDING AND CURRENT ROW)     | 1; 3; 3; 2; 1; 1
            COUNT(*) OVER (ORDER BY x DESC RANGE BETWEEN 1 PRECEDING AND CURRENT ROW) | 3; 2; 2; 1; 1; 2
            COUNT(*) OVER (ORDER BY x RANGE BETWEEN 1.5 FOLLOWING AND UNBOUNDED FOLLOWING) | 3; 3; 3; 1; 1; 1
            COUNT(*) OVER (ORDER BY DATE '2024-01-01' + x RANGE BETWEEN CURRENT ROW AND INTERVAL '2 days' FOLLOWING) | 3; 3; 3; 1; 1; 2
            COUNT(*) OVER (ORDER BY x RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW EXCLUDE CURRENT ROW) | 0; 2; 2; 4; 5; 3
            COUNT(*) OVER (ORDER BY x RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW EXCLUDE GROUP)       | 0; 1; 1; 4; 5; 3
            COUNT(*) OVER (ORDER BY x RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW EXCLUDE TIES)        | 1; 2; 2; 5; 6; 4
            """)
    void computesOverAWindow(String call, String expected) {
        assertThat(rows("π it (ω " + call + " → it (S))")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            σ w ≠ 0 ∧ 10 / w > 1 (R)                       | 1,5; NULL,7
            σ (w ≥ 0 ∧ k = NULL) ∧ 10 / w > 1 (R)          | none
            R ⨝ R.k = NULL ∧ 10 / w > 1 L                  | none
            σ w = 0 ∨ 10 / w > 1.5 (R)                     | 1,5; 3,0
            γ SUM(35 / w) FILTER (WHERE w ≠ 0) (R)         | 12
            WITH T := { π 1 / w (R) } (None)               | none
            None LATERAL above(1 // 0)                     | none
            """)
    void doesNotEvaluateWhatIsGuarded(String query, String expected) {
        assertThat(rows(query)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "σ 10 / w > 1 ∧ w ≠ 0 (R)",
                "σ ¬(k = NULL ∧ 10 / w > 1) (R)",
                "None × π 1 / w (R)",
                "L ⋉ 10 / w > 1 R",
                "L ▷ 10 / w > 1 R",
                "λ 0 (π 1 / w (R))",
                "σ EXISTS { π 1 / w (R) } (L)",
                "τ 1 / w (σ w = 0 (R))"
            })
    void evaluatesEverythingElse(String query) {
        assertThatThrownBy(() -> rows(query))
                .isInstanceOf(EvaluationException.class)
                .hasMessageEndingWith("division by zero");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            π SCALAR { π k (L) } (R)                       | <text>:1:3: a scalar subquery returned more than one row
            ω NTILE(w) OVER () (R)                         | <text>:1:3: NTILE takes a number above zero, not 0
            σ k = $2 (R)                                   | <text>:1:7: no value was given for $2
            RECURSIVE T := { R } THEN ALL { T }            | <text>:1:1: the recursion T has not ended within the limit of 50 rows
            """)
    void saysWhereItFailed(String query, String message) {
        assertThatThrownBy(() -> rows(EVALUATOR.withRecursionLimit(50), query))
                .isInstanceOf(EvaluationException.class)
                .hasMessage(message);
    }

    @Test
    void ranksSayWhichOrderIsAskedFor() {
        Function<String, List<Integer>> ranks =
                query -> EVALUATOR.evaluate(Notation.parseRelation(query)).ranks();
        assertThat(ranks.apply("WITH T := { L } (BARRIER (λ 9 (SAMPLE 1 (ρ V (π v (σ TRUE (τ k (T))))))))"))
                .containsExactly(0, 0, 2, 3);
        assertThat(ranks.apply("δ (τ k (L))")).containsExactly(0, 2, 3);
        assertThat(ranks.apply("τ k (L) ⋉ TRUE R")).containsExactly(0, 0, 0, 0);
    }

    @Test
    void aSeededSampleDecidesByValueAndNotByPosition() {
        int kept = 0;
        for (int seed = 0; seed < 200; seed++) {
            String sample = "SAMPLE 0.25 SEED " + seed;
            assertThat(rows("τ g, x (" + sample + " (τ x DESC (S)))")).isEqualTo(rows("τ g, x (" + sample + " (S))"));
            String count = rows("γ COUNT(*) (" + sample + " (σ n = 1 (N)))");
            assertThat(count).isIn("0", "2");
            kept += count.equals("2") ? 1 : 0;
        }
        assertThat(kept).isBetween(30, 70);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            π Rand() (R)                                       | 0.125; 0.25; 0.375
            SAMPLE 0.3 (R)                                     | 1,5; 3,0
            WITH T := { π Rand() (Big) } (T × T AS U)          | 0.125,0.125
            γ k, MAX(Rand()) GROUPING SETS {(1), ()} (Big)     | NULL,0.125; NULL,0.125
            """)
    void drawsOnceForEachRow(String query, String expected) {
        int[] draws = {0};
        assertThat(rows(EVALUATOR.withRandom(() -> ++draws[0] / 8.0), query)).isEqualTo(expected);
    }

    @Test
    void castsParametersToTheirTypes() {
        assertThat(rows(
                        EVALUATOR.withParameters(Arrays.asList("2", 1, null)),
                        "λ $2 (σ x = $1 ∧ CAST($3 AS DATE) IS NULL (S))"))
                .isEqualTo("p,2");
        assertThatThrownBy(() -> rows(EVALUATOR.withParameters(List.of(-1)), "λ $1 (S)"))
                .hasMessageContaining("cannot be negative");
    }

    @Test
    void aBoundPlanReadsTheRowsThatItIsGivenNow() {
        RelNode plan =
                Binder.bind(Notation.parseRelation("None"), Queries.SYMBOLS).plan();
        Table table = ((RelationNode) plan).table();
        assertThat(ReferenceEvaluator.over(SymbolTable.of(table.withRows(List.of(List.of(4L)))))
                        .evaluate(plan)
                        .rows())
                .containsExactly(List.of(4L));
        assertThatThrownBy(() -> table.withRows(List.of(List.of("4"))))
                .hasMessageContaining("column k of None is INTEGER, and takes a Long, not a String");
    }

    @Test
    void handlesDeepPlans() {
        int depth = 20_000;
        assertThat(rows("σ w > 5 (".repeat(depth) + "R" + ")".repeat(depth))).isEqualTo("NULL,7");
        assertThat(Queries.value("0" + " + 1".repeat(depth))).isEqualTo("20000");
    }

    @Test
    void handlesDefinitionsWhoseDepthsAddUp() {
        int count = 70;
        StringBuilder query = new StringBuilder("WITH T0 := { Big } (");
        for (int i = 1; i < count; i++) {
            query.append("WITH T" + i + " := { " + "δ (".repeat(count) + "T" + (i - 1) + ")".repeat(count) + " } (");
        }
        assertThat(rows(query + "T" + (count - 1) + ")".repeat(count))).isEqualTo("NULL,7");
    }
}
