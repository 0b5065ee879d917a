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
    void readsAndWritesWideAndDeepQueries() {
        assertThat(written(repeated(10_000, i -> "SELECT a FROM t WHERE b = " + i, " UNION ALL "))
                        .split("UNION ALL", -1))
                .hasSize(10_000);
        assertThat(written("SELECT a FROM t WHERE a IN (" + repeated(100_000, String::valueOf, ",") + ")")
                        .split(",", -1))
                .hasSize(100_000);
        assertThat(written("SELECT a FROM (".repeat(3_000) + "TABLE t" + ") x LIMIT 9".repeat(3_000)))
                .contains("LIMIT 9");
    }

    @Test
    void sharesDoublingWithQueriesButExpandsViews() {
        IntFunction<String> doubled = i -> "v" + (i + 1) + " AS (TABLE v" + i + " UNION ALL TABLE v" + i + ")";
        assertThat(written("WITH v0 AS (TABLE t), " + repeated(60, doubled, ",") + " TABLE v60")
                        .split("UNION ALL", -1))
                .hasSize(61);
        assertThat(Shop.fault("CREATE VIEW v0 AS TABLE t; CREATE VIEW " + repeated(60, doubled, "; CREATE VIEW ")))
                .contains("limit of 1,000,000");
    }

    private static String written(String sql) {
        return Sql.writer(SqlDialect.DUCKDB).write(Shop.plan(sql)).text();
    }

    @Test
    void namesTheLimitThatIsPassed() {
        assertThat(Shop.fault("SELECT " + "(".repeat(60_000))).contains("limit of 50,000");
        assertThat(Shop.fault("SELECT 1" + "+1".repeat(60_000))).contains("limit of 50,000");
        assertThat(Shop.fault("SELECT " + "(".repeat(40) + "TRUE" + " BETWEEN FALSE AND TRUE)".repeat(40)))
                .contains("limit of 1,000,000");
    }
}
