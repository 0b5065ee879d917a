package com.darkcollective.relix.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How sources are described and read, and how they fail. */
class SourcesTest {
    @TempDir
    Path folder;

    private static Table table(Shop shop, String name) {
        return (Table) shop.federation.symbols().resolve(RelationName.of(name), SourceLocation.NONE);
    }

    @Test
    void describesTablesFromTheSource() {
        try (Shop shop = new Shop(
                folder,
                "CREATE TABLE a (id INTEGER PRIMARY KEY, n DECIMAL(5,2) NOT NULL, d DATE, x, y TEXT); CREATE UNIQUE INDEX i ON a (y) WHERE id > 1; CREATE UNIQUE INDEX j ON a (y, id + 1); INSERT INTO a VALUES (1, 1, NULL, 2.5, '')",
                "CREATE TABLE b (k UUID, m INT, u HUGEINT UNIQUE, PRIMARY KEY (k, m))")) {
            assertThat(table(shop, "a").columns())
                    .extracting(column -> column.type() + " " + column.nullable())
                    .containsExactly("BIGINT false", "DECIMAL(5,2) false", "DATE true", "DOUBLE true", "STRING true");
            assertThat(table(shop, "a").uniqueKeys()).containsExactly(List.of(0));
            assertThat(table(shop, "b").uniqueKeys()).containsExactlyInAnyOrder(List.of(0, 1), List.of(2));
        }
    }

    @Test
    void aViewOverAnOuterJoinMayHoldNulls() {
        String tables = """
                CREATE TABLE a (id INT); INSERT INTO a VALUES (1), (2);
                CREATE TABLE b (id INT, x INT NOT NULL); INSERT INTO b VALUES (1, 5);
                CREATE VIEW padded AS SELECT a.id, b.x FROM a LEFT JOIN b ON a.id = b.id""";
        try (Shop shop = new Shop(folder, tables, tables)) {
            assertThat(shop.run("SELECT id FROM duck.padded WHERE x IS NULL").texts())
                    .containsExactly("[2]");
            assertThat(shop.run("SELECT id FROM lite.padded WHERE x IS NULL").texts())
                    .containsExactly("[2]");
        }
    }

    @Test
    void saysWhyDuckDbCannotReadAView() {
        try (Shop shop = new Shop(
                folder,
                "CREATE TABLE one (n INT)",
                "CREATE TABLE gone (a INT); CREATE VIEW stale AS FROM gone; DROP TABLE gone")) {
            assertThatThrownBy(() -> shop.run("SELECT * FROM stale"))
                    .hasMessageContainingAll("source duck", "gone does not exist");
        }
    }

    @Test
    void namesATableByItsSourceWhenTwoHaveIt() {
        try (Shop shop = new Shop(
                folder,
                "CREATE TABLE item (a INT); INSERT INTO item VALUES (1)",
                "CREATE TABLE item AS SELECT 2 AS a; CREATE SCHEMA old; CREATE TABLE old.item AS SELECT 3 AS a")) {
            assertThat(shop.run("SELECT * FROM lite.item x, duck.item y, old.item z")
                            .texts())
                    .containsExactly("[1, 2, 3]");
            assertThatThrownBy(() -> shop.run("SELECT * FROM item"))
                    .hasMessageContaining("ambiguous: it fits lite.item and duck.item");
            assertThatThrownBy(() -> shop.run("SELECT * FROM itme")).hasMessageContaining("did you mean item?");
            assertThatThrownBy(() -> shop.run("CREATE TABLE item (a INT); SELECT * FROM item"))
                    .hasMessageContaining("hides the table of source lite");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", one"})
    void valuesArriveExactly(String joined) {
        try (Shop shop = new Shop(folder, "CREATE TABLE one (n INT); INSERT INTO one VALUES (1)", """
                CREATE TABLE t AS SELECT 12345678901234567890.123456789012345678::DECIMAL(38,18) a, TIMESTAMP '2024-03-10 02:30:00.000001' b,
                  TIMESTAMPTZ '2024-11-03 06:30:00.123456+00' c, DATE '1500-03-01' d, DATE '-infinity' e, TIMESTAMP 'infinity' f,
                  INTERVAL '-1 year 2 days 1.5 seconds' g, 1.1::REAL h, [1, 2] i, NULL::INT j, TIME '23:59:59.999999' k, '' l""")) {
            assertThat(shop.run("SELECT t.* FROM t" + joined).rows())
                    .containsExactly(Arrays.asList(
                            new BigDecimal("12345678901234567890.123456789012345678"),
                            LocalDateTime.parse("2024-03-10T02:30:00.000001"),
                            Instant.parse("2024-11-03T06:30:00.123456Z"),
                            LocalDate.parse("1500-03-01"),
                            LocalDate.MIN,
                            LocalDateTime.MAX,
                            new Interval(-12, 2, 1_500_000),
                            (double) 1.1f,
                            "[1, 2]",
                            null,
                            LocalTime.parse("23:59:59.999999"),
                            ""));
        }
    }

