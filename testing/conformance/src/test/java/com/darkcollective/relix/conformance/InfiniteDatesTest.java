package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** PostgreSQL gives an infinite date an infinite year. DuckDB's NULL would drop the row unnoticed. */
class InfiniteDatesTest {
    @ParameterizedTest
    @ValueSource(strings = {"year", "isoyear"})
    void theYearOfAnInfiniteDateIsAnErrorOnDuckDb(String field) throws SQLException {
        SqlReader reader = Sql.reader(InputDialect.POSTGRESQL);
        RelNode query = reader.readQuery(
                "SELECT ends FROM lease WHERE extract(" + field + " FROM ends) > 2030",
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
}
