package com.darkcollective.relix.jdbc.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.engine.Federation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class FederatedQueriesTest {
    private static final String ENDLESS =
            "WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT 1 - n FROM r) SELECT count(*) FROM r";

    private Shop shop;
    private Connection connection;

    @BeforeEach
    void open(@TempDir Path folder) throws Exception {
        shop = Shop.in(folder);
        connection = shop.connect();
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    @Test
    void aPreparedStatementJoinsSourcesForEachValue() throws SQLException {
        PreparedStatement query = connection.prepareStatement(
                "SELECT item, refund FROM orders JOIN returns ON order_id = id WHERE refund > ? AND item <> ? ORDER BY 1");
        assertThat(query.getParameterMetaData().getParameterCount()).isEqualTo(2);
        assertThat(query.getMetaData().getColumnType(2)).isEqualTo(Types.NUMERIC);
        query.setInt(1, 0);
        assertThatThrownBy(query::executeQuery).hasMessage("parameter 2 has no value");
        query.setString(2, "' OR ''='");
        assertThat(Shop.rows(query.executeQuery())).containsExactly("desk 0.10", "lamp 12.50");
        query.setBigDecimal(1, new BigDecimal("0.101"));
        assertThat(Shop.rows(query.executeQuery())).containsExactly("lamp 12.50");
        query.setObject(1, "0.099", Types.DECIMAL);
        assertThat(Shop.rows(query.executeQuery())).hasSize(2);
        query.setNull(1, Types.NUMERIC);
        assertThat(Shop.rows(query.executeQuery())).isEmpty();
        query.setInt(3, 0);
        assertThatThrownBy(query::executeQuery).hasMessage("there is no parameter 3, of 2");
    }

    @Test
    void aPreparedStatementFollowsAKeyThatIsDroppedAndAFileThatIsWritten() throws Exception {
        PreparedStatement query = connection.prepareStatement(
                "SELECT r.* FROM returns r LEFT JOIN orders o ON o.id = r.order_id ORDER BY 1");
        assertThat(Shop.rows(query.executeQuery())).containsExactly("10 12.50", "11 0.10");
        shop.change(
                "sqlite", "DROP TABLE orders; CREATE TABLE orders (id INTEGER); INSERT INTO orders VALUES (10), (10)");
        assertThat(Shop.rows(query.executeQuery())).containsExactly("10 12.50", "10 12.50", "11 0.10");
        Files.writeString(shop.folder().resolve("returns.csv"), "order_id,refund,why\n7,1,late\n");
        assertThat(Shop.rows(query.executeQuery())).containsExactly("7 1 late");
    }

    @Test
    void valuesAreExact() throws SQLException {
        ResultSet row = connection.createStatement().executeQuery("""
                SELECT 12345678901234567890.123456789 AS d, 9007199254740993 AS big, 7 AS small, CAST(NULL AS int) AS nothing,
                  TIMESTAMP '2024-03-31 02:30:00.123456' AS at, TIMESTAMPTZ '2024-01-01 01:00:00.000001+01' AS instant,
                  DATE '1500-02-03' AS day, TIME '01:02:03.000004' AS clock, CAST(0.1 AS real) AS single, INTERVAL '1 day' AS span""");
        assertThatThrownBy(() -> row.getString(1)).hasMessageContaining("not on a row");
        assertThat(row.next()).isTrue();
        assertThat(row.getObject("D")).isEqualTo(new BigDecimal("12345678901234567890.123456789"));
        assertThat(row.getObject("big")).isEqualTo(9007199254740993L);
        assertThat(row.getBigDecimal("big")).isEqualTo("9007199254740993");
        assertThatThrownBy(() -> row.getInt("big")).hasFieldOrPropertyWithValue("SQLState", "22003");
        assertThatThrownBy(() -> row.getLong("d")).hasFieldOrPropertyWithValue("SQLState", "22003");
        assertThat(row.getObject("small")).isEqualTo(7);
        assertThat(row.wasNull()).isFalse();
        assertThat(row.getInt("nothing")).isZero();
        assertThat(row.wasNull()).isTrue();
        assertThat(row.getObject("nothing", Integer.class)).isNull();
        assertThat(row.getObject("at", LocalDateTime.class)).isEqualTo("2024-03-31T02:30:00.123456");
        assertThat(row.getTimestamp("at", tokyo()).toInstant()).isEqualTo("2024-03-30T17:30:00.123456Z");
        assertThat(row.getObject("instant")).isEqualTo(OffsetDateTime.parse("2024-01-01T00:00:00.000001Z"));
        assertThat(row.getTimestamp("instant", tokyo()).toInstant()).isEqualTo("2024-01-01T00:00:00.000001Z");
        assertThat(row.getObject("day")).isEqualTo(Date.valueOf("1500-02-03"));
        assertThat(row.getObject("clock")).isEqualTo(LocalTime.parse("01:02:03.000004"));
        assertThat(row.getObject("single")).isEqualTo(0.1f);
        assertThat(row.getObject("span")).isEqualTo("1 day");
        assertThatThrownBy(() -> row.getDate("small")).isInstanceOf(SQLDataException.class);
        assertThat(row.next()).isFalse();
    }

    @Test
    void aTimestampIsAnInstantOrFieldsAsItsParameterAsks() throws SQLException {
        PreparedStatement query =
                connection.prepareStatement("SELECT CAST(? AS timestamp), CAST(? AS timestamptz), CAST(? AS date)");
        Timestamp moment = Timestamp.from(Instant.parse("2024-01-01T20:00:00.000001Z"));
        query.setTimestamp(1, moment, tokyo());
        query.setTimestamp(2, moment, tokyo());
        query.setDate(3, Date.valueOf("2024-02-29"));
        assertThat(Shop.rows(query.executeQuery()))
                .containsExactly("2024-01-02 05:00:00.000001 2024-01-01 20:00:00.000001+00 2024-02-29");
    }

    @Test
    void bytesAreReadAndBoundAsBytes() throws Exception {
        shop.change(
                "duckdb",
                "CREATE TABLE t AS SELECT unhex(h) AS b FROM (VALUES ('00615C7830302427FF'), ('00'), ('003631')) v (h)");
        shop.configure("source.d=shop.duckdb\nsource.s=shop.sqlite");
        shop.change("sqlite", "CREATE TABLE u (b BLOB); INSERT INTO u VALUES (x'0061')");
        try (Connection other = shop.connect()) {
            ResultSet stored = other.createStatement().executeQuery("SELECT b FROM u");
            assertThat(stored.next()).isTrue();
            assertThat(stored.getBytes(1)).containsExactly(0, 'a');

            PreparedStatement query = other.prepareStatement("SELECT b FROM t WHERE b = ?");
            byte[] bytes = {0, 'a', '\\', 'x', '0', '0', '$', '\'', -1};
            query.setBytes(1, bytes);
            ResultSet row = query.executeQuery();
            assertThat(row.next()).isTrue();
            assertThat(row.getObject(1)).isEqualTo(bytes);
            query.setBytes(1, new byte[] {0, 'a'});
            assertThat(query.executeQuery().next()).isFalse();
        }
    }

    private static Calendar tokyo() {
        return Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"));
    }

    @Test
    void rowsAreStreamed() throws SQLException {
        Statement statement = connection.createStatement();
        statement.setMaxRows(3);
        String endless =
                "WITH RECURSIVE r (n) AS (SELECT id FROM customers WHERE id = 1 UNION ALL SELECT 1 - n FROM r) SELECT n FROM r";
        assertThat(Shop.rows(statement.executeQuery(endless))).containsExactly("1", "0", "1");
    }

    @Test
    void explainShowsWhatEachSourceIsSent() throws SQLException {
        List<String> plan =
                Shop.rows(connection, "-- why?\nexplain SELECT item FROM orders JOIN returns ON order_id = id");
        assertThat(plan.get(0)).startsWith("From shop");
        assertThat(plan).contains("In embedded DuckDB");
        assertThatThrownBy(() -> Shop.rows(connection, "EXPLAIN SELECT itme FROM orders"))
                .isInstanceOf(SQLSyntaxErrorException.class)
                .hasMessageContaining("1:16: unknown column itme");
    }

    @Test
    void aTimeoutEndsAQueryButNotASlowReader() throws Exception {
        Statement slowlyRead = connection.createStatement();
        Shop.rows(connection, "SELECT id FROM orders");
        slowlyRead.setQueryTimeout(1);
        ResultSet open = slowlyRead.executeQuery("SELECT id FROM orders");

        Statement statement = connection.createStatement();
        statement.setQueryTimeout(1);
        assertThatThrownBy(() -> statement.executeQuery(ENDLESS)).isInstanceOf(SQLTimeoutException.class);
        assertThat(Shop.rows(open)).hasSize(3);
    }

    @Test
    void cancellingEndsOnlyThatStatement() throws Exception {
        ResultSet other = connection.createStatement().executeQuery("SELECT id FROM orders");
        Statement statement = connection.createStatement();
        CompletableFuture<Void> failure =
                CompletableFuture.runAsync(() -> assertThatThrownBy(() -> statement.executeQuery(ENDLESS))
                        .hasFieldOrPropertyWithValue("SQLState", "57014"));
        while (!failure.isDone()) {
            Thread.sleep(200);
            statement.cancel();
        }
        failure.get();
        assertThat(Shop.rows(other)).hasSize(3);

        ResultSet unread = statement.executeQuery("SELECT id FROM orders");
        assertThat(unread.next()).isTrue();
        statement.cancel();
        assertThatThrownBy(unread::next).hasMessage("the query was cancelled");
        assertThatThrownBy(unread::next).hasMessage("the query was cancelled");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DELETE FROM orders",
                "/* x */ insert INTO orders VALUES (1, 1, 'x')",
                "CREATE TABLE t (a int)",
                "EXPLAIN ANALYZE SELECT 1",
                "WITH gone AS (DELETE FROM orders RETURNING id) SELECT * FROM gone",
                "SELECT * INTO copy FROM orders",
                "SELECT 1; DROP TABLE orders",
                "SELECT {fn ucase(item)} FROM orders"
            })
    void whatIsNoQueryIsUnsupported(String sql) {
        assertThatThrownBy(() -> connection.createStatement().execute(sql))
                .isInstanceOf(SQLFeatureNotSupportedException.class);
    }

    @Test
    void soAreTheMethodsThatWriteOrScroll() throws SQLException {
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT 1");
        assertThatThrownBy(rows::previous)
                .isInstanceOf(SQLFeatureNotSupportedException.class)
                .hasMessageStartingWith("ResultSet.previous");
        assertThatThrownBy(() -> rows.updateInt(1, 2)).isInstanceOf(SQLFeatureNotSupportedException.class);
        assertThatThrownBy(() -> statement.executeLargeUpdate("DELETE FROM orders"))
                .isInstanceOf(SQLFeatureNotSupportedException.class);
        assertThatThrownBy(connection::setSavepoint).isInstanceOf(SQLFeatureNotSupportedException.class);
    }

    @Test
    void connectionsShareAFederationUntilTheLastIsClosed() throws SQLException {
        Federation shared = connection.unwrap(Federation.class);
        try (Connection second = shop.connect()) {
            assertThat(second.unwrap(Federation.class)).isSameAs(shared);
            ResultSet mine = connection.createStatement().executeQuery("SELECT id FROM orders");
            ResultSet theirs = second.createStatement().executeQuery("SELECT id FROM orders");
            connection.close();
            assertThat(mine.isClosed()).isTrue();
            assertThatThrownBy(connection::createStatement).hasFieldOrPropertyWithValue("SQLState", "08003");
            assertThat(Shop.rows(theirs)).hasSize(3);
        }
        try (Connection later = shop.connect()) {
            assertThat(later.unwrap(Federation.class)).isNotSameAs(shared);
        }
    }

    /** The compiler cannot check this, since they do not implement the interfaces. */
    @Test
    void eachPublicMethodIsOneOfItsInterface() throws NoSuchMethodException {
        Map<Class<?>, Class<?>> interfaces = Map.of(
                FederatedConnection.class,
                Connection.class,
                FederatedStatement.class,
                Statement.class,
                FederatedPreparedStatement.class,
                PreparedStatement.class,
                FederatedResultSet.class,
                ResultSet.class,
                FederationMetaData.class,
                DatabaseMetaData.class,
                FederatedResultSetMetaData.class,
                ResultSetMetaData.class,
                FederatedParameterMetaData.class,
                ParameterMetaData.class);
        for (Class<?> type : interfaces.keySet()) {
            for (Method method : type.getDeclaredMethods()) {
                if (Modifier.isPublic(method.getModifiers())) {
                    assertThat(interfaces
                                    .get(type)
                                    .getMethod(method.getName(), method.getParameterTypes())
                                    .getReturnType())
                            .isEqualTo(method.getReturnType());
                }
            }
        }
    }
}
