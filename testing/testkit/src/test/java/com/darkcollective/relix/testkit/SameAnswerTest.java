package com.darkcollective.relix.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.testkit.random.RandomPlan;
import com.darkcollective.relix.testkit.random.RandomPlans;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SameAnswerTest {
    private static final SameAnswer SAME = SameAnswer.over(SymbolTable.of(Notation.parse("""
            table A (id: INTEGER PRIMARY KEY, x: INTEGER, u: INTEGER UNIQUE);
            table B (x: INTEGER, y: INTEGER, n: NUMBER);
            """)));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            σ y > 1 (A ⟕ A.x = B.x B)           | A ⨝ A.x = B.x σ y > 1 (B)
            δ (A)                               | A
            τ x (B)                             | τ x, y DESC (B)
            π y (τ x (B))                       | π y (τ x, n (B))
            σ 6 / x > 1 ∧ x ≠ 0 (B)             | σ x ≠ 0 ∧ 6 / x > 1 (B)
            σ Rand() < 0.5 (π x (B))            | π x (σ Rand() < 0.5 (B))
            σ x = CAST($1 AS INTEGER) (B)       | σ CAST($1 AS INTEGER) = x (B)
            """)
    void acceptsASoundRewrite(String original, String rewritten) {
        assertThat(SAME.check(Notation.parseRelation(original), Notation.parseRelation(rewritten)))
                .isPositive();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            σ y IS NULL (A ⟕ A.x = B.x B)       | σ y IS NULL (A ⨝ A.x = B.x B)  | the rows differ
            δ (π u (A))                         | π u (A)                        | the rows differ
            σ x > 1000 (B)                      | σ x ≥ 1000 (B)                 | the rows differ
            σ x = CAST($1 AS INTEGER) (B)       | σ FALSE (B)                    | the rows differ
            σ Rand() < 0.5 (B)                  | B                              | the rows differ
            τ x (B)                             | τ x DESC (B)                   | the order differs
            π y (τ x (B))                       | π y (B)                        | the order
            τ x (B)                             | τ x (B) ⋉ TRUE B               | right only by chance
            σ x ≠ 0 ∧ 6 / x > 1 (B)             | σ 6 / x > 1 ∧ x ≠ 0 (B)        | division by zero
            π x (B)                             | π x (σ x IS NULL ∨ x * 2147483647 * 0 = 0 (B)) | out of range
            π x (B)                             | π x → z (B)                    | the heading
            π x (B)                             | π CAST(x AS BIGINT) → x (B)    | the heading
            π x (B)                             | π z (B)                        | does not bind
            """)
    void catchesAWrongRewrite(String original, String rewritten, String problem) {
        assertThatThrownBy(() -> SAME.check(Notation.parseRelation(original), Notation.parseRelation(rewritten)))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(problem);
    }

    @Test
    void showsBothPlansAndTheFewestRowsThatTellThemApart() {
        assertThatThrownBy(() -> SAME.check(Notation.parseRelation("δ (π u (A))"), Notation.parseRelation("π u (A)")))
                .hasMessageContainingAll(
                        "first:  [(NULL)]",
                        "second: [(NULL), (NULL)]",
                        "original:  δ (π A.u (A))",
                        "rewritten: π u (A)",
                        "| id | x | u |");
    }

    @Test
    void aRandomPlanAgreesWithItselfAndNotWithItsRowsDoubled() {
        int caught = 0;
        for (int seed = 0; seed < 60; seed++) {
            RandomPlan random = RandomPlans.standard().withVolatileCalls().generate(seed);
            SameAnswer same = SameAnswer.over(random.symbols()).withSeed(seed).withDatabases(8);
            if (same.check(random.plan(), random.plan()) > 0) {
                RelNode doubled = new ProductNode(
                        random.plan(), Notation.parseRelation("VALUES () {(), ()}"), SourceLocation.NONE);
                assertThatThrownBy(() -> same.check(random.plan(), doubled)).hasMessageContaining("the rows differ");
                caught++;
            }
        }
        assertThat(caught).isGreaterThan(30);
    }
}
