package com.darkcollective.relix.conformance.tpc;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.testkit.answer.OriginalQuery;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** On DuckDB, each rewritten TPC query gives the rows of its original. */
class CorpusRowsTest {
    @TestFactory
    Stream<DynamicTest> tpch() {
        SymbolTable tables = TpchData.fill(Suite.TPCH.schema());
        Engine engine = Engines.of(SqlDialect.DUCKDB);
        engine.load(tables);
        return rowsOf(Suite.TPCH, engine);
    }

    @TestFactory
    @EnabledIfSystemProperty(
            named = "relix.slow",
            matches = "true",
            disabledReason = "generating TPC-DS is slow, so it runs only under -Pengines")
    Stream<DynamicTest> tpcds() throws IOException {
        JdbcEngine engine = TpcdsData.open(Suite.TPCDS.schemaText().text());
        return rowsOf(Suite.TPCDS, engine).onClose(engine::close);
    }

    /** Then its quotients and averages are exact. */
    @TestFactory
    Stream<DynamicTest> tpchReadAsPostgreSql() {
        Engine engine = Engines.of(SqlDialect.DUCKDB);
        engine.load(TpchData.fill(Suite.TPCH.schema()));
        return Suite.TPCH.tests(InputDialect.POSTGRESQL, (query, plan) -> check(query, plan, engine));
    }

    @TestFactory
    Stream<DynamicTest> tpcdsReadAsPostgreSqlIsNotRefused() {
        JdbcEngine empty = new JdbcEngine(
                SqlDialect.DUCKDB, "jdbc:duckdb:", Suite.TPCDS.schemaText().text());
        return Suite.TPCDS
                .tests(
                        InputDialect.POSTGRESQL,
                        (query, plan) -> empty.execute("EXPLAIN "
                                + Sql.writer(SqlDialect.DUCKDB).write(plan).text()))
                .onClose(empty::close);
    }

    private static Stream<DynamicTest> rowsOf(Suite suite, Engine engine) {
        return suite.tests((query, plan) -> check(query, plan, engine));
    }

    private static void check(SourceText query, RelNode plan, Engine engine) {
        String sql = Sql.writer(SqlDialect.DUCKDB).write(plan).text();
        new OriginalQuery(query.text(), engine::query).check(engine.query(sql), query.name() + ":\n" + sql);
    }
}
