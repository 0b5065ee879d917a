package com.darkcollective.relix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourcesTest {
    private static final String SHOP = "shop=" + Outcome.example("shop.sqlite");
    private static final String RETURNS = "returns=" + Outcome.example("returns.csv");
    private static final String ENDLESS = """
            CREATE VIEW endless AS WITH RECURSIVE c (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c) SELECT i FROM c""";

    @TempDir
    Path folder;

    @Test
    void keepsASchemaThatHasTheNameOfItsSource() throws Exception {
        Path file = Databases.create(
                folder, "duckdb", "CREATE SCHEMA old; CREATE TABLE old.t (a INT); CREATE TABLE u (a INT)");
        assertThat(Outcome.of("optimize", "--to", "duckdb", "--source", "old=" + file, "-e", "TABLE old.t; TABLE old.u")
                        .out())
                .contains("FROM old.t", "FROM u");
    }

    @Test
    void runsTheExample() {
        Outcome outcome = example("run", "--format=csv", "--stats");
        assertThat(outcome.out().lines())
                .containsExactly("item,broken,cents", "mug,1,3280", "teapot,1,624", "tray,2,5136");
        assertThat(outcome.err())
                .containsPattern("shop +4 rows +\\d+ ms +estimated \\d+ +shop_orders")
                .containsPattern("returns +\\d rows");
    }

    @Test
    void showsTheEstimateAndTheCountOfAParquetScan() throws Exception {
        Path file = folder.resolve("sizes.parquet");
        Databases.create(
                folder, "duckdb", "COPY (SELECT i AS id, i % 8 AS size FROM range(800) t(i)) TO '" + file + "'");
        Function<String, Outcome> run = options -> Outcome.of(Stream.concat(
                        Stream.of(
                                "run",
                                "--source",
                                SHOP,
                                "--source",
                                "sizes=" + file,
                                "-e",
                                "SELECT count(*) FROM sizes JOIN orders USING (id) WHERE size = 3"),
                        Stream.of(options.split(" ")))
                .toArray(String[]::new));
        String scan = "\"parquet\":\\[\\{\"source\":\"sizes\",\"table\":\"sizes\",\"estimatedRows\":\\d+";

        assertThat(run.apply("--explain").out()).containsPattern("From sizes, sizes in place: about \\d+ rows");
        assertThat(run.apply("--stats").err()).containsPattern("sizes +100 rows +in place +estimated \\d+ +sizes");
        assertThat(run.apply("--explain --json").out()).containsPattern(scan + "}]");
        assertThat(run.apply("--stats --json").out()).containsPattern(scan + ",\"rows\":100}]");
        assertThat(run.apply("--json").out()).doesNotContain("\"parquet\"");
    }

    @Test
    void shipsTheDatabaseThatTheExampleScriptMakes() throws IOException, SQLException {
        String made = database("sqlite", Files.readString(Path.of(Outcome.example("shop.sql"))));
        String query = "SELECT * FROM orders ORDER BY id";
        assertThat(Outcome.of("run", "--source", "shop=" + made, "-e", query).out())
                .endsWith("\n1000 rows\n")
                .isEqualTo(Outcome.of("run", "--source", SHOP, "-e", query).out());
    }

    @Test
    void listsOnlyTheFetchesFromDatabases() {
        assertThat(example("run", "--json").out())
                .containsPattern(
                        "\"fetched\":\\[\\{\"source\":\"shop\",\"sql\":\"SELECT .*\",\"estimatedRows\":\\d+,\"rows\":4}]}\n$")
                .containsOnlyOnce("\"source\"");
    }

    @Test
    void explainsTheExample() {
        assertThat(example("run", "--explain").out())
                .containsSubsequence("From shop", "SELECT", "key filter", "In embedded DuckDB", "GROUP BY");
        assertThat(example("run", "--explain", "--json").out())
                .containsSubsequence("\"fetches\":[{\"source\":\"shop\"", "\"keyFilters\":[\"", "\"localSql\":\"")
                .doesNotContain("\"rows\"");
    }

    @Test
    void explainsWhichFetchWaitsForWhich() throws Exception {
        String few = "few=" + database("duckdb", "CREATE TABLE wanted AS SELECT 7 AS id");
        String query = "SELECT item FROM orders JOIN wanted USING (id)";
        assertThat(Outcome.of("run", "--explain", "--source", SHOP, "--source", few, "-e", query)
                        .out())
                .containsSubsequence("From few", "in wave 1", "From shop", "in wave 2", "key filter");
        assertThat(Outcome.of("run", "--explain", "--json", "--source", SHOP, "--source", few, "-e", query)
                        .out())
                .containsSubsequence("\"wave\":1,\"sharedWith\":[]", "\"wave\":2");
    }

    @Test
    void optimizesOverSources() {
        assertThat(example("optimize", "--json").out()).contains("{\"table\":\"returns\",\"filter\":\"");
    }

    @Test
    void keepsTheReferenceEngineFromASource() {
        for (String table : List.of("orders", "returns")) {
            Outcome outcome = Outcome.of(
                    "run", "--engine=reference", "--source", SHOP, "--source", RETURNS, "-e", "SELECT * FROM " + table);
            assertThat(outcome.status()).isEqualTo(1);
            assertThat(outcome.out()).isEmpty();
            assertThat(outcome.err()).contains("-e:1:15: error", "reads only inline tables");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"citext", "urgency", "text COLLATE any_case"})
    void doesNotCompareAsPlainTextWhatOnlyPostgreSqlKnows(String type) {
        String script = "CREATE TABLE t (v %s); INSERT INTO t VALUES ('A'); SELECT v FROM t WHERE v = 'a'";
        Outcome outcome = Outcome.of("run", "--from=postgresql", "-e", script.formatted(type));

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains(type.replace("text COLLATE ", ""));
    }

    @Test
    void fallsBackOnTheReferenceEngineOnlyForInlineTables() {
        String inline = "SAMPLE 0.5 SEED 7 (VALUES (a) {(1), (2), (3), (4), (5), (6)})";
        Outcome outcome = Outcome.of("run", "--from=algebra", "-e", inline);
        assertThat(outcome.err()).contains("the reference engine runs this query");
        assertThat(outcome.out())
                .isEqualTo(Outcome.of("run", "--engine=reference", "--from=algebra", "-e", inline)
                        .out());
        assertThat(Outcome.of("run", "--engine=duckdb", "--from=algebra", "-e", inline)
                        .status())
                .isEqualTo(1);
        assertThat(Outcome.of("run", "--source", SHOP, "--from=algebra", "-e", "SAMPLE 0.5 SEED 7 (orders)")
                        .status())
                .isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--engine=duckdb", "--engine=reference"})
    void refusesAnEmptyTableThatHidesASource(String engine) {
        Outcome outcome =
                Outcome.of("run", engine, "--source", SHOP, "-e", "CREATE TABLE orders (id int); SELECT * FROM orders");
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains("error: orders is", "source");
    }

    @Test
    void writesSqlThatItsOnlySourceCanRun() throws SQLException {
        String sql = Outcome.of(
                        "optimize",
                        "--to=sqlite",
                        "--source",
                        SHOP,
                        "--source",
                        RETURNS,
                        "-e",
                        "SELECT count(*) FROM shop.orders WHERE id > (SELECT max(id) - 7 FROM orders)")
                .out();
        try (Connection shop = DriverManager.getConnection("jdbc:sqlite:" + Outcome.example("shop.sqlite"));
                PreparedStatement statement = shop.prepareStatement(sql);
                ResultSet count = statement.executeQuery()) {
            assertThat(count.getInt(1)).isEqualTo(7);
        }
        assertThat(example("optimize", "--to=duckdb").out()).containsPattern("shop\"?\\.\"?orders");
    }

    @Test
    void letsTheCsvOptionsOfOneSourceWin() throws IOException {
        Path days = Files.writeString(folder.resolve("days.csv"), "day\n03/04/2024\n");
        assertThat(Outcome.of(
                                "run",
                                "--json",
                                "--source",
                                "a=" + days,
                                "--source",
                                "b=" + days,
                                "--csv",
                                "b.dates=mdy",
                                "--csv",
                                "dates=dmy",
                                "-e",
                                "SELECT a.day, b.day FROM a, b")
                        .out())
                .contains("[[\"2024-04-03\",\"2024-03-04\"]]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--format=table", "--format=csv", "--json"})
    void namesInfiniteDates(String format) throws SQLException {
        String file = database("duckdb", """
                CREATE TABLE t AS SELECT DATE 'infinity' a, TIMESTAMP '-infinity' b, TIMESTAMPTZ 'infinity' c""");
        assertThat(Outcome.of("run", format, "--source", "d=" + file, "-e", "SELECT * FROM t")
                        .out())
                .containsPattern("[^-]infinity[ |,\"]+-infinity[ |,\"]+infinity");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gone.sqlite", "gone.duckdb", "gone.csv"})
    void namesAMissingSourceAndDoesNotCreateIt(String file) {
        Outcome outcome = Outcome.of("run", "--source", "lost=" + folder.resolve(file), "-e", "SELECT * FROM lost");
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains("lost", file);
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--format=table", "--format=csv", "--format=excel-csv", "--json"})
    void printsNoRowOfAnAnswerThatFailsLate(String format) throws SQLException {
        // The absolute value of the least integer overflows.
        String file = database("sqlite", """
                CREATE TABLE t (n INTEGER);
                WITH RECURSIVE c (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 20000)
                INSERT INTO t SELECT n FROM c;
                CREATE VIEW v AS SELECT n FROM t WHERE abs(-9223372036854755808 - n) > 0""");
        Outcome outcome = Outcome.of("run", format, "--source", "frail=" + file, "-e", "SELECT n FROM v");
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains("frail", "overflow");
        assertThat(outcome.lines()).allMatch(line -> line.startsWith("{\"file\":\"-e\",\"error\":"));
    }

    @Test
    void stopsASourceAtItsTimeout() throws SQLException {
        Outcome outcome = Outcome.of(
                "run",
                "--timeout=0.3",
                "--source",
                "slow=" + database("sqlite", ENDLESS),
                "-e",
                "SELECT count(*) FROM endless");
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains("slow").containsPattern("time|longer|within");
    }

    private String database(String kind, String sql) throws SQLException {
        return Databases.create(folder, kind, sql).toString();
    }

    private static Outcome example(String... start) {
        return Outcome.of(Stream.concat(
                        Stream.of(start),
                        Stream.of("--source", SHOP, "--source", RETURNS, Outcome.example("refunds.sql")))
                .toArray(String[]::new));
    }
}
