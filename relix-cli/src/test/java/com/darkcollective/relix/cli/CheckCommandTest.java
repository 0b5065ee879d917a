package com.darkcollective.relix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckCommandTest {
    private static final String SHOP = """
            CREATE TABLE customer (id INT PRIMARY KEY, name TEXT NOT NULL, joined DATE);
            CREATE TABLE "order" (id INT PRIMARY KEY, customer INT, total NUMERIC(12,2), units BIGINT, note TEXT);
            CREATE VIEW orders AS SELECT * FROM "order";
            """;

    private static Outcome check(String... queries) {
        return Outcome.of("check", "-e", SHOP + String.join(";", queries));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            2 | SELECT id FROM customer WHERE id NOT IN (SELECT customer FROM orders) | SELECT id FROM customer c WHERE NOT EXISTS (SELECT 1 FROM orders WHERE customer = c.id)
            1 | SELECT c.id FROM customer c LEFT JOIN orders ON customer = c.id AND total > 5 | SELECT c.id FROM customer c LEFT JOIN orders ON customer = c.id WHERE total > 5
            3 | SELECT name FROM customer c JOIN orders ON customer = c.id | SELECT name FROM customer WHERE id IN (SELECT customer FROM orders)
            1 | SELECT count(note) FROM orders | SELECT count(*) FROM orders
            1 | SELECT id FROM orders WHERE units > 98765432109 | SELECT id FROM orders WHERE units >= 98765432109
            3 | SELECT customer FROM orders GROUP BY 1 HAVING count(*) > 2 | SELECT customer FROM orders GROUP BY 1 HAVING count(*) > 3
            1 | SELECT customer FROM orders GROUP BY 1 HAVING sum(total) > 1000 | SELECT customer FROM orders GROUP BY 1 HAVING sum(total) > 1001
            25 | SELECT customer FROM orders GROUP BY 1 HAVING count(*) >= 25 | SELECT customer FROM orders GROUP BY 1 HAVING count(*) > 25
            1 | SELECT id FROM orders WHERE note LIKE 'rush%' | SELECT id FROM orders WHERE note LIKE '%rush%'
            1 | SELECT id FROM orders WHERE units * 3 > 3000 | SELECT id FROM orders WHERE units * 3 >= 3000
            1 | SELECT id FROM customer WHERE extract(year FROM joined) = 1999 | SELECT id FROM customer WHERE joined >= '1999-01-01' AND joined < DATE '1999-01-01' + 364
            2 | SELECT o.id FROM orders o, customer c WHERE customer = c.id AND name = 'Ada' AND note LIKE 'a_c%' AND units = 77 AND total < 9.99 | SELECT o.id FROM orders o, customer c WHERE customer = c.id AND name = 'Ada' AND note LIKE 'a_c%' AND units = 77 AND total <= 9.99
            2 | SELECT name FROM customer UNION SELECT note FROM orders | SELECT name FROM customer UNION ALL SELECT note FROM orders
            2 | SELECT id FROM orders ORDER BY id | SELECT id FROM orders ORDER BY id DESC
            1 | SELECT 6 / units FROM orders WHERE units <> 0 | SELECT 6 / units FROM orders WHERE units IS NOT NULL
            5 | SELECT customer FROM orders GROUP BY 1 HAVING count(DISTINCT note) > 5 | SELECT customer FROM orders GROUP BY 1 HAVING count(DISTINCT note) >= 5
            8 | SELECT lag(units, 7) OVER (ORDER BY id) FROM orders | SELECT lag(units, 8) OVER (ORDER BY id) FROM orders
            1 | SELECT rtrim(name) FROM customer | SELECT name FROM customer
            1 | SELECT round(total) FROM orders | SELECT ceil(total) FROM orders
            1 | SELECT id FROM orders WHERE note LIKE '%foo%' AND note LIKE '%bar%' | SELECT id FROM orders WHERE note LIKE '%foo%bar%'
            0 | SELECT sum(units) FROM orders | SELECT coalesce(sum(units), 0) FROM orders
            0 | SELECT count(*) FROM orders | SELECT count(*), 1 FROM orders
            """)
    void separatesNearEquivalentsWithTheFewestRows(long rows, String first, String second) {
        Outcome outcome = check(first, second);
        List<String> inserts = outcome.lines().stream()
                .filter(line -> line.startsWith("  INSERT"))
                .toList();
        assertThat(outcome.status()).as(outcome.out()).isEqualTo(3);
        assertThat(inserts).as(outcome.out()).hasSize((int) rows);

        // DuckDB agrees that they differ there.
        String database = SHOP + String.join("\n", inserts);
        assertThat(Outcome.of("run", "--json", "-e", database + first).out().replaceFirst(".*\"rows\"", ""))
                .isNotEqualTo(Outcome.of("run", "--json", "-e", database + second)
                        .out()
                        .replaceFirst(".*\"rows\"", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT DISTINCT id FROM customer | SELECT id AS other FROM customer
            SELECT count(name) FROM customer | SELECT count(*) FROM customer
            SELECT o.id FROM orders o JOIN customer c ON customer = c.id | SELECT id FROM orders WHERE customer IN (SELECT id FROM customer)
            SELECT id FROM orders WHERE units > 5 | SELECT id FROM orders WHERE units >= 6
            SELECT id, now() FROM orders ORDER BY id LIMIT 2 | SELECT id, now() FROM orders ORDER BY id, note LIMIT 2
            SELECT avg(units) FROM orders | SELECT sum(units)::float8 / nullif(count(units), 0) FROM orders
            """)
    void findsNoDifferenceWhereTypesKeysAndNotNullAllowNone(String first, String second) {
        Outcome outcome = check(first, second);
        assertThat(outcome.out())
                .startsWith("-- -e\nno difference in 1000 databases\n")
                .doesNotContain("right answer");
        assertThat(outcome.status()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT id FROM orders LIMIT 1 | SELECT id FROM orders ORDER BY id DESC LIMIT 1
            SELECT id FROM orders ORDER BY units LIMIT 1 | SELECT id FROM orders ORDER BY units LIMIT 1
            SELECT 1 UNION ALL SELECT 2 LIMIT 1 | SELECT 2 UNION ALL SELECT 1 LIMIT 1
            SELECT id, row_number() OVER () FROM orders | SELECT id, row_number() OVER (ORDER BY id) FROM orders
            SELECT string_agg(name, ',') FROM customer | SELECT string_agg(name, ',' ORDER BY name) FROM customer
            SELECT id FROM orders WHERE random() < 0.5 | SELECT id FROM orders WHERE random() >= 0.5
            """)
    void takesManyRightAnswersForNoDifference(String first, String second) {
        Outcome outcome = check(first, second);
        assertThat(outcome.out()).contains("no difference in", "more than one right answer");
        assertThat(outcome.status()).isZero();
    }

    @Test
    void showsBothResultsSideBySide() {
        assertThat(check("SELECT count(note) FROM orders", "SELECT count(*) FROM orders")
                        .out())
                .isEqualTo("""
                -- -e
                the rows differ, on this database:

                  INSERT INTO "order" VALUES (1, 1, 1.00, 1, NULL);

                  First query    Second query
                  | count |      | count |
                  |-------|      |-------|
                  |     0 |      |     1 |
                  1 row          1 row
                """);
    }

    @Test
    void printsOneObjectForEachInput() {
        assertThat(Outcome.of(
                                "check",
                                "--json",
                                "--databases",
                                "20",
                                "-e",
                                SHOP + "SELECT DISTINCT count(*) FROM orders",
                                "-e",
                                SHOP + "SELECT id FROM customer WHERE id > $1; SELECT id FROM customer WHERE id >= $1")
                        .lines())
                .satisfiesExactly(
                        line -> assertThat(line)
                                .isEqualTo(
                                        "{\"file\":\"-e\",\"differs\":false,\"databases\":20,\"databasesWithRows\":20,\"manyAnswers\":false,\"notes\":[]}"),
                        line -> assertThat(line)
                                .contains(
                                        "\"differs\":true",
                                        "\"counterexample\":\"INSERT INTO customer VALUES (",
                                        "-- $1 = "));
    }

    @Test
    void saysWhenTheSearchWasWorthLittle() {
        assertThat(check("SELECT id FROM orders WHERE id IS NULL").out()).contains("none of them gave any rows");
        assertThat(check("SELECT 1 / 0").out()).contains("only 0 could be compared: division by zero");
    }

    @Test
    void refusesThreeQueries() {
        Outcome outcome = check("SELECT 1", "SELECT 2", "SELECT 3");
        assertThat(outcome.err()).contains("check takes one query or two, but the input holds 3");
        assertThat(outcome.status()).isEqualTo(1);
    }
}