    @Test
    void comparesSqlitesIrregularValuesByMeaningOrRefusesThem() {
        try (Shop shop = new Shop(
                folder,
                "CREATE TABLE t (at DATETIME, n INT, price DECIMAL(5,2)); INSERT INTO t VALUES ('2024-01-01T09:00:00', 'many', 1.005)",
                "CREATE TABLE u (a INT)")) {
            assertThat(shop.run("SELECT price FROM t WHERE at < '2024-01-01 10:00'")
                            .texts())
                    .containsExactly("[1.005]");
            assertThatThrownBy(() -> shop.run("SELECT count(*) FROM t WHERE n > 5"))
                    .hasMessage("source lite: in column t.n, 'many' is not a valid BIGINT");
        }
    }

    @Test
    void computesWithDuckDbsOwnTypesAsThePlanMeans() {
        try (Shop shop = new Shop(
                folder,
                "CREATE TABLE t (a INT)",
                "CREATE TABLE u AS SELECT 1::UINTEGER a, 100::TINYINT b, 5::UBIGINT c, 'x'::ENUM('y', 'x') e")) {
            assertThat(shop.run("SELECT -a, b + b, -c FROM u WHERE e = 'x' AND e > 'y'")
                            .texts())
                    .containsExactly("[-1, 200, -5]");
        }
    }

    @Test
    void anUnboundedDecimalKeepsItsText() {
        try (Shop shop = new Shop(
                folder, "CREATE TABLE t (x NUMERIC); INSERT INTO t VALUES (1.5), (2.125)", "CREATE TABLE u (a INT)")) {
            assertThat(shop.run("SELECT x FROM t WHERE x::text = '1.5'").texts())
                    .containsExactly("[1.5]");
        }
    }

    @Test
    void planningDisturbsNoQueryAndHoldsNoLock() {
        try (Shop shop = new Shop(
                folder,
                "CREATE TABLE t (a INT); INSERT INTO t VALUES (1), (2); CREATE TABLE later (a)",
                "CREATE TABLE u (a INT)")) {
            shop.federation.cancel();
            Result result = shop.plan("SELECT a FROM t").run();
            assertThat(result.next()).isTrue();
            ExecutionPlan later = shop.plan("SELECT a FROM later");
            assertThat(List.of(result.next(), result.next())).containsExactly(true, false);

            shop.plan("SELECT a FROM u");
            Shop.create("jdbc:sqlite:" + folder.resolve("lite.db"), "INSERT INTO later VALUES ('new')");
            assertThatThrownBy(() -> later.run().next()).hasMessageContaining("has changed since the query was read");
            assertThat(shop.run("SELECT a FROM later").texts()).containsExactly("[new]");
        }
    }

    @Test
    void readsFilesAndFolders() throws IOException {
        Path files = Files.createDirectory(folder.resolve("it's [a=1]"));
        Files.writeString(files.resolve("Wanted.csv"), "id;note\n2;b\n");
        Shop.create(
                "jdbc:duckdb:",
                "COPY (SELECT 2 AS id, 1.5 AS weight) TO '"
                        + files.resolve("part.parquet").toString().replace("'", "''") + "'");
        try (Shop shop = new Shop(
                folder,
                "CREATE TABLE t (id INT); INSERT INTO t VALUES (1), (2)",
                "CREATE TABLE u (a INT)",
                Source.files("all", files),
                Source.files("single", files.resolve("part.parquet")))) {
            Shop.Run run =
                    shop.run("SELECT * FROM wanted JOIN t USING (id) JOIN part USING (id) JOIN single USING (id)");
            assertThat(run.texts()).containsExactly("[2, b, 1.5, 1.5]");
            assertThat(run.traffic()).containsExactly("all:1", "lite:1");
        }
    }

