package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.sql.SqlWriter;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Whatever is bound, SQL written for PostgreSQL gives what the original does, in the same type. */
class PostgresParametersTest {
    private static final String TABLE =
            "CREATE TABLE t (id INTEGER PRIMARY KEY, qty INTEGER, big BIGINT, day DATE, total NUMERIC(12,2));";
    private static final String ROWS =
            "INSERT INTO t SELECT i, 10, 1, DATE '2026-03-01' + i, 1.05 FROM generate_series(1, 999) i; ANALYZE t";
    private static final List<String> QUERIES = List.of(
            "SELECT qty * ? FROM t WHERE id = 1",
            "SELECT id FROM t WHERE id = ?",
            "SELECT qty / ? FROM t WHERE id = 1",
            "SELECT coalesce(qty * ?, big) FROM t WHERE id = 1",
            "SELECT CAST(qty * ? AS BIGINT) FROM t WHERE id = 1",
            "SELECT CASE WHEN id = 1 THEN ? ELSE qty END FROM t WHERE id = 1",
            "SELECT sum(qty * ?) FROM t",
            "SELECT id FROM t WHERE id = 1 AND total >= ?",
            "SELECT total * ? FROM t WHERE id = 1",
            "SELECT total IN (7, ?) FROM t WHERE id = 1",
            "SELECT coalesce(?, total) / 2 FROM t WHERE id = 1",
            "SELECT total >= (SELECT ?) FROM t WHERE id = 1",
            "SELECT qty / (SELECT ?) FROM t WHERE id = 1",
            "SELECT CAST(total * ? AS NUMERIC) FROM t WHERE id = 1",
            "SELECT round(CAST(x AS NUMERIC), 2) FROM (SELECT total * ? AS x FROM t WHERE id = 1) v",
            "SELECT total FROM t WHERE id = 0 UNION ALL SELECT ?",
            "SELECT CAST(x AS NUMERIC) FROM (SELECT total * ? AS x FROM t WHERE id = 1) v",
            "SELECT CAST(? AS TEXT)",
            "SELECT id FROM t WHERE CAST(id AS TEXT) = CAST(? AS TEXT)",
            "SELECT qty FROM t WHERE id = 0 UNION ALL SELECT ?");

    @Test
    void aValueKeepsItsType() throws SQLException {
        try (Postgres postgres = new Postgres()) {
            postgres.owner().execute(TABLE + ROWS);
            Connection connection = postgres.owner().connection();
            for (String query : QUERIES) {
                String sql = written(query, Sql.writer(SqlDialect.POSTGRESQL).withPositionalParameters());
                for (Object value : List.of(3, new BigDecimal("0.25"), 3_000_000_000L, 0.25, 1.0500000000000003)) {
                    assertThat(answer(connection, sql, value))
                            .as("%s with %s", sql, value)
                            .isEqualTo(answer(connection, query, value));
                }
            }
        }
    }

    @Test
    void aPlaceholderCanBeTypedWithNoValueAndUsesTheIndex() {
        try (Postgres postgres = new Postgres()) {
            postgres.owner().execute(TABLE + ROWS);
            String query = "SELECT day + $2, left('abc', $2), -$2, total * $3, round($3, 1) FROM t WHERE id = $1";
            postgres.owner().execute("PREPARE p AS " + written(query, Sql.writer(SqlDialect.POSTGRESQL)));

            assertThat(postgres.owner().query("EXECUTE p (1, 2, 0.25)"))
                    .hasToString("[[2026-03-04, ab, -2, 0.2625, 0.3]]");
            assertThat(postgres.owner().query("EXPLAIN EXECUTE p (1, 2, 0.25)").toString())
                    .contains("t_pkey");
        }
    }

    private static String written(String query, SqlWriter writer) {
        SqlReader reader = Sql.reader(InputDialect.POSTGRESQL);
        SymbolTable symbols = reader.readSchema(TABLE);
        return writer.write(QueryOptimizer.standard()
                        .optimize(reader.readQuery(query, symbols), symbols)
                        .plan())
                .text();
    }

    private static List<String> answer(Connection connection, String sql, Object value) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setObject(1, value);
            ResultSet rows = statement.executeQuery();
            List<String> answer = new ArrayList<>(List.of(rows.getMetaData().getColumnTypeName(1)));
            while (rows.next()) {
                answer.add(rows.getString(1));
            }
            return answer;
        }
    }
}
