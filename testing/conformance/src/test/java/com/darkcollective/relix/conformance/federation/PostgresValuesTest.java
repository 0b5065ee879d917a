package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.testkit.cases.RowText;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A value of PostgreSQL's arrives as it is, by itself or through the embedded DuckDB, whatever the JVM's zone. */
class PostgresValuesTest {
    private static final TimeZone USUAL_ZONE = TimeZone.getDefault();

    private static Postgres postgres;
    private static int tables;

    @BeforeAll
    static void start() {
        postgres = new Postgres();
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        postgres.owner().execute("""
                CREATE TYPE mood AS ENUM ('sad', 'it''s fine', 'happy');
                CREATE DOMAIN price AS numeric(8, 2) CHECK (VALUE > 0);
                CREATE DOMAIN list_price AS price;
                CREATE TYPE pair AS (a integer, b text)
                """);
    }

    @AfterAll
    static void stop() {
        TimeZone.setDefault(USUAL_ZONE);
        if (postgres != null) {
            postgres.close();
        }
    }

    /** A type, then each value as PostgreSQL reads it and as it must arrive. Each list rises. */
    static Stream<Arguments> comparable() {
        return Stream.of(
                values("smallint", "-32768", -32768L, "32767", 32767L),
                values("bigint", "-9223372036854775808", Long.MIN_VALUE, "9223372036854775807", Long.MAX_VALUE),
                values("boolean", "f", false, "t", true),
                values("real", "-Infinity", Double.NEGATIVE_INFINITY, "0.1", (double) 0.1f, "NaN", Double.NaN),
                values(
                        "float8",
                        "5e-324",
                        Double.MIN_VALUE,
                        "0.30000000000000004",
                        0.1 + 0.2,
                        "Infinity",
                        Double.POSITIVE_INFINITY,
                        "NaN",
                        Double.NaN),
                decimals("numeric(5, 2)", "-999.99", "0.00", "1.50"),
                decimals("numeric(38, 10)", "-0.0000000001", "9999999999999999999999999999.9999999999"),
                decimals("numeric(20)", "-1", "99999999999999999999"),
                decimals("list_price", "0.10", "123456.78"),
                decimals("numeric(4, -2)", "1200", "999900"),
                values(
                        "date",
                        "-infinity",
                        LocalDate.MIN,
                        "0044-03-15 BC",
                        LocalDate.of(-43, 3, 15),
                        "0001-01-01",
                        LocalDate.of(1, 1, 1),
                        "1582-10-10",
                        LocalDate.of(1582, 10, 10),
                        "12345-01-02",
                        LocalDate.of(12345, 1, 2),
                        "infinity",
                        LocalDate.MAX),
                values(
                        "time",
                        "00:00:00.000001",
                        LocalTime.ofNanoOfDay(1000),
                        "23:59:59.999999",
                        LocalTime.parse("23:59:59.999999")),
                values(
                        "timestamp",
                        "-infinity",
                        LocalDateTime.MIN,
                        "0044-03-15 12:00:00 BC",
                        LocalDateTime.of(-43, 3, 15, 12, 0),
                        "1500-01-01 00:00:00.5",
                        LocalDateTime.parse("1500-01-01T00:00:00.5"),
                        "1969-12-31 23:59:59.999999",
                        LocalDateTime.parse("1969-12-31T23:59:59.999999"),
                        "2024-03-10 02:30:00.123456",
                        LocalDateTime.parse("2024-03-10T02:30:00.123456"),
                        "infinity",
                        LocalDateTime.MAX),
                values(
                        "timestamptz",
                        "-infinity",
                        Instant.MIN,
                        "1800-01-01 00:00:00+00",
                        Instant.parse("1800-01-01T00:00:00Z"),
                        "2024-03-10 02:30:00+00",
                        Instant.parse("2024-03-10T02:30:00Z"),
                        "2024-11-03 01:30:00.000001-04",
                        Instant.parse("2024-11-03T05:30:00.000001Z"),
                        "2024-11-03 01:30:00.000001-05",
                        Instant.parse("2024-11-03T06:30:00.000001Z"),
                        "infinity",
                        Instant.MAX),
                values(
                        "interval",
                        "-14 months +3 days -0.000001 seconds",
                        new Interval(-14, 3, -1),
                        "0",
                        new Interval(0, 0, 0),
                        "100 hours",
                        new Interval(0, 0, 360_000_000_000L),
                        "1 year 1 month 40 days 1.5 seconds",
                        new Interval(13, 40, 1_500_000)),
                texts("text", "", " ", "B", "NULL", "a", "a\t\"b\"\r\n", "a ", "é", "\uFFFD", "😀"),
                texts("text COLLATE \"de-x-icu\"", "A", "Z", "a", "z", "ä"),
                values("char(4)", "B", "B   ", "a", "a   ", "abcd", "abcd"),
                texts(
                        "uuid",
                        "00000000-0000-0000-0000-000000000001",
                        "7fffffff-0000-0000-0000-000000000000",
                        "ffffffff-ffff-ffff-ffff-ffffffffffff"),
                texts("mood", "sad", "it's fine", "happy"));
    }

