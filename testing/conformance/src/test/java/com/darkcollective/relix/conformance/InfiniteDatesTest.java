package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.testkit.answer.Rows;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** PostgreSQL gives an infinite date an infinite year. DuckDB's NULL would drop the row unnoticed. */
class InfiniteDatesTest {
    @ParameterizedTest
    @ValueSource(strings = {"year", "isoyear", "decade", "century", "epoch"})
    void aFieldOfAnInfiniteDateIsAnErrorOnDuckDb(String field) throws SQLException {
        SqlReader reader = Sql.reader(InputDialect.POSTGRESQL);
        RelNode query = reader.readQuery(
                "SELECT ends FROM lease WHERE extract(" + field + " FROM ends) > 20",
                reader.readSchema("CREATE TABLE lease (ends date)"));
        String sql = Sql.writer(SqlDialect.DUCKDB).write(query).text();
        try (JdbcEngine duckDb = Engines.newDuckDb();
                Statement statement = duckDb.connection().createStatement()) {
            statement.execute("CREATE TABLE lease AS FROM (VALUES (DATE '2040-06-01'), (NULL)) AS given (ends)");
            assertThat(duckDb.query(sql)).hasSize(1);
            statement.execute("INSERT INTO lease VALUES ('infinity')");
            assertThatThrownBy(() -> duckDb.query(sql)).hasMessageContaining("infinite date");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"year(ends)", "extract(decade FROM ends)", "century(ends)", "epoch(ends)", "epoch(ends) / 2"})
    void duckDbsOwnFieldIsNullEverywhere(String field) {
        SqlReader reader = Sql.reader(InputDialect.DUCKDB);
        String query = "SELECT " + field + " FROM (SELECT CAST(word AS date) AS ends FROM lease) AS l";
        SymbolTable symbols = reader.readSchema(
                "CREATE TABLE lease (word text); INSERT INTO lease VALUES ('infinity'), ('-infinity'), ('2040-06-01')");
        Engine origin = Engines.of(SqlDialect.DUCKDB);
        origin.load(symbols);
        for (SqlDialect target : List.of(SqlDialect.DUCKDB, SqlDialect.POSTGRESQL)) {
            Engines.of(target).load(symbols);
            String sql =
                    Sql.writer(target).write(reader.readQuery(query, symbols)).text();
            Rows.assertSame(Engines.of(target).query(sql), origin.query(query), false, sql);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ends < 'tomorrow'", "ends IN ('epoch')"})
    void aSpecialValueIsRefusedForAnotherEngine(String test) {
        SqlReader reader = Sql.reader(InputDialect.POSTGRESQL);
        SymbolTable symbols = reader.readSchema("CREATE TABLE lease (ends date)");
        RelNode plan = reader.readQuery("SELECT * FROM lease WHERE " + test, symbols);
        assertThatThrownBy(() -> Sql.writer(SqlDialect.DUCKDB).write(plan)).hasMessageContaining("only PostgreSQL");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"ends < 'infinity'", "seen > '-Infinity'", "coalesce(ends, 'infinity') > DATE '2030-01-01'"})
    void anInfiniteConstantIsWrittenWhereThereIsOne(String test) {
        SqlReader reader = Sql.reader(InputDialect.POSTGRESQL);
        SymbolTable symbols = reader.readSchema(
                "CREATE TABLE lease (id int, ends date, seen timestamptz); INSERT INTO lease VALUES (1, '2020-01-01', NULL), (2, NULL, '2020-01-01 00:00+00')");
        String query = "SELECT id FROM lease WHERE " + test;
        RelNode plan = QueryOptimizer.standard()
                .optimize(reader.readQuery(query, symbols), symbols)
                .plan();
        for (SqlDialect target : List.of(SqlDialect.SQLITE, SqlDialect.SPARK)) {
            assertThatThrownBy(() -> Sql.writer(target).write(plan)).hasMessageContaining("an infinite");
        }
        for (SqlDialect target : List.of(SqlDialect.DUCKDB, SqlDialect.POSTGRESQL)) {
            Engine engine = Engines.of(target);
            engine.load(symbols);
            assertThat(engine.query(Sql.writer(target).write(plan).text()))
                    .hasSize(1)
                    .isEqualTo(engine.query(query));
        }
    }
}
