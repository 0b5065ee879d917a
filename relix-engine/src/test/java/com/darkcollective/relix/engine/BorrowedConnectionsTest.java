package com.darkcollective.relix.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.testkit.source.Lender;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.duckdb.DuckDBConnection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No setting of DuckDB or SQLite changes an answer, and a connection goes back as it came. */
class BorrowedConnectionsTest {
    private static final String SETTINGS = "SELECT list((name, value) ORDER BY name)::text FROM duckdb_settings()";

    @TempDir
    Path folder;

    private Shop shop(Lender lender, SqlDialect dialect) {
        return new Shop(
                folder,
                "CREATE TABLE x (a INT)",
                "CREATE TABLE y (a INT)",
                Source.database("pool", dialect, lender.dataSource()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            GLOBAL default_null_order = 'nulls_first' | SELECT n FROM t ORDER BY n                       | [[1], [7], [null]]
            SESSION default_order = 'desc'            | SELECT n FROM t ORDER BY n                       | [[1], [7], [null]]
            GLOBAL default_collation = 'nocase'       | SELECT n FROM t WHERE s = 'a'                    | [[7]]
            SESSION integer_division = true           | SELECT * FROM half                               | [[3.5]]
            GLOBAL ieee_floating_point_ops = false    | SELECT * FROM endless                            | [[Infinity]]
            SESSION TimeZone = 'Asia/Tokyo'           | SELECT max(extract(hour FROM z))::int FROM t     | [[12]]
            GLOBAL TimeZone = 'Asia/Tokyo'            | SELECT max(extract(hour FROM z))::int FROM t     | [[12]]
            GLOBAL Calendar = 'buddhist'              | SELECT max(extract(year FROM z))::int FROM t     | [[2024]]
            """)
    void aSettingOfDuckDbChangesNothing(String setting, String query, String rows) throws SQLException {
        try (Lender lender = new Lender("jdbc:duckdb:");
                Shop shop = shop(lender, SqlDialect.DUCKDB)) {
            lender.execute("""
                    CREATE TABLE t AS SELECT *, TIMESTAMPTZ '2024-06-01 12:00:00+00' z FROM (VALUES (7, 'a'), (NULL, 'A'), (1, 'b')) v (n, s);
                    CREATE VIEW half AS SELECT max(n) / 2 h FROM t;
                    CREATE VIEW endless AS SELECT max(n) / 0e0 e FROM t""", "SET " + setting);
            String before = lender.value(SETTINGS);
            assertThat(shop.run(query).rows()).hasToString(rows);
            assertThat(lender.value(SETTINGS)).isEqualTo(before);
        }
    }

    @Test
    void sortedRowsStaySortedWhereDuckDbKeepsNoOrder() throws SQLException {
        try (Lender lender = new Lender("jdbc:duckdb:");
                Shop shop = shop(lender, SqlDialect.DUCKDB)) {
            lender.execute(
                    "SET threads = 4; SET preserve_insertion_order = false",
                    "CREATE TABLE t AS SELECT i * 7919 % 400000 n FROM range(400000) r (i)");
            List<List<Object>> rows = shop.run("SELECT n FROM t ORDER BY n").rows();
            assertThat(IntStream.range(0, 400_000)
                            .filter(i -> (Long) rows.get(i).get(0) != i)
                            .count())
                    .isZero();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "DUCKDB, jdbc:duckdb:, true",
        "DUCKDB, jdbc:duckdb:, false",
        "SQLITE, jdbc:sqlite:, true",
        "SQLITE, jdbc:sqlite:, false"
    })
    void anOpenTransactionIsJoinedAndStaysOpen(SqlDialect dialect, String url, boolean autoCommit) throws SQLException {
        try (Lender lender = new Lender(url);
                Shop shop = shop(lender, dialect)) {
            lender.execute("CREATE TABLE t (n INT)");
            lender.connection().setAutoCommit(autoCommit);
            if (autoCommit) {
                lender.execute("BEGIN");
            }
            lender.execute("INSERT INTO t VALUES (1)");

            assertThat(shop.run("SELECT n FROM t").texts()).containsExactly("[1]");

            assertThat(lender.connection().getAutoCommit()).isEqualTo(autoCommit);
            assertThat(lender.value("SELECT count(*) FROM t")).isEqualTo("1");
            lender.execute("ROLLBACK");
            assertThat(lender.value("SELECT count(*) FROM t")).isEqualTo("0");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFailedQueryStillRestoresDuckDbsSettings(boolean autoCommit) throws SQLException {
        try (Lender lender = new Lender("jdbc:duckdb:");
                Shop shop = shop(lender, SqlDialect.DUCKDB)) {
            lender.execute("SET TimeZone = 'Asia/Tokyo'; CREATE TABLE t AS SELECT 'x' s");
            lender.connection().setAutoCommit(autoCommit);
            assertThatThrownBy(() -> shop.run("SELECT s::int FROM t")).isInstanceOf(SourceException.class);
            if (!autoCommit) {
                assertThatThrownBy(() -> lender.value("FROM t")).hasMessageContaining("aborted");
                lender.connection().rollback();
            }
            assertThat(lender.value("SELECT current_setting('TimeZone')")).isEqualTo("Asia/Tokyo");
        }
    }

    @Test
    void theFetchesOfAQuerySeeOneStateOfDuckDb() throws SQLException {
        try (Lender lender = new Lender("jdbc:duckdb:");
                Connection writer =
                        lender.connection().unwrap(DuckDBConnection.class).duplicate();
                Statement write = writer.createStatement()) {
            lender.execute("CREATE TABLE t AS SELECT 1 n; CREATE TABLE u AS SELECT 1 n");
            Connection raced = (Connection) Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                        if (method.getName().equals("createStatement")) {
                            write.execute("UPDATE t SET n = n + 1; UPDATE u SET n = n + 1");
                        }
                        return method.getName().equals("close") ? null : method.invoke(lender.connection(), arguments);
                    });
            DataSource pool = (DataSource) Proxy.newProxyInstance(
                    getClass().getClassLoader(),
                    new Class<?>[] {DataSource.class},
                    (proxy, method, arguments) -> raced);
            try (Shop shop = new Shop(
                    folder,
                    "CREATE TABLE x (a INT); INSERT INTO x VALUES (0)",
                    "CREATE TABLE y (a INT)",
                    Source.database("pool", SqlDialect.DUCKDB, pool))) {
                Shop.Run run = shop.run("SELECT t.n - u.n FROM x LEFT JOIN t ON t.n > a LEFT JOIN u ON u.n > a");
                assertThat(run.traffic()).containsExactlyInAnyOrder("lite:1", "pool:1", "pool:1");
                assertThat(run.texts()).containsExactly("[0]");
            }
            assertThatThrownBy(() -> lender.execute("COMMIT")).hasMessageContaining("no transaction is active");
        }
    }

    @Test
    void sqliteIsReadForwards() throws SQLException {
        try (Lender lender = new Lender("jdbc:sqlite:");
                Shop shop = shop(lender, SqlDialect.SQLITE)) {
            lender.execute(
                    "CREATE TABLE t (n INT)", "INSERT INTO t VALUES (1), (2)", "PRAGMA reverse_unordered_selects = on");
            assertThat(shop.run("SELECT n FROM t").texts()).containsExactly("[1]", "[2]");
            assertThat(lender.value("PRAGMA reverse_unordered_selects")).isEqualTo("1");
            assertThatThrownBy(() -> lender.execute("COMMIT")).hasMessageContaining("no transaction is active");
        }
    }
}