    static Stream<Arguments> all() {
        return Stream.concat(
                comparable(),
                Stream.of(
                        decimals("numeric", "1.50", "1.5", "1000", "0." + "0".repeat(60) + "1", "9".repeat(70)),
                        decimals("numeric(60, 5)", "9".repeat(55) + ".00001"),
                        texts("jsonb", "{\"a\": [1, 2.50, null]}", "null"),
                        texts("json", "{ \"b\":1,\"b\":2 }"),
                        texts("bytea", "\\x", "\\x00ff5c27"),
                        texts("integer[]", "{}", "{{1,NULL},{3,4}}"),
                        texts("text[]", "{\"a,b\",\"\",NULL,\"NULL\"}"),
                        texts("mood[]", "{sad,happy}"),
                        texts("pair", "(1,\"a b\")"),
                        texts("timetz", "01:02:03.000004+05:30"),
                        texts("inet", "192.0.2.1/24"),
                        texts("bit(3)", "101"),
                        texts("tstzrange", "[\"2024-01-01 00:00:00+00\",)")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("all")
    void valuesArriveExactly(String type, List<String> texts, List<Object> values, @TempDir Path folder) {
        try (Federation federation = holding(type, texts, folder)) {
            Run whole = Run.of(federation, "SELECT v FROM t" + tables + " ORDER BY id");
            Run joined = Run.of(federation, "SELECT v FROM t" + tables + " JOIN picks USING (id) ORDER BY id");

            assertThat(whole.localSql()).isEmpty();
            assertThat(whole.values()).isEqualTo(thenNull(values));
            assertThat(joined.localSql()).isPresent();
            assertThat(joined.values()).isEqualTo(thenNull(values));
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("comparable")
    void valuesKeepTheirOrderAndFindThemselves(
            String type, List<String> texts, List<Object> values, @TempDir Path folder) {
        try (Federation federation = holding(type, texts, folder);
                Federation twice = Federation.of(postgres.source(), Source.jdbc("twin", postgres.url()))) {
            assertThat(Run.of(federation, "SELECT v FROM t" + tables + " ORDER BY v")
                            .values())
                    .isEqualTo(thenNull(values));
            assertThat(Run.of(federation, "SELECT v FROM t" + tables + " JOIN picks USING (id) ORDER BY v")
                            .values())
                    .isEqualTo(thenNull(values));
            assertThat(Run.of(
                                    twice,
                                    "SELECT b.v FROM warehouse.t%d a JOIN twin.t%1$d b ON a.v = b.v ORDER BY a.id"
                                            .formatted(tables))
                            .values())
                    .isEqualTo(values);
        }
    }

    @Test
    void anUnboundedNumberIsSummedExactly(@TempDir Path folder) {
        try (Federation federation =
                holding("numeric", List.of("0.00000000000000000001", "12345678901234.5"), folder)) {
            assertThat(Run.of(federation, "SELECT sum(v + picks.id) FROM t" + tables + " JOIN picks USING (id)")
                            .values())
                    .containsExactly(new BigDecimal("12345678901235.50000000000000000001"));
        }
    }

    @Test
    void anEnumerationIsComparedWithAConstantInItsOwnOrder(@TempDir Path folder) {
        try (Federation federation = holding("mood", List.of("sad", "it's fine", "happy"), folder)) {
            assertThat(Run.of(
                                    federation,
                                    "SELECT v FROM t" + tables
                                            + " JOIN picks USING (id) WHERE v < 'it''s fine' OR picks.id < 0")
                            .values())
                    .containsExactly("sad");
        }
    }

    @Test
    void aFarTimestampIsNotTakenForInfinity(@TempDir Path folder) {
        try (Federation federation = holding("timestamp", List.of("294247-01-01", "294276-01-01"), folder)) {
            String join = "SELECT v FROM t" + tables + " JOIN picks USING (id) WHERE id = ";

            assertThat(Run.of(federation, join + 0).values()).containsExactly(LocalDateTime.of(294_247, 1, 1, 0, 0));
            assertThatThrownBy(() -> Run.of(federation, join + 1))
                    .isInstanceOf(SourceException.class)
                    .hasMessageContaining("294276");
        }
    }

    @ParameterizedTest
    @CsvSource({"numeric, NaN", "numeric, Infinity", "time, 24:00:00"})
    void aValueThatJavaLacksIsCarried(String type, String text, @TempDir Path folder) {
        try (Federation federation = holding(type, List.of(text), folder)) {
            for (String join : List.of("", " JOIN picks USING (id)")) {
                assertThat(RowText.of(Run.of(federation, "SELECT v FROM t" + tables + join + " WHERE id = 0")
                                .values()))
                        .isEqualTo(text);
            }
        }
    }

    /** A new table holds the values and then a NULL, numbered from 0. SQLite's table {@code picks} holds the numbers. */
    private static Federation holding(String type, List<String> texts, Path folder) {
        tables++;
        String rows = IntStream.range(0, texts.size())
                .mapToObj(id -> "(" + id + ", '" + texts.get(id).replace("'", "''") + "'), ")
                .collect(Collectors.joining());
        return postgres.after(
                "CREATE TABLE t%d (id integer, v %s); INSERT INTO t%1$d VALUES %s(%d, NULL)"
                        .formatted(tables, type, rows, texts.size()),
                Postgres.sqliteBeside(
                        folder,
                        "CREATE TABLE picks (id INTEGER)",
                        IntStream.rangeClosed(0, texts.size())
                                .mapToObj(id -> "(" + id + ")")
                                .collect(Collectors.joining(", ", "INSERT INTO picks VALUES ", ""))));
    }

    private static List<Object> thenNull(List<Object> values) {
        List<Object> all = new ArrayList<>(values);
        all.add(null);
        return all;
    }

    private static Arguments values(String type, Object... pairs) {
        return arguments(
                type,
                IntStream.range(0, pairs.length / 2).mapToObj(i -> pairs[2 * i]).toList(),
                IntStream.range(0, pairs.length / 2)
                        .mapToObj(i -> pairs[2 * i + 1])
                        .toList());
    }

    private static Arguments texts(String type, String... texts) {
        return arguments(type, List.of(texts), List.of(texts));
    }

    private static Arguments decimals(String type, String... texts) {
        return arguments(
                type, List.of(texts), Stream.of(texts).map(BigDecimal::new).toList());
    }
}
