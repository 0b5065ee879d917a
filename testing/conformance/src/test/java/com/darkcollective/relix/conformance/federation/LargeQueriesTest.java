package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.conformance.oracle.Plans;
import com.darkcollective.relix.engine.Federation;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each of these would overflow the stack of an ordinary thread inside DuckDB, which ends the JVM. */
class LargeQueriesTest {
    private static final String TABLE =
            "CREATE TABLE t (a INTEGER, b INTEGER); INSERT INTO t VALUES (1, 1), (2, 3), (NULL, 7);";

    @Test
    void aLongListOfPairs() {
        String pairs = repeated(3_000, ", ", i -> "(" + i + ", " + i + ")");

        assertThat(values("SELECT a FROM t WHERE (a, b) IN (" + pairs + ")")).containsExactly(1L);
        assertThat(values("SELECT a FROM t WHERE (a, b) NOT IN (" + pairs + ")"))
                .containsExactly(2L);
    }

    @Test
    void aLongSum() {
        assertThat(values("SELECT " + repeated(450, " - ", i -> "a") + " FROM t WHERE b = 1"))
                .containsExactly(-448L);
    }

    @Test
    void manyDifferences() {
        assertThat(values("SELECT b FROM t EXCEPT " + repeated(300, " EXCEPT ", i -> "SELECT " + (i + 2))))
                .containsExactly(1L);
    }

    @Test
    void manyCorrelatedCountsRunInStages() {
        String counts =
                repeated(40, " + ", i -> "(SELECT count(*) FROM t u WHERE u.a = t.a AND u.b > " + (i - 36) + ")");
        String query = "SELECT " + counts + " FROM t ORDER BY b";

        assertThat(values(query)).containsExactly(37L, 39L, 0L);
        try (Federation federation = Federation.of()) {
            RelNode plan = Plans.optimized(query, Plans.declare(federation.symbols(), TABLE));
            assertThat(federation.plan(plan).localSql().orElseThrow()).contains("MATERIALIZED");
        }
    }

    private static String repeated(int count, String separator, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
    }

    private static List<Object> values(String query) {
        try (Federation federation = Federation.of()) {
            return Run.of(federation, TABLE + query).values();
        }
    }
}
