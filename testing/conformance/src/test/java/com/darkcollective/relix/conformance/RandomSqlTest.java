package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.testkit.sql.RandomSql;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A random query gives the same rows on the engine that it is read for, on the reference evaluator, and rewritten on
 * each engine. {@code -Drelix.sql.seed} and {@code -Drelix.sql.count} choose the queries.
 */
class RandomSqlTest {
    private static final long FIRST_SEED = Long.getLong("relix.sql.seed", 0);
    private static final int COUNT = Integer.getInteger("relix.sql.count", 400);

    @ParameterizedTest
    @EnumSource(InputDialect.class)
    void theRowsSurviveRewriting(InputDialect from) {
        Engine source = Engines.of(SqlDialect.valueOf(from.name()));

        Comparison comparison = new Comparison(from);
        int ran = 0;
        int withRows = 0;
        int onSqlite = 0;
        for (long seed = FIRST_SEED; seed < FIRST_SEED + COUNT; seed++) {
            RandomSql sql = RandomSql.of(seed);
            comparison.load(sql.tables());
            List<List<Object>> expected;
            try {
                expected = source.query(sql.query());

            } catch (Engine.Failure refused) {
                continue;
            }
            try {
                onSqlite +=
                        comparison.check(sql.query(), expected, sql.isOrdered()).contains(SqlDialect.SQLITE) ? 1 : 0;
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("seed " + seed + "\n" + sql.tables() + sql.query() + "\n" + e.getMessage(), e);
            }
            ran++;
            withRows += expected.isEmpty() ? 0 : 1;
        }
        assertThat(ran)
                .as("queries that ran")
                .isGreaterThanOrEqualTo(COUNT * (from == InputDialect.DUCKDB ? 97 : 85) / 100);
        assertThat(withRows).as("queries with rows").isGreaterThanOrEqualTo(COUNT / 2);
        if (Engines.enabled().contains(SqlDialect.SQLITE)) {
            assertThat(onSqlite).as("queries written for SQLite").isGreaterThanOrEqualTo(COUNT * 2 / 3);
        }
    }

    @Test
    void aSeedGivesOneText() {
        assertThat(RandomSql.of(7).query())
                .isEqualTo(RandomSql.of(7).query())
                .isNotEqualTo(RandomSql.of(8).query());
    }
}
