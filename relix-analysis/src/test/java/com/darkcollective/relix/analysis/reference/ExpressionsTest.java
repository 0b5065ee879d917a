package com.darkcollective.relix.analysis.reference;

import static com.darkcollective.relix.analysis.reference.Queries.rows;
import static com.darkcollective.relix.analysis.reference.Queries.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.function.Typing;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            NULL ∧ FALSE                                  | false
            NULL ∧ TRUE                                   | NULL
            NULL ∨ TRUE                                   | true
            NULL ∨ FALSE                                  | NULL
            ¬(1 = NULL)                                   | NULL
            FALSE ∧ 1 / 0 = 1                             | false
            TRUE ∨ 1 / 0 = 1                              | true
            (1 = NULL) IS UNKNOWN                         | true
            (1 = NULL) IS NOT TRUE                        | true
            NULL IS NOT NULL                              | false
            NULL IS DISTINCT FROM 1                       | true
            NULL IS NOT DISTINCT FROM NULL                | true
            1 = 1.00                                      | true
            9007199254740993 > 9007199254740992.0         | true
            CAST('NaN' AS DOUBLE) > CAST('Infinity' AS DOUBLE) | true
            'Z' < 'a' ∧ '\uFFFD' < '😀'                   | true
            CAST('a' AS CHAR(3)) = CAST('a' AS CHAR(2))   | true
            CAST('a' AS STRING COLLATE `nocase`) = 'A'    | true
            1 ∈ {2, NULL}                                 | NULL
            1 ∈ {NULL, 1.0}                               | true
            1 ∉ {2, 3}                                    | true
            NULL ∉ {}                                     | true
            'a😀c' LIKE 'a_c'                             | true
            'abab' LIKE '%ab' ∧ '' LIKE '%%'              | true
            'abc' LIKE 'a.'                               | false
            'a%' LIKE 'a!%' ESCAPE '!' ∧ 'ab' NOT LIKE 'a!%' ESCAPE '!' | true
            'AB' ILIKE 'a%'                               | true
            7 / 2                                         | 3.5
            100.00 / 0.5                                  | 200
            2 / 3                                         | 0.6666666666666666666666666666666667
            -7 // 2                                       | -3
            -7 % 2                                        | -1
            7.5 % 2                                       | 1.5
            1 /? 0                                        | NULL
            -1 /~ 0                                       | -Infinity
            NULL / 0                                      | NULL
            1.5 * 2.00 + 1                                | 4.000
            -(1.5)                                        | -1.5
            CASE WHEN NULL THEN 1 / 0 WHEN TRUE THEN 2 ELSE 1 / 0 END | 2
            CAST(-2.5 AS INTEGER)                         | -3
            CAST(CAST(2.5 AS DOUBLE) AS INTEGER)          | 2
            CAST(1.005 AS DECIMAL(3,2))                   | 1.01
            CAST(CAST(0.1 AS REAL) AS NUMBER)             | 0.1
            CAST(' 04 ' AS INTEGER)                       | 4
            CAST(1.50 AS STRING)                          | 1.50
            CAST(TRUE AS INTEGER) + 1                     | 2
            CAST(2 AS BOOLEAN)                            | true
            CAST(TIMESTAMPTZ '2024-01-01 23:00:00-02' AS DATE) | 2024-01-02
            1 + DATE '2024-02-28' - 30                    | 2024-01-30
            DATE '2024-03-01' - DATE '2024-02-01'         | 29
            DATE '2024-01-31' + INTERVAL '1 month'        | 2024-02-29 00:00:00
            TIME '00:30:00' - INTERVAL '1 hour'           | 23:30:00
            TIMESTAMP '2024-03-02 06:00:00' - TIMESTAMP '2024-03-01 00:00:00' | 1 day 06:00:00
            INTERVAL '1 month' / 4 + INTERVAL '1 day' * 2 | 9 days 12:00:00
            INTERVAL '1 month' = INTERVAL '30 days'       | true
            Coalesce(NULL, 1, 1 // 0)                     | 1
            Nz(NULL, 2.5)                                 | 2.5
            IIf(FALSE, 1 // 0, 2)                         | 2
            IIf(NULL, 1, 2)                               | NULL
            NullIf(1, 1.0)                                | NULL
            NullIf(1, NULL)                               | 1
            Abs(-1.50)                                    | 1.50
            Round(9.5)                                    | 10
            Round(CAST(2.5 AS DOUBLE))                    | 2
            Round(1.255, 2)                               | 1.26
            Round(150, -2)                                | 200
            Floor(-9.1)                                   | -10
            Ceil(1.1)                                     | 2
            Sqrt(6.25)                                    | 2.5
            Concat(Upper('é'), Lower('B'), 1)             | Éb1
            Concat('a', NULL)                             | NULL
            Length(Trim(' a😀 '))                         | 2
            Substring('a😀cd', 2, 2)                      | 😀c
            Substring('abc', 0, 2)                        | a
            Substring('abc', 2, 9223372036854775807)      | bc
            Length(Substring('abc', 9))                   | 0
            """)
    void gives(String expression, String expected) {
        assertThat(value(expression)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            2147483647 + 1                                | true  | 2147483648 is out of range for INTEGER
            -9223372036854775807 - 2                      | true  | out of range for BIGINT
            Abs(-2147483647 - 1)                          | true  | out of range for INTEGER
            CAST('1e308' AS DOUBLE) * 10                  | true  | out of range for DOUBLE
            CAST(40000 AS SMALLINT)                       | false | out of range for SMALLINT
            CAST(9.995 AS DECIMAL(3,2))                   | false | out of range for DECIMAL(3,2)
            CAST('x' AS INTEGER)                          | false | 'x' is not a valid INTEGER
            1 % 0                                         | false | division by zero
            CAST(1 AS DOUBLE) / 0                         | false | division by zero
            NULL ∧ 1 / 0 = 1                              | false | division by zero
            1 ∈ {1, 1 / 0}                                | false | division by zero
            'b' LIKE 'a!' ESCAPE '!'                      | false | cannot end in its escape
            Sqrt(-1)                                      | false | no square root
            Substring('a', 1, -1)                         | false | negative length
            CAST('a' AS STRING COLLATE `de`) < 'b'        | false | collation de
            """)
    void fails(String expression, boolean overflow, String problem) {
        assertThatThrownBy(() -> value(expression))
                .hasMessageContaining(problem)
                .isInstanceOfSatisfying(EvaluationException.class, failure -> {
                    assertThat(failure.isOverflow()).isEqualTo(overflow);
                    assertThat(failure.location().isKnown()).isTrue();
                });
    }

    @Test
    void runsTheFunctionsOfAUser() {
        Typing text = Typing.fixed(List.of(Type.STRING), Type.STRING, FunctionTraits.PURE.asStrict());
        ReferenceEvaluator evaluator = ReferenceEvaluator.over(Queries.SYMBOLS
                .with(ScalarFunction.of("Twice", text)
                        .implementedBy((values, type) -> ((String) values.get(0)).repeat(2)))
                .with(ScalarFunction.of("Elsewhere", text))
                .with(AggregateFunction.of("Glue", text)
                        .implementedBy((group, type) ->
                                group.stream().map(row -> (String) row.get(0)).collect(Collectors.joining()))));
        assertThat(rows(evaluator, "π Twice(NullIf(v, 'a')) (L)")).isEqualTo("NULL; NULL; bb; cc");
        assertThat(rows(evaluator, "γ Glue(v ORDER BY k DESC), Glue(DISTINCT v) (L)"))
                .isEqualTo("baac,abc");
        assertThatThrownBy(() -> rows(evaluator, "π Elsewhere(v) (L)"))
                .hasMessageEndingWith("Elsewhere has no implementation");
    }
}
