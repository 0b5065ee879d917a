package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.SqlDialect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In DuckDB a sum of BIGINTs is an integer, which {@code //} truncates, though it does not a decimal. */
class DuckDbIntegersTest {
    private static final String TABLE = """
            CREATE TABLE t (c BIGINT, d DECIMAL(10,0), h HUGEINT);
            INSERT INTO t VALUES (150, 150, 1), (125, 125, 2);
            """;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT sum(c) // 100 FROM t",
                "SELECT (1 - sum(c * 40000000000000000)) // 7 FROM t",
                "SELECT 1000 // sum(c) OVER () FROM t",
                "SELECT sum(c) // (count(*) - 2) FROM t",
                "WITH w AS (SELECT sum(c) AS s FROM t) SELECT x // 100 FROM (SELECT s FROM w) v (x)",
                "SELECT (sum(c) * 1.0) // 100 FROM t",
                "SELECT sum(d) // 100 FROM t"
            })
    void aQuotientIsDuckDbs(String query) {
        try (Federation federation = Federation.of();
                JdbcEngine duckDb = new JdbcEngine(SqlDialect.DUCKDB, "jdbc:duckdb:", TABLE)) {
            assertThat(Run.of(Run.plan(federation, InputDialect.DUCKDB, TABLE + query))
                            .rows())
                    .hasToString(duckDb.query(query).toString());
        }
    }

    @Test
    void aStoredHugeIntCannotBeToldFromADecimal() {
        assertThatThrownBy(() -> Run.plan(Federation.of(), InputDialect.DUCKDB, TABLE + "SELECT h // 2 FROM t"))
                .hasMessageContaining("// of a HUGEINT or a DECIMAL(38,0) is not supported");
    }
}
