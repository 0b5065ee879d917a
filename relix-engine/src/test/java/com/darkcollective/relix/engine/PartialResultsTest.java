package com.darkcollective.relix.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sources group, drop duplicates and take their first rows before anything is fetched. One DuckDB with all the tables judges. */
class PartialResultsTest {
    private static final String ROWS = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d) ";

    /** No statistics are gathered of these. The customers of the three cheapest sales are missing. */
    private static final String LITE = """
            CREATE TABLE sale (id INTEGER PRIMARY KEY, client INTEGER, cents INTEGER, shop TEXT);
            INSERT INTO sale %s SELECT i, CASE WHEN i <= 3 THEN 999 ELSE i %% 50 + 1 END, i * 10, 's' || (i %% 3) FROM n;
            CREATE TABLE customer (id INTEGER PRIMARY KEY, name TEXT, region INTEGER);
            INSERT INTO customer %s SELECT i, 'c' || i, i %% 4 FROM n;
            """.formatted(ROWS.formatted(2000), ROWS.formatted(50));

    private static final String DUCK = """
            CREATE TABLE orders (id INTEGER PRIMARY KEY, customer INTEGER, cents INTEGER, shop TEXT);
            INSERT INTO orders SELECT i, CASE WHEN i > 1500 THEN i % 50 + 1 WHEN i > 1000 THEN 999 ELSE i % 40 + 1 END,
                CASE WHEN i > 1 THEN i * 7 END, 's' || (i % 5) FROM range(1, 3001) t(i);
            CREATE TABLE client (id INTEGER PRIMARY KEY, name TEXT, region INTEGER);
            INSERT INTO client SELECT i, 'k' || i, i % 4 FROM range(1, 51) t(i);
            """;

    private static Shop shop;
    private static Connection judge;

    @BeforeAll
    static void open(@TempDir Path folder) throws SQLException {
        shop = new Shop(folder, LITE, DUCK);
        judge = DriverManager.getConnection(Shop.create("jdbc:duckdb:" + folder.resolve("all.db"), LITE + DUCK));
    }

    @AfterAll
    static void close() throws SQLException {
        shop.close();
        judge.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            2   | SELECT count(*) FROM (SELECT id FROM sale UNION ALL SELECT id FROM orders) u
            2   | SELECT count(cents), sum(cents), min(cents), max(shop) FROM (SELECT cents, shop FROM sale UNION ALL SELECT cents, shop FROM orders) u
            2   | SELECT count(*), sum(id) FROM (SELECT id FROM sale UNION ALL SELECT id FROM orders) u WHERE id < 0
            2   | SELECT floor(avg(cents))::int FROM (SELECT cents FROM sale UNION ALL SELECT cents FROM orders) u
            8   | SELECT shop, count(*) FROM (SELECT shop FROM sale UNION ALL SELECT shop FROM orders) u GROUP BY 1 ORDER BY 1
            8   | SELECT shop, count(*) FROM (SELECT shop FROM sale UNION ALL SELECT shop FROM orders) u GROUP BY ROLLUP (shop) ORDER BY 1
            101 | SELECT region, sum(cents), count(*) FROM sale JOIN client c ON c.id = client GROUP BY 1 ORDER BY 1
            101 | SELECT sum(region), count(cents) FROM orders JOIN customer c ON c.id = customer
            101 | SELECT name, count(o.id) FROM customer c LEFT JOIN orders o ON c.id = customer GROUP BY 1 ORDER BY 1
            8   | SELECT count(*), sum(s.cents), sum(o.cents), count(o.cents), floor(avg(s.id))::int FROM sale s JOIN orders o USING (shop)
            152 | SELECT region, sum(cents) FROM (SELECT client, cents FROM sale UNION ALL SELECT customer, cents FROM orders) u JOIN client c ON c.id = u.client GROUP BY 1 ORDER BY 1
            """)
    void sourcesSendGroups(long most, String query) throws SQLException {
        check(most, query);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            8   | SELECT shop FROM sale UNION SELECT shop FROM orders ORDER BY 1
            8   | SELECT DISTINCT shop FROM (SELECT shop FROM sale UNION ALL SELECT shop FROM orders) u ORDER BY 1
            8   | SELECT count(DISTINCT shop) FROM (SELECT shop FROM sale UNION ALL SELECT shop FROM orders) u
            203 | SELECT DISTINCT shop, region FROM sale JOIN client c ON c.id = client ORDER BY 1, 2
            """)
    void sourcesDropDuplicates(long most, String query) throws SQLException {
        check(most, query);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            14 | SELECT o.id, name FROM orders o JOIN customer c ON c.id = customer ORDER BY cents DESC NULLS LAST LIMIT 7
            14 | SELECT s.id, name FROM sale s JOIN client c ON c.id = client ORDER BY cents DESC LIMIT 7
            14 | SELECT s.id, name FROM sale s LEFT JOIN client c ON c.id = client ORDER BY cents LIMIT 7
            20 | SELECT s.id, name FROM sale s JOIN client c ON c.id = client ORDER BY cents DESC LIMIT 7 OFFSET 3
            14 | SELECT s.id, name FROM sale s JOIN client c ON c.id = client ORDER BY cents DESC, name LIMIT 7
            41 | SELECT s.id, name FROM sale s JOIN client c ON c.id = client ORDER BY client, name, s.id LIMIT 3
            14 | SELECT cents FROM (SELECT cents FROM sale UNION ALL SELECT cents FROM orders) u ORDER BY 1 DESC NULLS LAST LIMIT 7
            14 | SELECT count(*) FROM (SELECT name FROM orders o JOIN customer c ON c.id = customer WHERE o.id > 1500 LIMIT 7) t
            """)
    void sourcesSendTheirFirstRows(long most, String query) throws SQLException {
        check(most, query);
    }

    /** Clients 1 and 50 have forty sales, and client 2 has 39. The three of client 999 find no partner. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            41  | 40 | client FETCH FIRST 3 ROWS
            82  | 40 | client OFFSET 39 FETCH FIRST 2 ROWS
            50  | 40 | client DESC FETCH FIRST 3 ROWS
            41  | 40 | client, name FETCH FIRST 3 ROWS
            6   | 3  | s.id DESC FETCH FIRST 3 ROWS
            """)
    void sourcesSendTheirFirstRowsWithTies(long most, int rows, String order) {
        Shop.Run run = shop.run(
                "SELECT s.id, name FROM sale s JOIN client c ON c.id = client ORDER BY " + order + " WITH TIES");
        assertThat(run.texts()).hasSize(rows).doesNotHaveDuplicates();
        assertThat(run.fetches().stream().mapToLong(Fetch::rows).sum()).isLessThanOrEqualTo(most);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GROUP BY | SELECT c.id, n FROM client c JOIN (SELECT client k, count(*) n FROM sale GROUP BY 1) s ON k = c.id WHERE name = 'k7'
            GROUP BY | SELECT c.id, sum(cents) FROM client c JOIN sale ON client = c.id WHERE region = 1 GROUP BY 1 ORDER BY 1
            [)] AS   | SELECT c.id, n FROM client c JOIN (SELECT client, rank() OVER (PARTITION BY client ORDER BY id) n FROM sale) s ON client = c.id WHERE name = 'k7' AND n < 3 ORDER BY n
            """)
    void keysAreTestedBeforeRowsAreGrouped(String later, String query) throws SQLException {
        check(30, query);
        assertThat(shop.run(query).sql(1)).containsPattern("WHERE (\\w+\\.)?client (IN \\([^)]*\\)|= 7) ?" + later);
    }

    /** The rows of the rounds that fell short are counted too. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            120  | SELECT s.id, name FROM sale s JOIN client c ON c.id = client ORDER BY cents LIMIT 7
            2700 | SELECT o.id, name FROM orders o JOIN customer c ON c.id = customer WHERE o.id > 1000 ORDER BY cents LIMIT 7
            600  | SELECT s.id, name FROM sale s JOIN client c ON c.id = client WHERE region = 1 ORDER BY cents DESC LIMIT 7
            2100 | SELECT s.id FROM sale s WHERE NOT EXISTS (SELECT 1 FROM client c WHERE c.id = client) ORDER BY cents DESC LIMIT 7
            2200 | SELECT s.id, name FROM sale s JOIN client c ON c.id = client AND s.id < region ORDER BY cents LIMIT 7
            """)
    void moreRowsAreAskedForIfTheJoinLosesSome(long most, String query) throws SQLException {
        check(most, query);
    }

    /** DuckDB would drop the join, whose rows the limit or the window counts. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT DISTINCT id FROM (SELECT c.id FROM %s c LEFT JOIN client k ON k.region = c.region ORDER BY c.id OFFSET 5 LIMIT 1) t
            SELECT DISTINCT id FROM (SELECT c.id, row_number() OVER (ORDER BY c.id) n FROM %s c LEFT JOIN client k ON k.region = c.region) t WHERE n = 6
            SELECT DISTINCT c.id FROM %s c LEFT JOIN client k ON k.region = c.region WHERE c.id = 1 GROUP BY c.id HAVING count(*) > 1
            WITH t AS (SELECT c.id FROM %s c LEFT JOIN client k ON k.region = c.region ORDER BY c.id OFFSET 5 LIMIT 1) SELECT DISTINCT id FROM t
            """)
    void anUnreadOuterJoinStillRepeatsRowsBeneathDistinct(String query) {
        assertThat(shop.run(query.formatted("client")).texts()).containsExactly("[1]");
        assertThat(shop.run(query.formatted("customer")).texts()).containsExactly("[1]");
    }

    private static void check(long most, String query) throws SQLException {
        List<String> expected = new ArrayList<>();
        try (Statement statement = judge.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                List<Object> row = new ArrayList<>();
                for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                    row.add(rows.getObject(i));
                }
                expected.add(row.toString());
            }
        }
        Shop.Run run = shop.run(query);
        assertThat(run.texts()).isEqualTo(expected);
        assertThat(run.fetches().stream().mapToLong(Fetch::rows).sum())
                .as(
                        "%s",
                        run.fetches().stream()
                                .map(fetch -> fetch + " " + fetch.sql())
                                .toList())
                .isLessThanOrEqualTo(most);
    }
}
