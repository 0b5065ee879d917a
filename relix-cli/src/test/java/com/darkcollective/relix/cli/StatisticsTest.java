package com.darkcollective.relix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatisticsTest {
    private static final String SCHEMA = """
            CREATE TABLE pay (id int PRIMARY KEY, tenant int, secret text, team int);
            CREATE TABLE team (id int PRIMARY KEY, day date);
            CREATE TABLE site (id int PRIMARY KEY, team int);
            CREATE VIEW shown WITH (security_barrier) AS SELECT * FROM pay WHERE tenant = 1;
            """;

    private static final String TEAMS = """
            {"tables": {"team": {"rows": 1000, "columns": {"day": {"distinct": 50, "common": {"2020-01-01": 0.5}}}}}}""";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"tree", "dot", "html"})
    void estimatesShowOnlyWithStatistics(String format) {
        assertThat(optimize(TEAMS, "SELECT * FROM team", "--to", format).out()).contains("~1,000 rows");
        assertThat(optimize("{}", "SELECT * FROM team, (VALUES (1)) v", "--to", format)
                        .out())
                .isNotEmpty()
                .doesNotContainPattern("~[\\d,]+ row");
    }

    @Test
    void theJsonListsEachJoinWithItsRowsIfTheyAreKnown() {
        assertThat(optimize(
                                TEAMS,
                                "SELECT 1 FROM team a JOIN team b ON a.id = b.id LEFT JOIN site ON site.team = b.id",
                                "--disable",
                                "JOIN-010",
                                "--json")
                        .out())
                .contains("""
                        "joins":[{"tables":["a","b"],"rows":1000},{"tables":["a","b","site"],"rows":null}]""");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFF{\r\n\"Tables\": {\"TEAM\": {\"Rows\": 1e3, \"COLUMNS\": {\"Day\": {\"distinct\": \"50\", \"common\": {\"2020-01-01T00:00:00\": 0.5}}}}}}\r\n",
                "{\"tables\": {\"public.team\": {\"rows\": 1000.0, \"columns\": {\"day\": {\"nulls\": null, \"distinct\": 50, \"common\": {\"2020-01-01\": 0.5, \"soon\": 0.1},}}}}}",
                "{\"tables\": {\"gone\": {}, \"old.team\": {\"rows\": 1}, \"\\\"team\\\"\": {\"rows\": 1000, \"columns\": {\"gone\": {}, \"day\": {\"distinct\": 50, \"common\": {\"2020-01-01\": 0.5}}}}}}"
            })
    void aFileIsReadAsPeopleSaveIt(String file) {
        String query = "SELECT * FROM team WHERE day = '2020-01-01'";

        assertThat(optimize(file, query)).isEqualTo(optimize(TEAMS, query));
        assertThat(optimize(file, query).out()).contains("~500 rows");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ▸[]                                                            | expected { to start the statistics
            {▸"title": {}}                                                 | 'title' is no field of the statistics; expected tables
            {"tables": {"t": {▸"row": 1}}}                                 | 'row' is no field of a table; expected rows, columns
            {"tables": {"t": {"rows": ▸-1}}}                               | expected a count of rows, 0 or more, but found '-1'
            {"tables": {"t": {"rows": ▸"1,000"}}}                          | expected a count of rows, 0 or more, but found '1,000'
            {"tables": {"t": {}, ▸"t": {}}}                                | 't' is given twice
            {"tables": {"t": {"columns": {"c": {"nulls": ▸61}}}}}          | expected a share of the rows, from 0 to 1, but found '61'
            {"tables": {"t": {"columns": {"c": {"histogram": [1, ▸[]]}}}}} | expected a bound of a histogram
            {"tables": {"t": {} ▸"u": {}}}                                 | this is not JSON: Unexpected character
            {"tables": {"t": {"rows": 1}▸                                  | this JSON ends too soon
            {} ▸{}                                                         | expected the end of the file
            """)
    void aBadFileGetsAnErrorWithItsPlace(String marked, String problem) {
        Outcome outcome = optimize("\r\n" + marked.replace("▸", ""), "SELECT 1");

        assertThat(outcome.status()).isEqualTo(Main.FAILED);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).startsWith("-:2:" + (marked.indexOf('▸') + 1) + ": error: " + problem);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "shown",
                "(SELECT * FROM pay WHERE tenant = 1 OFFSET 0)",
                "(WITH w AS MATERIALIZED (SELECT * FROM pay WHERE tenant = 1) TABLE w)"
            })
    void nothingShowsWhetherAHiddenRowHoldsAValue(String hiding) {
        String query = "SELECT 1 FROM site, team, %s p WHERE site.team = team.id AND p.team = team.id AND secret = 'x'";
        String held = secrets("\"distinct\": 2, \"common\": {\"x\": 0.9}, \"histogram\": [\"x\", \"y\"]");
        String absent = secrets("\"distinct\": 90000, \"nulls\": 0.1, \"histogram\": [\"a\", \"b\"]");

        assertThat(optimize(held, query.formatted("pay"))).isNotEqualTo(optimize(absent, query.formatted("pay")));
        for (String format : List.of("tree", "html", "postgresql", "spark")) {
            String[] options = {"--why", "--json", "--to", format};
            assertThat(optimize(held, query.formatted(hiding), options))
                    .matches(outcome -> outcome.status() == Main.DONE)
                    .isEqualTo(optimize(absent, query.formatted(hiding), options));
        }
        assertThat(optimize(held, query.formatted(hiding))).isEqualTo(optimize(absent, query.formatted(hiding)));
    }

    @Test
    void whatIsPrintedReadsBackAndAbsurdFiguresChangeNoAnswer() throws SQLException {
        String source =
                "db=" + Databases.create(folder, "duckdb", "CREATE TABLE \"a.b\" AS SELECT range AS n FROM range(40)");
        String query = "SELECT count(*) FROM \"a.b\" x JOIN \"a.b\" y USING (n) WHERE n < 10";
        String printed = Outcome.of("statistics", "--source", source).out();
        String absurd =
                printed.replace("40", "1e30").replace("[0, 39]", "[500, 20]").replace("0.0", "1");

        assertThat(printed)
                .startsWith("{\"tables\": {\n  \"\\\"a.b\\\"\": {\"rows\": 40, ")
                .contains("\"histogram\": [0, 39]");
        assertThat(reading(printed, "optimize", "--source", source, "-e", query))
                .isEqualTo(Outcome.of("optimize", "--source", source, "-e", query));
        assertThat(reading(absurd, "optimize", "--source", source, "-e", query).out())
                .contains("~9.2e+18 rows");
        assertThat(reading(absurd, "run", "--format", "csv", "--source", source, "-e", query)
                        .lines())
                .containsExactly("count", "10");
    }

    private static String secrets(String figures) {
        return """
                {"tables": {"site": {"rows": 5000}, "team": {"rows": 1000}, "pay": {"rows": 100000, "columns": {"secret": {%s}}}}}""".formatted(figures);
    }

    private static Outcome optimize(String statistics, String query, String... options) {
        return reading(
                statistics,
                Stream.concat(Stream.of("optimize", "-e", SCHEMA + query), Stream.of(options))
                        .toArray(String[]::new));
    }

    private static Outcome reading(String statistics, String... arguments) {
        return Outcome.reading(
                statistics.getBytes(StandardCharsets.UTF_8),
                Stream.concat(Stream.of(arguments), Stream.of("--statistics", "-"))
                        .toArray(String[]::new));
    }
}
