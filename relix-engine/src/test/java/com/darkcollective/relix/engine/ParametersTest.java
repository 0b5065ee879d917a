package com.darkcollective.relix.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.sql.SqlWriter;
import com.darkcollective.relix.sql.WrittenSql;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A value is never rounded to the type of what its parameter meets. */
class ParametersTest {
    private static final String TABLE = """
            CREATE TABLE m (id INTEGER, amount DECIMAL(10,2), code CHAR(2), day DATE);
            INSERT INTO m VALUES (1, 10.00, 'ab', '2026-03-01'), (2, 10.01, 'cd', '2026-03-02');
            """;
    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);
    private static final SymbolTable SYMBOLS = READER.readSchema(TABLE);

    private static Shop shop;
    private static Connection duckDb;

    @BeforeAll
    static void open(@TempDir Path folder) throws SQLException {
        shop = new Shop(folder, "", TABLE);
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
        duckDb.createStatement().execute(TABLE);
    }

    @AfterAll
    static void close() throws SQLException {
        shop.close();
        duckDb.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            amount > ?                                | 10.005     | [[2]]
            amount = ?                                | 10.004     | []
            amount = ?                                | 10.01      | [[2]]
            amount < ?                                | 1000000000 | [[1], [2]]
            amount IN (7, ?)                          | 10.004     | []
            ? IN (SELECT amount FROM m)               | 10.004     | []
            amount IN (SELECT ?)                      | 10.004     | []
            amount * ? = 1.75                         | 0.175      | [[1]]
            amount + ? = 10.111                       | 0.101      | [[2]]
            greatest(amount, ?) > 10                  | 10.004     | [[1], [2]]
            CASE id WHEN 1 THEN ? ELSE 11.0 END > 10  | 10.004     | [[1], [2]]
            amount = CAST(? AS DECIMAL(10,2))         | 10.004     | [[1]]
            """)
    void aDecimalKeepsItsDigits(String condition, BigDecimal value, String rows) throws SQLException {
        String query = "SELECT id FROM m WHERE " + condition + " ORDER BY id";

        assertThat(evaluate(query, value)).hasToString(rows);
        assertThat(shop.run(query, value).rows()).hasToString(rows);
        assertThat(prepared(query, value)).hasToString(rows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id * ? = 0.5                                    | 0.25       | [[2]]
            id >= ?                                         | 1.4        | [[2]]
            id = ?                                          | 3000000000 | []
            id IN (1, ?)                                    | 1.6        | [[1]]
            id / ? = 8                                      | 0.25       | [[2]]
            floor(id * ?) = 1                               | 0.75       | [[2]]
            amount * (id * ?) = 2.5                         | 0.25       | [[1]]
            coalesce(id * ?, CAST(id AS BIGINT)) = 0.25     | 0.25       | [[1]]
            (SELECT avg(id * ?) FROM m) * id = 0.75         | 0.25       | [[2]]
            CASE id WHEN 1 THEN ? ELSE 0 END > 0            | 0.25       | [[1]]
            CAST(id * ? AS INTEGER) = 2                     | 0.8        | [[2]]
            id >= (SELECT ?)                                | 1.4        | [[2]]
            id / (SELECT ?) = 8                             | 0.25       | [[2]]
            id = CAST((SELECT ?) AS INTEGER)                | 1.6        | [[2]]
            id = CAST(? AS INTEGER)                         | 1.6        | [[2]]
            """)
    void aValueThatIsWiderThanItsNeighbourStaysAsItIs(String condition, BigDecimal value, String rows)
            throws SQLException {
        String query = "SELECT id FROM m WHERE " + condition + " ORDER BY id";

        assertThat(shop.run(query, value).rows()).hasToString(rows);
        assertThat(prepared(query, value)).hasToString(rows);
    }

    @Test
    void soDoesALongADoubleOrATimeOfDay() throws SQLException {
        Map<String, Object> values = Map.of(
                "id > 1 AND id < ?",
                3_000_000_000L,
                "id >= ?",
                1.4,
                "day >= ?",
                LocalDateTime.of(2026, 3, 1, 12, 0),
                "id * 2 / ? = 1",
                3);
        for (String condition : values.keySet()) {
            String query = "SELECT id FROM m WHERE " + condition;
            assertThat(shop.run(query, values.get(condition)).rows()).as(query).hasToString("[[2]]");
            assertThat(prepared(query, values.get(condition))).as(query).hasToString("[[2]]");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT id FROM m WHERE amount >= ?                 | 10.000000000000002 | [[2]]
            SELECT id FROM m WHERE amount >= (SELECT ?)        | 10.000000000000002 | [[2]]
            SELECT amount * ? FROM m WHERE id = 1              | 0.07               | [[0.7000000000000001]]
            SELECT coalesce(?, amount) * 3 FROM m WHERE id = 1 | 0.1                | [[0.30000000000000004]]
            """)
    void aDoubleBesideADecimalStaysADouble(String query, double value, String rows) throws SQLException {
        assertThat(shop.run(query, value).rows()).hasToString(rows);
        assertThat(prepared(query, value)).hasToString(rows);
    }

    @Test
    void aParameterThatNothingTypesTakesTheTypeOfItsValue() {
        String query = "SELECT CASE WHEN id > ? THEN ? ELSE ? END FROM m ORDER BY id";
        assertThat(shop.run(query, 1, "many", "few").rows()).hasToString("[[few], [many]]");
        assertThat(shop.run(query, 1, "many", null).rows()).hasToString("[[null], [many]]");
        assertThat(shop.run(query, 1, 2, 0.5).rows()).hasToString("[[0.5], [2.0]]");
        assertThatThrownBy(() -> shop.run(query, 1, true, 2)).hasMessageContaining("cannot mix");
    }

    @Test
    void noValueFailsOnARowThatABarrierHides() throws SQLException {
        String query = "SELECT id FROM (SELECT id FROM m WHERE id > 1 OFFSET 0) v WHERE id > ?";

        assertThat(prepared(query, new BigDecimal("0." + "1".repeat(38)))).hasToString("[[2]]");
    }

    @Test
    void theEvaluatorRefusesAValueThatWouldBeCut() {
        assertRefused("id >= ?", new BigDecimal("1.4"), "parameter $1 is INTEGER, which cannot hold 1.4");
        assertRefused("id >= ?", 1.4, "parameter $1 is INTEGER");
        assertRefused("day >= ?", LocalDateTime.of(2026, 3, 1, 12, 0), "parameter $1 is DATE");
        assertThatThrownBy(() -> evaluate("SELECT id FROM m WHERE code = ?", "abc"))
                .hasMessageContaining("parameter $1 is CHAR(2)");

        assertThat(evaluate("SELECT id FROM m WHERE id >= ?", new BigDecimal("2.0")))
                .hasToString("[[2]]");
        assertThat(evaluate("SELECT id FROM m WHERE code = ?", "ab ")).hasToString("[[1]]");
    }

    @Test
    void aParameterThatCouldOnlyBeRoundedNeedsACast() {
        assertThatThrownBy(() -> Binder.bind(Notation.parseRelation("π amount (m) ∪ π $1 (m)"), SYMBOLS))
                .hasMessageContaining("parameter $1 would be rounded to DECIMAL(10,2); cast it");
    }

    @Test
    void aParameterInADerivedTableKeepsItsDigitsToo() throws SQLException {
        assertThat(prepared("SELECT id FROM m, (SELECT ? AS p) v WHERE amount > p", new BigDecimal("10.005")))
                .hasToString("[[2]]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(SELECT ?)", "CASE WHEN id > 0 THEN ? END", "coalesce(?, NULL)"})
    void aParameterWithinAnExpressionKeepsItsDigitsToo(String expression) throws SQLException {
        String query = "SELECT id FROM m WHERE amount >= " + expression;

        assertThat(evaluate(query, new BigDecimal("10.001"))).hasToString("[[2]]");
        assertThat(prepared(query, new BigDecimal("10.001"))).hasToString("[[2]]");
    }

    @Test
    void theDefaultOfALagKeepsItsDigits() throws SQLException {
        String query = "SELECT lag(amount, 1, ?) OVER (ORDER BY id) FROM m ORDER BY id LIMIT 1";

        assertThat(shop.run(query, new BigDecimal("1.251")).rows()).hasToString("[[1.251]]");
        assertThat(prepared(query, new BigDecimal("1.251"))).hasToString("[[1.251]]");
    }

    @Test
    void textBesideACharIsPaddedAndOnlyACastCutsIt() throws SQLException {
        assertThat(evaluate("SELECT id FROM m WHERE code IN (?, 'x')", "ab ")).hasToString("[[1]]");
        assertThat(evaluate("SELECT id FROM m WHERE code = CAST(? AS CHAR(2))", "abc"))
                .hasToString("[[1]]");
        assertThat(prepared("SELECT id FROM m WHERE code = CAST(? AS CHAR(2))", "abc"))
                .hasToString("[[1]]");
    }

    @Test
    void aFederationTakesAnOptionalFilterAndJdbcsDates() {
        String query = "SELECT id FROM m WHERE day = $1 OR $1 IS NULL ORDER BY id";

        assertThat(shop.run(query, Date.valueOf("2026-03-02")).rows()).hasToString("[[2]]");
        assertThat(shop.run(query, (Object) null).rows()).hasToString("[[1], [2]]");
    }

    @Test
    void oneLoopBindsNumberedAndPlainPlaceholders() throws SQLException {
        RelNode plan = READER.readQuery("SELECT id FROM m WHERE id = $2 AND id <> $1", SYMBOLS);
        List<Integer> values = List.of(1, 2);
        SqlWriter numbered = Sql.writer(SqlDialect.DUCKDB);
        for (SqlWriter writer : List.of(numbered, numbered.withPositionalParameters())) {
            WrittenSql sql = writer.write(plan);
            try (PreparedStatement statement = duckDb.prepareStatement(sql.text())) {
                for (int i = 0; i < sql.parameters().size(); i++) {
                    statement.setObject(i + 1, values.get(sql.parameters().get(i) - 1));
                }
                assertThat(firstColumn(statement)).hasToString("[[2]]");
            }
        }
    }

    private static void assertRefused(String condition, Object value, String message) {
        String query = "SELECT id FROM m WHERE " + condition;
        assertThatThrownBy(() -> evaluate(query, value)).hasMessageContaining(message);
    }

    private static List<List<Object>> evaluate(String query, Object value) {
        return ReferenceEvaluator.over(SYMBOLS)
                .withParameters(List.of(value))
                .evaluate(READER.readQuery(query, SYMBOLS))
                .rows();
    }

    private static List<List<Object>> prepared(String query, Object value) throws SQLException {
        RelNode plan = READER.readQuery(query, SYMBOLS);
        try (PreparedStatement statement = duckDb.prepareStatement(
                Sql.writer(SqlDialect.DUCKDB).write(plan).text())) {
            statement.setObject(1, value);
            return firstColumn(statement);
        }
    }

    private static List<List<Object>> firstColumn(PreparedStatement statement) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        try (ResultSet result = statement.executeQuery()) {
            while (result.next()) {
                rows.add(List.of(result.getObject(1)));
            }
        }
        return rows;
    }

    @Test
    void aWiderValueWidensTheResultOverATableThatTheScriptDeclares() {
        RelNode query = READER.readQuery("SELECT id * $1 FROM m WHERE id > $1", SYMBOLS);
        try (Federation federation = Federation.of();
                Result result =
                        federation.plan(query, List.of(new BigDecimal("1.5"))).run()) {
            assertThat(result.next()).isTrue();
            assertThat(result.columns().get(0).type().isInteger()).isFalse();
            assertThat((BigDecimal) result.row().get(0)).isEqualByComparingTo("3");
            assertThat(result.next()).isFalse();
        }
    }
}
