package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;

import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.Phase;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The corners of PRED-001 to PRED-008. */
class PredicateLawsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            σ ¬(s LIKE 'a%') (T)                                         | σ s NOT LIKE 'a%' (T)
            σ ¬(s NOT LIKE 'a%') (T)                                     | σ s LIKE 'a%' (T)
            σ ¬(ok IS TRUE) (T)                                          | σ ok IS NOT TRUE (T)
            σ ¬(ok IS NOT FALSE) (T)                                     | σ ok IS FALSE (T)
            σ ¬(a > ANY { π z (C) }) (P)                                 | σ a ≤ ALL { π z (C) } (P)
            σ ¬(a > ALL { π z (C) }) (P)                                 | σ a ≤ ANY { π z (C) } (P)
            σ ¬(a > 1 ∧ b > 1) (P)                                       | σ a ≤ 1 ∨ b ≤ 1 (P)
            σ ¬CASE WHEN TRUE THEN a > 1 ELSE b > 1 END (P)              | σ a ≤ 1 (P)
            σ ¬ok (T)                                                    | σ ¬ok (T)
            π a > 1 ∧ FALSE → c (P)                                      | π FALSE → c (P)
            π a > 1 ∨ FALSE ∨ b > 1 → c (P)                              | π a > 1 ∨ b > 1 → c (P)
            π CASE WHEN a > 1 THEN 1 WHEN TRUE THEN 2 ELSE 3 END → c (P) | π CASE WHEN a > 1 THEN 1 ELSE 2 END → c (P)
            π CASE WHEN a > 1 THEN 1 WHEN NULL THEN 2 WHEN b > 1 THEN 4 ELSE 3 END → c (P) | π CASE WHEN a > 1 THEN 1 WHEN b > 1 THEN 4 ELSE 3 END → c (P)
            π CASE WHEN a > 1 THEN 1 WHEN b > 1 THEN 2 ELSE 3 END → c (P) | π CASE WHEN a > 1 THEN 1 WHEN b > 1 THEN 2 ELSE 3 END → c (P)
            P ⨝ 1 = 1 C                                                  | P × C
            P ⟕ 1 = 1 C                                                  | P ⟕ TRUE C
            P ⟕ k IS NULL K                                              | P ⟕ FALSE K
            σ a = b ∧ a = b ∧ b ≠ 1 ∧ a = b (P)                          | σ a = b ∧ b ≠ 1 (P)
            σ a > 1 ∧ b = a ∧ a < 9 ∧ a = 5 (P)                          | σ a = 5 ∧ b = a (P)
            σ a > 5 ∧ b = 1 ∧ a > 3 (P)                                  | σ a > 5 ∧ b = 1 (P)
            σ a ∉ {1, 2} ∧ a > 2 (P)                                     | σ a ∉ {1, 2} ∧ a > 2 (P)
            σ a ∈ {1, 3} ∧ a > 2 (P)                                     | σ a ∈ {1, 3} ∧ a > 2 (P)
            σ a ∈ {1, b} ∧ a > 2 (P)                                     | σ a ∈ {1, b} ∧ a > 2 (P)
            σ a ∈ {1, NULL} ∧ a > 2 (P)                                  | σ FALSE (P)
            σ a IS NOT NULL ∧ a > 2 (P)                                  | σ a IS NOT NULL ∧ a > 2 (P)
            σ a IS DISTINCT FROM 1 ∧ a IS DISTINCT FROM 2 (P)            | σ a IS DISTINCT FROM 1 ∧ a IS DISTINCT FROM 2 (P)
            σ EXISTS { Q } ∧ a > 1 ∧ a < 5 (P)                           | σ EXISTS { Q } ∧ a > 1 ∧ a < 5 (P)
            σ (a > 1 ∧ (b > 1 ∨ FALSE ∨ b > 1 ∧ a > 2)) (P)              | σ a > 1 ∧ b > 1 (P)
            σ ¬(¬ok) (T)                                                 | σ ok (T)
            """)
    void simplifies(String query, String expected) {
        assertThatQuery(query).with(Phase.SIMPLIFY).becomes(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            PRED_001 | π CASE WHEN a > 1 THEN 1 WHEN b > 1 THEN 2 ELSE 3 END → c (P)
            """)
    void holdsBack(OptimizationCode code, String query) {
        assertThatQuery(query).with(code).doesNotFire(code);
    }
}