    @Test
    void readsAFolderOfPartsAsOneTable() throws IOException {
        Path sales = Files.createDirectory(folder.resolve("lake")).resolve("sales.parquet");
        Shop.create(
                "jdbc:duckdb:",
                "COPY (SELECT i AS n, 2023 + i % 2 AS year FROM range(5) t(i)) TO '" + sales
                        + "' (FORMAT parquet, PARTITION_BY year)");
        Files.writeString(Files.createDirectory(sales.resolve("_temporary")).resolve("half.parquet"), "");
        try (Shop shop = new Shop(
                folder,
                "CREATE TABLE t (a INT)",
                "CREATE TABLE u (a INT)",
                Source.files("lake", sales.getParent()),
                Source.files("one", sales))) {
            assertThat(shop.run("SELECT year, sum(n) FROM sales JOIN one USING (n, year) GROUP BY 1 ORDER BY 1")
                            .texts())
                    .containsExactly("[2023, 6]", "[2024, 4]");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdbc:sqlite:", "jdbc:duckdb:", "jdbc:sqlite:file:"})
    void aMissingFileIsAnErrorOnlyOnceItIsNeeded(String kind) {
        Path missing = folder.resolve("missing.db");
        try (Shop shop = new Shop(
                folder, "CREATE TABLE t (a INT)", "CREATE TABLE u (a INT)", Source.jdbc("gone", kind + missing))) {
            assertThat(shop.run("SELECT count(*) FROM lite.t").texts()).containsExactly("[0]");
            assertThatThrownBy(() -> shop.run("SELECT * FROM gone.t"))
                    .isInstanceOf(SourceException.class)
                    .hasMessageStartingWith("source gone: ");
            assertThat(missing).doesNotExist();
        }
    }

    @Test
    void aLateFailureIsNotTakenForTheEnd() {
        try (Shop shop = new Shop(
                folder,
                "CREATE TABLE t (a INT)",
                "CREATE VIEW v AS SELECT CASE WHEN i = 400000 THEN error('late') ELSE i END AS i FROM range(500000) t(i)")) {
            assertThatThrownBy(() -> shop.run("SELECT i FROM v")).hasMessageContainingAll("source duck", "late");
            assertThat(shop.run("SELECT count(*) FROM t").texts()).containsExactly("[0]");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdbc:sqlite:", "jdbc:duckdb:"})
    void aStatementTimesOut(String kind) {
        String url = Shop.create(kind + folder.resolve("slow.db"), "CREATE TABLE s (a INT); INSERT INTO s VALUES (1)");
        try (Shop shop = new Shop(
                folder,
                "CREATE TABLE t (a INT)",
                "CREATE TABLE u (a INT)",
                Source.jdbc("slow", url).withTimeout(Duration.ofMillis(700)))) {
            assertThatThrownBy(
                            () -> shop.run(
                                    "WITH RECURSIVE r AS (SELECT a FROM s UNION ALL SELECT 1 - a FROM r) SELECT count(*) FROM r"))
                    .hasMessage("source slow: timed out after 0.7 s");
        }
    }

    @Test
    void aCancelledResultDoesNotEndQuietly() {
        try (Shop shop =
                new Shop(folder, "CREATE TABLE t (a INT); INSERT INTO t VALUES (1), (2)", "CREATE TABLE u (a INT)")) {
            ExecutionPlan plan = shop.plan("SELECT a FROM t");
            Result result = plan.run();
            assertThat(result.next()).isTrue();
            shop.federation.cancel();
            assertThatThrownBy(result::next).hasMessage("source lite: cancelled");
            assertThatThrownBy(result::next).isInstanceOf(SourceException.class);
            assertThat(plan.run().next()).isTrue();
        }
    }
}
