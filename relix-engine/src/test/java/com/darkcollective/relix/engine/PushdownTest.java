package com.darkcollective.relix.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each source is sent, and what stays out of it. */
class PushdownTest {
    private static Shop shop;

    @BeforeAll
    static void open(@TempDir Path folder) {
        shop = new Shop(folder, """
                CREATE TABLE customer (id INTEGER PRIMARY KEY, name TEXT COLLATE NOCASE, city TEXT, debt DECIMAL(9,2));
                INSERT INTO customer VALUES (1, 'ada', 'Oslo', 0.1), (2, 'ADA', 'oslo', 0.2), (3, 'Bo', 'Rome', NULL), (5000, 'Cy', 'it''s', 0.3);
                """, """
                CREATE TABLE orders (id INTEGER PRIMARY KEY, customer INTEGER, city TEXT, tag TEXT COLLATE NOCASE);
                INSERT INTO orders SELECT i, i % 100, CASE WHEN i = 7 THEN 'it''s' ELSE 'x' END, CASE WHEN i = 1 THEN 'a' ELSE 'A' END FROM range(1000) t(i);
                CREATE TABLE profile (customer INTEGER PRIMARY KEY, level INTEGER);
                INSERT INTO profile SELECT i, i % 2 FROM range(100) t(i);
                CREATE TABLE big AS SELECT i AS id FROM range(20000) t(i);
                """);
    }

    @AfterAll
    static void close() {
        shop.close();
    }

    @Test
    void sendsAQueryOverOneSourceWhole() {
        String query =
                "SELECT level, count(*) FROM orders JOIN profile USING (customer) WHERE id < 11 GROUP BY 1 ORDER BY 2 DESC LIMIT 1";
        assertThat(shop.plan(query).localSql()).isEmpty();
        Shop.Run run = shop.run(query);
        assertThat(run.texts()).containsExactly("[0, 6]");
        assertThat(run.traffic()).containsExactly("duck:1");
    }

