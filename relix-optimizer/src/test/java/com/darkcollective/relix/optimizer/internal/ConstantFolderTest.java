package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;

import com.darkcollective.relix.optimizer.OptimizationCode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** EXPR-001: each value is also checked against the reference evaluator. */
class ConstantFolderTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            7 + 2                      | 9
            7 - 2                      | 5
            7 * 2                      | 14
            -7 // 2                    | -3
            7.5 % 2                    | DECIMAL(11,1) '1.5'
            -(5)                       | -5
            -(2.50)                    | -2.50
            -(2e0)                     | DOUBLE '-2'
            6e0 + 2e0                  | DOUBLE '8'
            6e0 - 2e0                  | DOUBLE '4'
            6e0 * 2e0                  | DOUBLE '12'
            6e0 / 2e0                  | DOUBLE '3'
            NUMBER '1.50' * NUMBER '2' | NUMBER '3.00'
            Abs(-3)                    | 3
            Length('abc')              | 3
            Coalesce(NULL, 2)          | 2
            NullIf(2, 2)               | CAST(NULL AS INTEGER)
            """)
    void computesNumbers(String expression, String value) {
        assertThatQuery("π " + expression + " → c (T)")
                .with(OptimizationCode.EXPR_001)
                .becomes("π " + value + " → c (T)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            DATE '2024-03-01' + 2                                        | DATE '2024-03-03'
            DATE '2024-03-01' - 2                                        | DATE '2024-02-28'
            TIMESTAMP '2024-03-01 00:00:00' + INTERVAL '2 months 3 days 04:00:00' | TIMESTAMP '2024-05-04 04:00:00'
            TIMESTAMP '2024-03-01 00:00:00' - INTERVAL '2 months 3 days 04:00:00' | TIMESTAMP '2023-12-28 20:00:00'
            DATE '0001-01-02' - 1                                        | DATE '0001-01-01'
            DATE '9999-12-30' + 1                                        | DATE '9999-12-31'
            TIMESTAMP '0001-01-02 00:00:00' - INTERVAL '1 day'           | TIMESTAMP '0001-01-01 00:00:00'
            TIMESTAMP '9999-12-30 00:00:00' + INTERVAL '1 day'           | TIMESTAMP '9999-12-31 00:00:00'
            """)
    void computesDates(String expression, String value) {
        assertThatQuery("π " + expression + " → c (T)")
                .with(OptimizationCode.EXPR_001)
                .becomes("π " + value + " → c (T)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            CAST(2.55 AS DECIMAL(3,1))                    | DECIMAL(3,1) '2.6'
            CAST(2.55 AS NUMBER)                          | NUMBER '2.55'
            CAST(2 AS DOUBLE)                             | DOUBLE '2'
            CAST(2 AS STRING)                             | '2'
            CAST('x' AS STRING)                           | 'x'
            CAST('12' AS INTEGER)                         | 12
            CAST('2024-03-01' AS DATE)                    | DATE '2024-03-01'
            CAST(DATE '2024-03-01' AS TIMESTAMP)          | TIMESTAMP '2024-03-01 00:00:00'
            CAST(TIMESTAMP '2024-03-01 10:00:00' AS DATE) | DATE '2024-03-01'
            """)
    void casts(String expression, String value) {
        assertThatQuery("π " + expression + " → c (T)")
                .with(OptimizationCode.EXPR_001)
                .becomes("π " + value + " → c (T)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1 < 2                                                        | TRUE
            2 < 2                                                        | FALSE
            2 ≤ 2                                                        | TRUE
            3 ≤ 2                                                        | FALSE
            3 > 2                                                        | TRUE
            2 > 2                                                        | FALSE
            2 ≥ 2                                                        | TRUE
            1 ≥ 2                                                        | FALSE
            1 ≠ 2                                                        | TRUE
            1.0 = 1.00                                                   | TRUE
            1.5 < 2.5                                                    | TRUE
            1e0 < 2e0                                                    | TRUE
            -0e0 = 0e0                                                   | TRUE
            0e0 = -0e0                                                   | TRUE
            'a' = 'a'                                                    | TRUE
            'a' = 'b'                                                    | FALSE
            FALSE < TRUE                                                 | TRUE
            DATE '2024-03-01' < DATE '2024-03-02'                        | TRUE
            TIMESTAMP '2024-03-01 10:00:00' < TIMESTAMP '2024-03-01 11:00:00' | TRUE
            1 IS DISTINCT FROM NULL                                      | TRUE
            NULL IS NOT DISTINCT FROM 1                                  | FALSE
            CAST(NULL AS INTEGER) IS NOT DISTINCT FROM NULL              | TRUE
            CAST(NULL AS INTEGER) IS DISTINCT FROM NULL                  | FALSE
            ¬TRUE                                                        | FALSE
            ¬FALSE                                                       | TRUE
            1 IS NULL                                                    | FALSE
            1 IS NOT NULL                                                | TRUE
            CAST(NULL AS INTEGER) IS NULL                                | TRUE
            TRUE IS TRUE                                                 | TRUE
            FALSE IS TRUE                                                | FALSE
            FALSE IS NOT FALSE                                           | FALSE
            (1 = NULL) IS UNKNOWN                                        | TRUE
            1 ∈ {2, 1}                                                   | TRUE
            1 ∉ {NULL, 1}                                                | FALSE
            1 ∈ {2, 3}                                                   | FALSE
            1 ∉ {2, 3}                                                   | TRUE
            1 ∈ {2, NULL}                                                | CAST(NULL AS BOOLEAN)
            NULL ∉ {2}                                                   | CAST(NULL AS BOOLEAN)
            """)
    void decidesTestsInThreeValuedLogic(String expression, String value) {
        assertThatQuery("π " + expression + " → c (T)")
                .with(OptimizationCode.EXPR_001)
                .becomes("π " + value + " → c (T)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            i + NULL       | CAST(NULL AS INTEGER)
            i = NULL       | CAST(NULL AS BOOLEAN)
            s LIKE NULL    | CAST(NULL AS BOOLEAN)
            Round(n, NULL) | CAST(NULL AS NUMBER)
            """)
    void aStrictOperationOnNullIsNull(String expression, String value) {
        assertThatQuery("π " + expression + " → c (T)")
                .with(OptimizationCode.EXPR_001)
                .becomes("π " + value + " → c (T)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1 / 3
            7 / 2
            Power(1.1, 2)
            1e-300 * 1e-300
            1e308 * 1e308
            7e0 % 2e0
            REAL '1' + REAL '2'
            DOUBLE 'NaN' = 1e0
            1e0 = DOUBLE 'NaN'
            DATE '0001-01-01' - 1
            DATE '9999-12-31' + 1
            TIMESTAMP '0001-01-01 00:00:00' - INTERVAL '1 day'
            TIMESTAMP '9999-12-31 00:00:00' + INTERVAL '1 day'
            INTERVAL '1 day' + INTERVAL '1 day'
            -(INTERVAL '1 day')
            CAST(2.5 AS STRING)
            CAST(2e0 AS STRING)
            CAST(2e0 AS INTEGER)
            CAST(DATE '2024-03-01' AS STRING)
            CAST(TIMESTAMP '2024-03-01 10:00:00' AS TIMESTAMPTZ)
            Upper('a')
            Abs(-2e0)
            'a' LIKE 'a'
            TIME '10:00:00' ∈ {TIME '10:00:00'}
            i IS DISTINCT FROM NULL
            i ∈ {1, NULL}
            Coalesce(NULL, i)
            """)
    void leavesWhatFailsOrDependsOnTheEngine(String expression) {
        assertThatQuery("π " + expression + " → c (T)")
                .with(OptimizationCode.EXPR_001)
                .isUnchanged();
    }
}
