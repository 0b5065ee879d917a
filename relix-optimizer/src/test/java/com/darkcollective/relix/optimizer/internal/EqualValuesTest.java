package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;

import com.darkcollective.relix.optimizer.OptimizationCode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A filter passes δ only if it treats 1.0 and 1.00 alike, and a barrier only if it cannot leak. */
class EqualValuesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SEL_008     | σ n + 1 > 2 (δ (N))                             | δ (σ n + 1 > 2 (N))
            SEL_008     | σ -n ∈ {1, 2} (δ (N))                           | δ (σ -n ∈ {1, 2} (N))
            SEL_008     | σ Abs(n) IS NULL (δ (N))                        | δ (σ Abs(n) IS NULL (N))
            SEL_008     | σ CAST(n AS DOUBLE) > 1e0 (δ (N))               | δ (σ CAST(n AS DOUBLE) > DOUBLE '1' (N))
            SEL_008     | σ CASE WHEN n > 1 THEN n ELSE 0 END > 2 (δ (N)) | δ (σ CASE WHEN n > 1 THEN n ELSE NUMBER '0' END > 2 (N))
            SEL_008     | σ CAST(a AS STRING) = '1' (δ (P))               | δ (σ CAST(a AS STRING) = '1' (P))
            SEL_008     | σ EXISTS { σ z = a (C) } (δ (P))                | δ (σ EXISTS { σ z = a (C) } (P))
            BARRIER_001 | σ CAST(a AS BIGINT) > BIGINT '1' (BARRIER (P))  | BARRIER (σ CAST(a AS BIGINT) > BIGINT '1' (P))
            """)
    void passes(OptimizationCode code, String query, String expected) {
        assertThatQuery(query).with(code).fires(code).becomes(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SEL_008     | σ n / 3 > 2 (δ (N))
            SEL_008     | σ CAST(-n AS STRING) = '-1.0' (δ (N))
            SEL_008     | σ CAST(n + 1 AS STRING) = '2.0' (δ (N))
            SEL_008     | σ Round(n, 1) > 2 (δ (N))
            SEL_008     | σ EXISTS { σ name = CAST(n AS STRING) (A) } (δ (N))
            BARRIER_001 | σ CAST(a AS SMALLINT) IS NULL (BARRIER (P))
            BARRIER_001 | σ CAST(n AS DOUBLE) IS NULL (BARRIER (N))
            """)
    void holdsBack(OptimizationCode code, String query) {
        assertThatQuery(query).with(code).doesNotFire(code);
    }
}