    @Test
    void fetchesTheSmallSideFirstAndSendsItsKeys() {
        Shop.Run run =
                shop.run("SELECT count(*) FROM orders o JOIN customer c ON c.id = o.customer WHERE c.city = 'Rome'");
        assertThat(run.texts()).containsExactly("[10]");
        assertThat(run.traffic()).containsExactly("lite:1", "duck:1");
        assertThat(run.sql(0)).startsWith("SELECT id FROM");
        assertThat(run.sql(1)).contains("IN (3)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            customer c LEFT JOIN orders o ON o.customer = c.id                                  | 31   | 30
            orders o LEFT JOIN customer c ON o.city = c.city                                    | 1000 | 1000
            orders o FULL JOIN customer c ON o.customer = c.id                                  | 1001 | 1000
            customer c WHERE NOT EXISTS (SELECT 1 FROM orders WHERE customer = c.id)            | 1    | 3
            orders o WHERE NOT EXISTS (SELECT 1 FROM customer WHERE id = o.customer)            | 970  | 1000
            orders o WHERE customer IN (SELECT id FROM customer)                                | 30   | 30
            customer c JOIN (SELECT customer FROM orders ORDER BY id LIMIT 3) o ON customer = c.id | 2 | 3
            customer c JOIN (SELECT customer, count(*) FROM orders GROUP BY 1) o ON customer = c.id | 3 | 3
            customer c JOIN orders o ON o.id = c.id + 1                                         | 3    | 3
            customer c JOIN orders o ON o.id = c.id + o.customer                                | 0    | 1000
            orders WHERE id = (SELECT min(id) FROM customer)                                    | 1    | 1
            orders WHERE id NOT IN (SELECT id FROM customer)                                    | 997  | 1000
            orders JOIN (SELECT id FROM customer UNION ALL SELECT 9) c USING (id)               | 4    | 4
            customer c JOIN orders o ON o.city = c.city                                         | 1    | 1
            """)
    void sendsKeysOnlyToASideWhoseUnmatchedRowsAreDropped(String from, int count, long fetched) {
        Shop.Run run = shop.run("SELECT 1 FROM " + from);
        assertThat(run.rows()).hasSize(count);
        assertThat(run.traffic()).contains("duck:" + fetched);
    }

    @Test
    void groupsTheRowsOfASourceBeforeTheyAreJoinedToAnother() {
        Shop.Run run = shop.run("SELECT count(*) FROM orders o LEFT JOIN customer c ON o.city = c.city");
        assertThat(run.texts()).containsExactly("[1000]");
        assertThat(run.traffic()).contains("duck:2");
    }

    @Test
    void sendsNoKeysBeneathALimitThatDuckDbApplies() {
        assertThat(shop.run(
                                "SELECT c.id FROM profile p JOIN (SELECT id FROM customer ORDER BY name LIMIT 1) c ON c.id = p.customer WHERE p.customer = 3")
                        .rows())
                .isEmpty();
    }

    @Test
    void sendsNothingWhenNoKeyCouldMatch() {
        assertThat(shop.run("SELECT o.id FROM orders o JOIN customer c ON c.id = o.customer WHERE c.city = 'Bern'")
                        .traffic())
                .containsExactly("lite:0");
    }

    @Test
    void sendsNoKeysFromBehindABarrier() {
        Shop.Run run = shop.run("""
                CREATE VIEW seen WITH (security_barrier) AS SELECT id FROM customer WHERE name = 'Bo';
                SELECT count(*) FROM seen JOIN profile ON customer = id""");
        assertThat(run.texts()).containsExactly("[1]");
        assertThat(run.sql(1)).doesNotContain("5000");
    }

    @Test
    void joinsTablesOfOneSourceThatTheQueryKeptApart() {
        Shop.Run run = shop.run(
                "SELECT * FROM orders o JOIN customer c ON c.city = o.city JOIN profile p ON p.customer = o.customer");
        assertThat(run.texts()).containsExactly("[7, 7, it's, A, 5000, Cy, it's, 0.30, 7, 1]");
        assertThat(run.traffic()).containsExactly("lite:4", "duck:1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT id FROM customer WHERE name = 'ada'                  | [[1]]
            SELECT count(DISTINCT name) FROM customer                   | [[4]]
            SELECT name FROM customer ORDER BY name LIMIT 2             | [[ADA], [Bo]]
            SELECT id FROM customer WHERE city LIKE 'o%'                | [[2]]
            SELECT sum(debt) FROM customer WHERE id < 3                 | [[0.30]]
            SELECT upper(concat(city, 'é')) FROM customer WHERE id = 3        | [[ROMEÉ]]
            SELECT id FROM orders WHERE tag = 'a'                       | [[1]]
            SELECT id * 1.1 FROM customer WHERE id = 3                  | [[3.3]]
            """)
    void keepsOutWhatASourceWouldAnswerDifferently(String query, String rows) {
        assertThat(shop.run(query).rows()).hasToString(rows);
    }

    @Test
    void sendsTheConjunctsThatItCan() {
        assertThat(shop.run("SELECT id FROM customer WHERE name = 'Bo' AND id > 2")
                        .traffic())
                .containsExactly("lite:2");
    }

    @Test
    void keepsTheOrderOfAPieceThatDuckDbFinishes() {
        Shop.Run run = shop.run("SELECT debt * 2 FROM (SELECT debt FROM customer ORDER BY id DESC LIMIT 3) t");
        assertThat(run.texts()).containsExactly("[0.60]", "[null]", "[0.40]");
        assertThat(run.traffic()).containsExactly("lite:3");
    }

    @Test
    void computesWhatCannotBeSentAfterTheLimit() {
        Shop.Run run = shop.run("SELECT upper(city) FROM customer ORDER BY id LIMIT 2");
        assertThat(run.texts()).containsExactly("[OSLO]", "[OSLO]");
        assertThat(run.traffic()).containsExactly("lite:2");
    }

    @Test
    void fetchesNoProduct() {
        assertThat(shop.run("SELECT count(*) FROM profile a, profile b, customer")
                        .traffic())
                .containsExactlyInAnyOrder("lite:4", "duck:100");
    }

    @Test
    void sendsMoreKeysThanOneListHolds() {
        String rows =
                IntStream.rangeClosed(0, 10_000).mapToObj(i -> "(" + i + ")").collect(Collectors.joining(","));
        String script = "CREATE TABLE wanted (id INT); INSERT INTO wanted VALUES " + rows
                + "; SELECT count(*) FROM big JOIN (SELECT id FROM wanted %s) w USING (id)";
        assertThat(shop.run(script.formatted("")).traffic()).containsExactly("duck:10001");
        assertThat(shop.run(script.formatted("WHERE id % 20000 <> 0")).traffic())
                .containsExactly("duck:10000");
    }

    @Test
    void givesParametersTheirValues() {
        assertThat(shop.run("SELECT id FROM customer WHERE city = $1 LIMIT $2", "it's", 1)
                        .texts())
                .containsExactly("[5000]");
        assertThatThrownBy(() -> shop.plan("SELECT id FROM customer WHERE id = $1"))
                .hasMessageContaining("$1 has no value");
    }

    @Test
    void givesEverySourceTheSameNow() {
        assertThat(shop.run(
                                "SELECT count(DISTINCT t) FROM (SELECT now() t FROM profile UNION ALL SELECT now() FROM customer) u")
                        .texts())
                .containsExactly("[1]");
    }

    @Test
    void aSourcesRowCountIsItsTablesStatistics() {
        SymbolTable symbols = shop.federation.symbols();
        assertThat(Stream.of("customer", "orders")
                        .map(name -> (Table) symbols.resolve(RelationName.of(name), SourceLocation.NONE))
                        .map(table -> table.statistics().rows().orElseThrow()))
                .containsExactly(4L, 1000L);
    }

    @Test
    void sendsKeysThroughAComposition() {
        RelNode query = Notation.parseRelation(
                "π id → wanted (customer) ⨝ wanted = id (π id, customer (orders) ∘ π customer (σ id < 3 (π id, id → customer (customer))))");
        try (Result result = shop.federation
                .plan(Binder.bind(query, shop.federation.symbols()).plan())
                .run()) {
            List<List<Object>> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(result.row());
            }
            assertThat(rows).containsExactlyInAnyOrder(List.of(1L, 1L), List.of(2L, 2L));
            assertThat(result.fetches()).allMatch(fetch -> fetch.rows() <= 4);
        }
    }
}
