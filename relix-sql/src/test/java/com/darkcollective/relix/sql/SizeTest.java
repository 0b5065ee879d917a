package com.darkcollective.relix.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Large and deep texts, on the default stack. */
class SizeTest {
    private static String repeated(int count, IntFunction<String> part, String separator) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(separator));
    }

    @Test
    void readsFiveThousandJoins() {
        String joins = repeated(5_000, i -> "JOIN t t" + (i + 1) + " ON t" + i + ".a = t" + (i + 1) + ".a", " ");
        assertThat(Shop.plan("SELECT * FROM t t0 " + joins).heading()).hasSize(15_003);
        assertThat(Shop.plan("SELECT t9.a FROM " + repeated(5_000, i -> "t t" + i, ","))
                        .depth())
                .isEqualTo(5_001);
    }

    @Test
    void readsTenThousandConjuncts() {
        String flat = repeated(10_000, i -> "a <> " + i, " AND ");
        String nested = "(".repeat(9_999) + "a > 0" + " AND a > 1)".repeat(9_999);
        for (String condition : List.of(flat, nested)) {
            assertThat(Shop.plan("SELECT * FROM t WHERE " + condition)
                            .expressions()
                            .get(0)
                            .operands())
                    .hasSize(10_000);
        }
    }

    @Test
    void readsDeepExpressions() {
        assertThat(Shop.plan("SELECT max(a)" + " + b".repeat(20_000) + " FROM t GROUP BY b")
                        .depth())
                .isGreaterThan(20_000);
        assertThat(Shop.plan("SELECT " + "+-".repeat(10_000) + "a FROM t").depth())
                .isGreaterThan(10_000);
    }

    @Test
    void namesTheLimitThatIsPassed() {
        assertThat(Shop.fault("SELECT " + "(".repeat(60_000))).contains("limit of 50,000");
        assertThat(Shop.fault("SELECT 1" + "+1".repeat(60_000))).contains("limit of 50,000");
        assertThat(Shop.fault("SELECT " + "(".repeat(40) + "TRUE" + " BETWEEN FALSE AND TRUE)".repeat(40)))
                .contains("limit of 1,000,000");
    }
}
