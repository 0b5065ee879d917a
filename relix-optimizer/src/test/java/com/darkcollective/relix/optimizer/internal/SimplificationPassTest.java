package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.PRED_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.PRED_008;
import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;

import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.Phase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimplificationPassTest {
    private static QueryAssert simplifying(String query) {
        return assertThatQuery(query).with(Phase.SIMPLIFY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            EXPR_001 | a > 2 * 3 + 1                           | a > 7
            EXPR_001 | a > Abs(-4) + 7 // 2 - 7 % 4            | a > 4
            EXPR_001 | a > CAST(2.5 AS INTEGER)                | a > 3
            EXPR_001 | a > 1 ∧ 'x' ∈ {'y', 'x'}                | a > 1
            EXPR_001 | a > 1 ∧ DATE '2024-01-31' + INTERVAL '1 month' = DATE '2024-02-29' | a > 1
            PRED_001 | a > 1 ∨ b + NULL > 2 ∨ FALSE            | a > 1
            PRED_001 | CASE WHEN FALSE THEN b ELSE a END > 1   | a > 1
            PRED_002 | ¬(a < 1 ∨ b IS NULL ∨ a ∈ {7, 8})       | a ≥ 1 ∧ b IS NOT NULL ∧ a ∉ {7, 8}
            PRED_002 | ¬(¬(a = b))                             | a = b
            PRED_003 | 5 < a                                   | a > 5
            PRED_004 | a > 5 ∧ a < 3                           | FALSE
            PRED_004 | a > 5 ∧ a ≤ 5                           | FALSE
            PRED_004 | a ≠ 5 ∧ a = 5                           | FALSE
            PRED_004 | a ∈ {1, 2} ∧ a > 2                      | FALSE
            PRED_004 | b = 1 ∨ a IS NULL ∧ a = 1               | b = 1
            PRED_005 | a > 3 ∧ a > 5 ∧ a ≥ 5                   | a > 5
            PRED_005 | a > 0 ∧ 10 / a > 1 ∧ a < 9 ∧ a = 2      | a = 2 ∧ 10 / a > 1
            PRED_006 | a ≠ 0 ∧ 10 / a > 1 ∧ a ≠ 0              | a ≠ 0 ∧ 10 / a > 1
            PRED_007 | a = b ∧ a = 1 ∨ b = 2 ∧ a = b           | a = b ∧ (a = 1 ∨ b = 2)
            PRED_007 | a = b ∨ a = b ∧ b = 2                   | a = b
            PRED_008 | Coalesce(a, 0) IS NULL ∨ b = 1          | b = 1
            """)
    void rewrites(OptimizationCode code, String predicate, String simplified) {
        simplifying("σ " + predicate + " (P)").fires(code).becomes("σ " + simplified + " (P)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            EXPR_001 | σ a > 1 / 0 (P)
            EXPR_001 | σ a > 2147483647 + 1 (P)
            EXPR_001 | σ a * 0 = 0 (P)
            EXPR_001 | σ Rand() < Rand() (P)
            EXPR_001 | σ 'a' < 'B' (P)
            EXPR_001 | σ a > CAST('x' AS INTEGER) (P)
            PRED_001 | π a > 1 ∧ NULL → c (P)
            PRED_001 | σ (a > 1 ∧ NULL) IS FALSE (P)
            PRED_002 | σ ¬EXISTS { Q } (P)
            PRED_003 | σ b < a (P)
            PRED_004 | π a > 5 ∧ a < 3 → c (P)
            PRED_004 | σ (a > 5 ∧ a < 3) IS FALSE (P)
            PRED_004 | σ a ≥ 5 ∧ a ≤ 5 (P)
            PRED_004 | σ name > 'a' ∧ name < 'B' (A)
            PRED_005 | σ a > 5 ∧ b > 3 ∧ a < 9 (P)
            PRED_006 | σ Rand() < 0.5 ∧ Rand() < 0.5 (P)
            PRED_007 | σ a ≠ 0 ∧ 10 / a > 1 ∨ a > 1 ∧ 10 / a > 1 (P)
            PRED_007 | σ Rand() < 0.5 ∧ a = 1 ∨ Rand() < 0.5 ∧ a = 2 (P)
            PRED_008 | σ v IS NULL (K)
            PRED_008 | σ k IS NULL (P ⟕ a = v K)
            """)
    void holdsBack(OptimizationCode code, String query) {
        simplifying(query).doesNotFire(code);
    }

    @Test
    void aFilterThatIsAlwaysTrueGoes() {
        simplifying("σ k IS NOT NULL (K)").fires(PRED_008, PRED_001).becomes("K");
    }
}
