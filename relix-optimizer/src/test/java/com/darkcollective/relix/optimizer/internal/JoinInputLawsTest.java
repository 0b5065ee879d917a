package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;

import com.darkcollective.relix.optimizer.OptimizationCode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** SEL-005: which input a filter enters, under renamings, in a lateral and at ⋈. */
class JoinInputLawsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SEL_005 | σ CAST(n AS STRING) = '1.0' (N × C)         | σ CAST(n AS STRING) = '1.0' (N) × C
            SEL_005 | σ c > 1 (π x → c (A ⋈ C))                   | π x → c (σ x > 1 (A) ⋈ σ x > 1 (C))
            SEL_005 | σ x > id (A ⋈ C)                            | σ x > id (A) ⋈ C
            SEL_005 | σ b > 1 (P LATERAL σ v > a ∧ z > a (C × K)) | σ b > 1 (P) LATERAL (σ z > a (C) × σ v > a (K))
            """)
    void entersAnInput(OptimizationCode code, String query, String expected) {
        assertThatQuery(query).with(code).fires(code).becomes(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            σ x + id > z (A ⋈ C)                         | σ x + id > z (A ⋈ C)
            σ Nz(c, 0) = 0 (π a, x, z → c (P ⟕ a < z C)) | π a, x, z → c (σ Nz(z, 0) = 0 (P[a] ⟕ a < z C))
            """)
    void staysAbove(String query, String expected) {
        assertThatQuery(query).withEveryRule().becomes(expected);
    }
}
