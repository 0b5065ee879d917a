package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.testkit.source.MySqlServer;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What MySQL and MariaDB store arrives as it is, and is compared there as it would be anywhere. */
class MySqlValuesTest {
    @ParameterizedTest
    @EnumSource
    void eachTypeArrives(MySqlServer server) {
        try (MySqlDatabase db = new MySqlDatabase(server, """
                CREATE TABLE t (id int, a tinyint unsigned, b int unsigned, c bigint unsigned, d tinyint(1), e bit(1), f bit(9),
                  g bit(64), h year, i int(5) zerofill, j decimal(65,30), k float, l double(8,2), m char(5), n enum('z','a'),
                  o set('x','y'), p json, q date, r time(6), s datetime(6), u timestamp(6) NULL, v varbinary(4), w int INVISIBLE);
                INSERT INTO t VALUES (1, 255, 4294967295, 18446744073709551615, 1, 1, 257, 18446744073709551615, 2024, 12, 0.5,
                  1.2345678, 1.25, 'ab ', 'z', 'y,x', '{"k": "é"}', '1500-01-02', '01:02:03.000004', '2024-03-31 02:30:00.000001',
                  '2024-10-27 00:30:00', X'00ff');
                INSERT INTO t (id, n, d, e) VALUES (2, 'a', 0, 0); INSERT INTO t (id) VALUES (3)""")) {
            BigDecimal most = new BigDecimal("18446744073709551615");
            List<Object> first = List.of(
                    1L,
                    255L,
                    4294967295L,
                    most,
                    true,
                    true,
                    257L,
                    most,
                    2024L,
                    12L,
                    new BigDecimal("0.5").setScale(30),
                    (double) 1.2345678f,
                    1.25,
                    "ab",
                    "z",
                    "x,y",
                    "{\"k\": \"é\"}",
                    LocalDate.of(1500, 1, 2),
                    LocalTime.parse("01:02:03.000004"),
                    LocalDateTime.parse("2024-03-31T02:30:00.000001"),
                    Instant.parse("2024-10-27T00:30:00Z"),
                    "\\x00ff");
            for (String sql : List.of(
                    "SELECT * FROM t ORDER BY id",
                    "SELECT * FROM t UNION ALL SELECT * FROM t WHERE id > 3 ORDER BY id",
                    "SELECT * FROM t WHERE id::text ~ '^[0-9]$' ORDER BY id")) {
                List<List<Object>> rows = db.run(sql).rows();
                assertThat(rows.get(0)).as(sql).isEqualTo(first);
                assertThat(rows.get(2).subList(1, first.size())).containsOnlyNulls();
            }
            for (String test : List.of(
                    "a - 256 = -1",
                    "b - 4294967296 = -1",
                    "-c = -18446744073709551615",
                    "1 - c < 0",
                    "c + c > c",
                    "d",
                    "e",
                    "d = e AND id < 2",
                    "f - 258 = -1",
                    "f::text = '257'",
                    "g = c",
                    "h <> 24",
                    "h - 2025 = -1",
                    "i::text = '12'",
                    "l <> 1.251",
                    "m || '.' = 'ab.'",
                    "n > 'b'",
                    "p ->> 'k' = 'é'",
                    "v = v",
                    "coalesce(f, 0) = 257",
                    "greatest(f, 3) = 257",
                    "u = TIMESTAMPTZ '2024-10-27 02:30:00+02'",
                    "u BETWEEN TIMESTAMPTZ '1900-01-01' AND TIMESTAMPTZ '2100-01-01'")) {
                assertThat(db.values("SELECT id FROM t WHERE " + test)).as(test).containsExactly(1L);
            }
            assertThat(db.values("SELECT count(*) OVER (ORDER BY 2 NULLS FIRST RANGE 1 PRECEDING) FROM t"))
                    .containsExactly(3L, 3L, 3L);
            assertThat(db.values("SELECT n FROM t ORDER BY n")).containsExactly("a", "z", null);
            assertThat(db.values("SELECT e FROM t GROUP BY e ORDER BY e")).containsExactly(false, true, null);
            assertThat(db.run("SELECT max(f), sum(h), bool_or(e) FROM t").rows())
                    .containsExactly(List.of(257L, 2024L, true));
            assertThat(db.run("SELECT extract(year FROM q) FROM t WHERE u > TIMESTAMPTZ '2024-01-01'")
                            .localSql())
                    .isEmpty();
            try (Federation berlin = Federation.of(List.of(Source.jdbc("db", db.url)), ZoneId.of("Europe/Berlin"))) {
                assertThat(Run.of(berlin, "SELECT u::timestamp FROM t WHERE u = '2024-10-27 02:30:00+02'")
                                .values())
                        .containsExactly(LocalDateTime.parse("2024-10-27T02:30"));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aValueThatFitsNoTypeIsAnError(MySqlServer server) {
        try (MySqlDatabase db = new MySqlDatabase(server, """
                CREATE TABLE t (a date, b date, c date, d datetime, e datetime, f timestamp NULL, g time, h time, i tinyint(1));
                INSERT INTO t VALUES (0, '2024-00-15', '2024-02-31', 0, '2024-01-00 01:00:00', 0, '25:00:00', '-01:00:00', 2)""");
                Federation numbers = Federation.of(Source.jdbc("db", db.url + "&tinyInt1isBit=false"))) {
            for (char column = 'a'; column <= 'i'; column++) {
                String sql = "SELECT " + column + " FROM t";
                assertThatThrownBy(() -> db.run(sql), sql)
                        .hasMessageMatching("source db: in column (t.)?" + column + ", .*");
            }
            assertThat(db.values("SELECT a FROM t WHERE a >= DATE '0001-01-01'"))
                    .isEmpty();
            assertThat(db.values("SELECT count(*) FROM t WHERE i = TRUE")).containsExactly(1L);
            assertThat(Run.of(numbers, "SELECT i FROM t").values()).containsExactly(2L);
            assertThatThrownBy(() -> Run.of(numbers, "SELECT 1 / (i - 2) FROM t"))
                    .hasMessage("source db: division by zero");
        }
    }

    @ParameterizedTest
    @EnumSource
    void textIsComparedByCodePointAndStillFoundByItsIndex(MySqlServer server) {
        try (MySqlDatabase db = new MySqlDatabase(server, """
                CREATE TABLE word (w varchar(9) COLLATE utf8mb4_general_ci);
                INSERT INTO word VALUES ('e'), ('E'), ('é'), ('e ');
                CREATE TABLE code (c char(9) CHARACTER SET latin1 PRIMARY KEY, n int);
                INSERT INTO code VALUES ('e', 1), ('f', 2), ('g', 3), ('h', 4), ('ü', 5)""")) {
            assertThat(db.values("SELECT DISTINCT w FROM word ORDER BY w")).containsExactly("E", "e", "e ", "é");
            assertThat(db.values("SELECT count(*) FROM word GROUP BY w")).containsExactly(1L, 1L, 1L, 1L);
            assertThat(db.values("SELECT w FROM word JOIN code ON c = w")).containsExactly("e");
            assertThat(db.values("SELECT n FROM code WHERE c IN ('ü', 'F', '😀')"))
                    .containsExactly(5L);
            Run lookUp = db.run("SELECT n FROM code WHERE c = 'f'");
            assertThat(lookUp.values()).containsExactly(2L);
            String explain = server == MySqlServer.MYSQL ? "EXPLAIN FORMAT=TRADITIONAL " : "EXPLAIN ";
            assertThat(db.admin
                            .query(explain + lookUp.fetches().get(0).sql().orElseThrow())
                            .get(0))
                    .contains("const", "PRIMARY");
        }
    }
}
