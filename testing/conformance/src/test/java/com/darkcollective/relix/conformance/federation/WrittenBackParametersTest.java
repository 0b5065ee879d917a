package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.sql.WrittenSql;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However a client binds a parameter, PostgreSQL answers what was written back as it answers the original. */
class WrittenBackParametersTest {
    private static final String TABLE =
            "CREATE TABLE t (id int PRIMARY KEY, name text, p numeric(8,2), d date, at timestamp, w float8, big bigint, ok boolean);";
    private static final String ROW =
            "INSERT INTO t VALUES (2, 'abcd', 1.05, '2026-03-01', '2026-03-01', 0.5, 7, true)";
    private static final List<String> VALUES =
            """
            abs(?) / 2; abs(?) / 2 * 1.0; -? / 2; ? / ?; ? % 2; ? + ?; ? = ?; ? < ?; sign(?) / 2; round(?) / 2; floor(?) / 2
            round(?, 1); round(p, ?); trunc(?); mod(?, ?); sqrt(?); ln(?); exp(?); power(?, 2); power(id, ?); power(p, ?); log(?)
            concat(name, ?); concat(?); concat_ws('-', name, ?); concat(name, CAST(? AS text)); name || ?; concat(name, ? + 1)
            ARRAY[?, 1]; ARRAY[?, p]; ARRAY[?, big]; ARRAY[?, ?]; id = ANY (ARRAY[?, 1]); ARRAY[? + 1, big]
            coalesce(p, ?); coalesce(?, id); coalesce(?, ?); coalesce(?, w); greatest(?, id); least(?, ?); nullif(?, 3); nullif(?, p)
            CASE WHEN ok THEN ? ELSE id END; CASE WHEN true THEN ? ELSE p END / 2; abs(CASE WHEN true THEN ? ELSE p END) / 2
            d - ?; d + ?; ? - d; at - ?; at + ?; d > ?; ok = ?; ok AND ?; w * ?; p * ?; id / ?; id IN (?, 1); id BETWEEN ? AND 5
            left(name, ?); substr(name, ?); substring(name FROM ?); repeat(name, ?); length(?); substring(name, ?, ?); id & ?
            sum(?); avg(?); max(?); sum(id * ?); lag(id, 1, ?) OVER (); to_json(?); extract(year FROM ?); INTERVAL '1 day' * ?
            abs(?) + id; abs(?) > 2; coalesce(abs(?), id) / 2; -(-?) / 2; CAST(d - ? AS text); CAST(abs(?) AS integer); ?
            (SELECT coalesce(x, id) / 2 FROM (SELECT abs(?) AS x) v); CASE WHEN ok THEN -? ELSE id END / 2; coalesce(abs(?), 0.5)
            concat(name, coalesce(?, ?)); concat_ws(?, name, name); abs(coalesce(?, ?)) / 2; abs((SELECT ?)) / 2; abs(?) % 2; abs(? + ?) / 2; round(abs(?)) / 2
            sum(CASE WHEN ok THEN ? ELSE ? END); (SELECT sum(x) FROM (VALUES (?), (?)) v (x)); ceiling(?); id / (SELECT ?); p % ?
            (SELECT abs(x) / 2 FROM (SELECT ? AS x) v); (SELECT concat(name, x) FROM (SELECT ? AS x) v); round(abs(?), 1)
            CASE WHEN ok THEN ? ELSE NULL::int END; coalesce(?, NULL::int); ? * 2::bigint; ? / 2::float8; ARRAY[?, 1::bigint]
            """.lines().flatMap(line -> List.of(line.split("; ")).stream()).toList();

    private interface Setter {
        void set(PreparedStatement statement, int index) throws SQLException;
    }

    private record Binding(String name, Setter setter) {}

    private static final List<Binding> BINDINGS = List.of(
            new Binding("int", (s, i) -> s.setInt(i, 3)),
            new Binding("long", (s, i) -> s.setLong(i, 3)),
            new Binding("decimal", (s, i) -> s.setBigDecimal(i, new BigDecimal("3.3"))),
            new Binding("double", (s, i) -> s.setDouble(i, 2.5)),
            new Binding("string", (s, i) -> s.setString(i, "3")),
            new Binding("boolean", (s, i) -> s.setBoolean(i, true)),
            new Binding("date", (s, i) -> s.setObject(i, LocalDate.of(2026, 1, 1))),
            new Binding("null", (s, i) -> s.setNull(i, Types.INTEGER)),
            new Binding("unspecified", (s, i) -> s.setObject(i, "3", Types.OTHER)));

    @Test
    void whateverIsBoundGivesTheSameValueInTheSameType() {
        List<String> differences = new ArrayList<>();
        try (Postgres postgres = new Postgres()) {
            postgres.owner().execute(TABLE + ROW);
            Connection connection = postgres.owner().connection();
            for (String value : VALUES) {
                String query = "SELECT " + value + " FROM t";
                WrittenSql sql = writtenBack(query);
                for (Binding binding : BINDINGS) {
                    String expected = answer(connection, query, binding);
                    String actual = answer(connection, sql.text(), binding);
                    if (!expected.startsWith("error") && !actual.equals(expected)) {
                        differences.add("%s with %s: %s, but %s from %s"
                                .formatted(
                                        value,
                                        binding.name(),
                                        expected,
                                        actual,
                                        sql.text().replaceAll("\\s+", " ")));
                    }
                }
            }
        }
        assertThat(String.join("\n", differences)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT coalesce(abs(?), 0) / 2", "SELECT abs(?) UNION ALL SELECT id FROM t"})
    void aGuessThatCannotBeTakenBackIsRefused(String query) {
        assertThatThrownBy(() -> writtenBack(query)).hasMessageContaining("its type would be a guess; cast it");
        assertThat(writtenBack(query.replace("?", "CAST(? AS integer)")).text()).contains("ABS(CAST(? AS INTEGER))");
    }

    private static WrittenSql writtenBack(String query) {
        SqlReader reader = Sql.reader(InputDialect.POSTGRESQL);
        SymbolTable symbols = reader.readSchema(TABLE);
        RelNode original = reader.readQuery(query, symbols);
        return Sql.writer(SqlDialect.POSTGRESQL)
                .withPositionalParameters()
                .withTargetCollation()
                .writeBack(QueryOptimizer.standard().optimize(original, symbols).plan(), original);
    }

    private static String answer(Connection connection, String sql, Binding binding) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 1; i <= sql.replaceAll("\"[^\"]*\"|[^?]", "").length(); i++) {
                binding.setter().set(statement, i);
            }
            ResultSet rows = statement.executeQuery();
            rows.next();
            return rows.getMetaData().getColumnTypeName(1) + " " + rows.getString(1);
        } catch (SQLException e) {
            return "error " + e.getSQLState();
        }
    }
}
