package com.darkcollective.relix.conformance.campaign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.conformance.oracle.Plans;
import com.darkcollective.relix.conformance.oracle.Reply;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.testkit.cases.RowText;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Findings that a case file cannot hold: a refusal, or a source that is not PostgreSQL. */
class FoundByTheCampaignTest {
    @Test
    void theVarianceOfLongNumbersInADuckDbSourceIsExact() {
        try (JdbcEngine duckDb = Engines.newDuckDb();
                Federation federation =
                        Federation.of(Source.database("duck", SqlDialect.DUCKDB, Lender.of(duckDb.connection())))) {
            duckDb.execute("CREATE TABLE t AS SELECT 1700000000000000000 + range AS big FROM range(3)");
            Reply reply =
                    Reply.of(federation.plan(Plans.optimized("SELECT variance(big) FROM t", federation.symbols())));
            assertThat(RowText.of(reply.rows().get(0))).isEqualTo("1");
        }
    }

    @Test
    void guardsAreNotNestedInSubqueriesUntilDuckDbCannotPlanThem() {
        SymbolTable symbols = Plans.declare(SymbolTable.empty(), "CREATE TABLE t (a int, b int);");
        String chain = IntStream.range(0, 7)
                .mapToObj(i -> " WHEN (SELECT max(6 / u.b) FROM t AS u WHERE u.a < t.a + " + i + ") > 1 THEN " + i)
                .collect(Collectors.joining("", "SELECT CASE", " END FROM t"));
        assertThatThrownBy(() -> Plans.written(chain, symbols, QueryOptimizer.standard(), SqlDialect.DUCKDB))
                .isInstanceOf(UnsupportedSqlException.class)
                .hasMessageContaining("too large to repeat");
    }
}
