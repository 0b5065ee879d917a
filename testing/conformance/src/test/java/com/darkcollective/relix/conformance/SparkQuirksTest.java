package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.testkit.answer.Rows;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where Spark departs from the other engines, its SQL gives the reference evaluator's rows or is refused. */
class SparkQuirksTest {
    private static final SymbolTable TABLES = SymbolTable.of(read("""
            CREATE TABLE t (i INTEGER, j INTEGER, n DECIMAL(6,2), r REAL, ts TIMESTAMP);
            INSERT INTO t VALUES (1, 2, 1.25, 0.25, '2024-01-31 23:59:59.5'), (2, NULL, -3.5, 1, '2023-01-01 00:00:00'),
                (7, 0, 0, 2, NULL), (NULL, 1, NULL, NULL, NULL);
            """, SymbolTable.empty()));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT i, i IN (SELECT j FROM t), i NOT IN (SELECT j FROM t) FROM t",
                "SELECT i FROM t WHERE (i IN (SELECT j FROM t)) IS NULL",
                "SELECT i FROM t WHERE j = 2 OR i NOT IN (SELECT j FROM t)",
                "SELECT a.i FROM t a JOIN t b ON a.i = b.j AND a.n < (SELECT sum(c.i) FROM t c WHERE c.j = b.j) + 1",
                "SELECT a.i FROM t a JOIN t b ON EXISTS (SELECT 1 FROM t c WHERE c.i = a.i AND c.j = b.i)",
                "SELECT * FROM (SELECT b.j FROM t a JOIN t b ON a.i = b.j) x WHERE 4 / j > 2",
                "SELECT CAST(r / CAST(3 AS REAL) AS DOUBLE PRECISION), CAST(sign(n) AS TEXT) FROM t",
                "SELECT extract(epoch FROM ts - TIMESTAMP '2024-01-01 00:00:00'), extract(epoch FROM INTERVAL '2 days') FROM t"
            })
    void givesTheRows(String query) {
        Engine spark = Engines.of(SqlDialect.SPARK);
        spark.load(TABLES);
        RelNode plan = plan(query);
        String sql = Sql.writer(SqlDialect.SPARK).write(plan).text();
        Rows.assertSame(
                spark.query(sql), ReferenceEvaluator.over(TABLES).evaluate(plan).rows(), false, sql);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT round(n, j) FROM t",
                "SELECT CAST(ts - ts AS TEXT) FROM t",
                "SELECT sum(i) OVER (ORDER BY j ROWS BETWEEN 1 PRECEDING AND 2 PRECEDING) FROM t",
                "SELECT a.i FROM t a LEFT JOIN t b ON a.i = (SELECT c.i FROM t c WHERE c.j = a.j AND c.n = b.n)",
                "SELECT (SELECT max(b.i) FROM t b WHERE b.j < (SELECT c.j FROM t c WHERE c.i = a.i)) FROM t a"
            })
    void isRefused(String query) {
        RelNode plan = plan(query);
        assertThatThrownBy(() -> Sql.writer(SqlDialect.SPARK).write(plan))
                .isInstanceOf(UnsupportedSqlException.class)
                .hasMessageContaining("for Spark");
    }

    @Test
    void theSecondsOfMonthsAreRefusedUnlessFolded() {
        RelNode unfolded = QueryOptimizer.standard()
                .optimize(
                        read("SELECT extract(epoch FROM INTERVAL '14 months')", TABLES)
                                .queries()
                                .get(0),
                        TABLES)
                .original();
        assertThatThrownBy(() -> Sql.writer(SqlDialect.SPARK).write(unfolded))
                .isInstanceOf(UnsupportedSqlException.class)
                .hasMessageContaining("for Spark");
    }

    private static RelNode plan(String query) {
        return QueryOptimizer.standard()
                .optimize(read(query, TABLES).queries().get(0), TABLES)
                .plan();
    }

    private static Script read(String sql, SymbolTable symbols) {
        return Sql.reader(InputDialect.POSTGRESQL).read(new SourceText("test.sql", sql), symbols);
    }
}
