package com.darkcollective.relix.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What DuckDB and SQLite store arrives with its meaning, or is refused. Nothing is cut to fit. */
class StoredValuesTest {
    private static final String ONE = "CREATE TABLE one (k INT); INSERT INTO one VALUES (1)";

    @TempDir
    Path folder;

    @Test
    void aTimeWithAnOffsetIsTakenToUtc() {
        try (Shop shop = new Shop(folder, """
                CREATE TABLE t (id INT, at DATETIME, clock TIME);
                INSERT INTO t VALUES (1, '2024-01-01 13:00:00+03:00', '13:00+03:00'), (2, '2024-01-01 09:00:00-05:00', '09:00-05:00')""", ONE)) {
            assertThat(shop.run("SELECT * FROM t WHERE at > '2024-01-01 12:00' AND clock > '12:00'")
                            .texts())
                    .containsExactly("[2, 2024-01-01T14:00, 14:00]");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "DATETIME, 2024-01-01 10:00:00.123456789, finer than a microsecond",
        "TIME, 10:00:00.0000001, finer than a microsecond",
        "DATE, 2024-01-01 10:00, has a time of day"
    })
    void whatSqliteHoldsBeyondItsTypeIsRefusedWhereItIsRead(String type, String value, String problem) {
        try (Shop shop = new Shop(
                folder, "CREATE TABLE t (id INT, v %s); INSERT INTO t VALUES (1, '%s')".formatted(type, value), ONE)) {
            assertThatThrownBy(() -> shop.run("SELECT v FROM t")).hasMessageContainingAll("t.v", value, problem);
            assertThat(shop.run("SELECT id FROM t").texts()).containsExactly("[1]");
        }
    }

    @Test
    void sqlitesConstraintsCountOnlyWhereTheyHold() {
        try (Shop shop = new Shop(folder, """
                CREATE TABLE named (k TEXT PRIMARY KEY); INSERT INTO named VALUES (NULL), (NULL);
                CREATE TABLE falling (k INTEGER PRIMARY KEY DESC); INSERT INTO falling VALUES (NULL), (NULL);
                CREATE TABLE mixed (k NOT NULL UNIQUE); INSERT INTO mixed VALUES (1), ('1');
                CREATE TABLE blind (k TEXT NOT NULL COLLATE NOCASE); CREATE UNIQUE INDEX i ON blind (k COLLATE BINARY)""", ONE)) {
            assertThat(shop.run("SELECT DISTINCT k FROM named WHERE k IS NULL").texts())
                    .containsExactly("[null]");
            assertThat(shop.run("SELECT DISTINCT k FROM falling WHERE k IS NULL")
                            .texts())
                    .containsExactly("[null]");
            for (String name : List.of("mixed", "blind")) {
                Table table = (Table) shop.federation.symbols().resolve(RelationName.of(name), SourceLocation.NONE);
                assertThat(table.uniqueKeys()).as(name).isEmpty();
            }
        }
    }

    @Test
    void nanosecondsArriveAndTellRowsApart() {
        try (Shop shop = new Shop(folder, ONE, """
                CREATE TABLE t (fine TIMESTAMP_NS, coarse TIMESTAMP_NS);
                INSERT INTO t VALUES ('2024-01-01 00:00:00.000000002', '2024-01-01'), ('2024-01-01 00:00:00.000000001', 'infinity')""")) {
            for (String from : List.of("t", "t, one")) {
                assertThat(shop.run("SELECT DISTINCT fine FROM " + from + " ORDER BY 1")
                                .texts())
                        .containsExactly("[2024-01-01 00:00:00.000000001]", "[2024-01-01 00:00:00.000000002]");
                assertThat(shop.run("SELECT coarse, fine::timestamp FROM " + from
                                        + " WHERE fine > '2024-01-01 00:00:00.000000001'")
                                .texts())
                        .containsExactly("[2024-01-01T00:00, 2024-01-01T00:00]");
                assertThat(shop.run("SELECT max(coarse) FROM " + from).rows())
                        .containsExactly(List.of(LocalDateTime.MAX));
            }
        }
    }

    @Test
    void aHugeIntegerIsWhole() {
        String most = "170141183460469231731687303715884105727";
        try (Shop shop = new Shop(folder, ONE, "CREATE TABLE t AS SELECT " + most + "::HUGEINT h")) {
            assertThat(shop.run("SELECT h FROM t").texts()).containsExactly("[" + most + "]");
            assertThat(shop.run("SELECT h FROM t, one").texts()).containsExactly("[" + most + "]");
        }
    }

    @ParameterizedTest
    @CsvSource({"shop, shop", "other, shop", "other, temp"})
    void aSchemaMayHaveTheNameOfACatalogOrOfItsSource(String source, String schema) {
        String url = Shop.create(
                "jdbc:duckdb:" + folder.resolve("shop.duckdb"),
                "CREATE SCHEMA shop.%s; CREATE TABLE shop.%1$s.orders AS SELECT 1 AS k".formatted(schema));
        try (Shop shop = new Shop(folder, ONE, "CREATE TABLE u (a INT)", Source.jdbc(source, url))) {
            assertThat(shop.run("SELECT k FROM " + schema + ".orders").texts()).containsExactly("[1]");
            assertThat(shop.run("SELECT k FROM " + schema + ".orders JOIN one USING (k)")
                            .texts())
                    .containsExactly("[1]");
        }
    }
}
