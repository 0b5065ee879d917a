package com.darkcollective.relix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunCommandTest {
    @Test
    void printsATable() {
        assertThat(Outcome.of(
                                "run",
                                "--from",
                                "algebra",
                                "-e",
                                "VALUES (n: INT, s: STRING) {(1, 'NULL'), (200, NULL), (3, '東京'), (4, 'a|b')}")
                        .out())
                .isEqualTo("""
                -- -e
                |   n | s      |
                |-----|--------|
                |   1 | 'NULL' |
                | 200 | NULL   |
                |   3 | 東京   |
                |   4 | 'a|b'  |
                4 rows
                """);
    }

    @Test
    void takesFieldsInTheTimeZone() {
        String query = "SELECT extract(hour FROM TIMESTAMPTZ '2024-05-01 02:00+00') AS h";

        assertThat(Outcome.of("run", "--time-zone", "america/new_york", "--format", "csv", "-e", query)
                        .out()
                        .lines())
                .containsExactly("h", "22");
        assertThat(Outcome.of("run", "--time-zone", "+02", "-e", query).err()).contains("the name of a time zone");
    }

    @Test
    void keepsToItsLimits() {
        String endless = "WITH RECURSIVE r(a) AS (SELECT 1 UNION ALL SELECT a FROM r) SELECT count(*) FROM r";

        assertThat(Outcome.of("run", "--max-time", "0.2", "-e", endless).err())
                .contains("passed the time limit of 0.2 s");
        assertThat(Outcome.of("run", "--max-memory", "1kB", "-e", endless).err())
                .contains("limit of 1000 bytes of memory");
        assertThat(Outcome.of("run", "--max-spill", "lots", "-e", endless).err())
                .contains("--max-spill", "kB, MB, GB or TB");
        assertThat(Outcome.of("run", "--max-rows", "-1", "-e", endless).err()).contains("expected a number of rows");
    }

    @Test
    void namesTheNativeCallThatNoEngineHereComputes() {
        String query = "SELECT quote_ident('a')";

        assertThat(Outcome.of("run", "-e", query).err()).contains("quote_ident", "only PostgreSQL");
        assertThat(Outcome.of("run", "--engine", "reference", "-e", query).err())
                .contains("quote_ident");
        assertThat(Outcome.of("check", "-e", query).err()).contains("quote_ident", "only PostgreSQL");
    }

    @Test
    void writesExactJsonValues() {
        String row =
                "9007199254740993, 0.000000012345678901234567890, 1e300, DOUBLE 'NaN', TRUE, NULL, DATE '2026-03-01', TIMESTAMP '2026-03-01 10:00'";
        assertThat(Outcome.json("run", "VALUES (a, b, c, d, e, f, g, h) {(" + row + ")}")
                        .out())
                .endsWith("""
                "rows":[[9007199254740993,0.000000012345678901234567890,1e+300,"NaN",true,null,"2026-03-01","2026-03-01T10:00:00"]],"fetched":[]}
                """);
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "reference"})
    void givesTheSameRowsWithoutOptimizing(String engine) {
        String orders = Outcome.example("orders.relix");
        assertThat(Outcome.of("run", "--engine", engine, "--no-optimize", orders)
                        .out()
                        .lines())
                .endsWith("2 rows")
                .containsExactlyInAnyOrderElementsOf(
                        Outcome.of("run", "--engine", engine, orders).lines());
    }

    @Test
    void runsSqlInEitherDialectOnTablesOfTheNotation() {
        assertThat(Outcome.of(
                                "run",
                                "--json",
                                "--schema",
                                Outcome.example("orders.relix"),
                                "-e",
                                "SELECT count(*) / 3 FROM orders")
                        .out())
                .contains("[[1]]");
        assertThat(Outcome.of("run", "--json", "--from", "duckdb", "-e", "SELECT 7 / 2")
                        .out())
                .contains("[[3.5]]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "run --json", "optimize", "optimize --json", "optimize --to=algebra"})
    void keepsControlCharactersFromTheTerminal(String command) {
        String hidden = "\u001B\u009B\u007F\u202E";
        String sql = "SELECT 'HIDDEN' AS \"HIDDEN\"; SELECT \"HIDDEN\"".replace("HIDDEN", hidden);
        Outcome outcome = Outcome.of(Stream.concat(Stream.of(command.split(" ", -1)), Stream.of("-e", sql))
                .toArray(String[]::new));
        for (String text : List.of(outcome.out(), outcome.err())) {
            assertThat(text).contains("\\u001B\\u009B\\u007F\\u202E").doesNotContainPattern("[" + hidden + "]");
        }
    }
}
