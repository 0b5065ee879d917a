package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Fetch;
import com.darkcollective.relix.engine.Result;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.sql.SqlDialect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rows stream in and out, so that a join can be far larger than the heap. */
class LargeJoinTest {
    private static final long ROWS = 5_000_000;

    @Test
    void fiveMillionRowsPassThroughASmallHeap(@TempDir Path folder) throws Exception {
        try (Postgres postgres = new Postgres()) {
            postgres.owner().execute("""
                    CREATE VIEW events AS
                    SELECT id, id %% 10 AS kind, repeat('.', 60) || id AS note FROM (SELECT generate_series(1, %d) AS id) AS ids
                    """.formatted(ROWS));
            String kinds = "jdbc:duckdb:" + folder.resolve("kinds.duckdb");
            new JdbcEngine(
                            SqlDialect.DUCKDB,
                            kinds,
                            "CREATE TABLE kinds AS SELECT CAST(range AS INTEGER) AS kind, 'kind ' || range AS label FROM range(10)")
                    .close();
            Path errors = folder.resolve("errors");
            Process child = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-Xmx256m",
                            "--enable-native-access=ALL-UNNAMED",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Join.class.getName(),
                            postgres.url(),
                            kinds)
                    .redirectError(errors.toFile())
                    .start();
            String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

            assertThat(child.waitFor()).as(Files.readString(errors)).isZero();
            assertThat(output.strip()).isEqualTo(summary(ROWS, ROWS, ROWS * (ROWS + 1) / 2));
        }
    }

    private static String summary(long fetched, long right, long sumOfIds) {
        return fetched + " rows fetched, " + right + " joined rightly, ids adding up to " + sumOfIds;
    }

    /** Runs in a JVM of its own. */
    static final class Join {
        private Join() {}

        public static void main(String[] urls) {
            try (Federation federation =
                            Federation.of(Source.jdbc(Postgres.NAME, urls[0]), Source.jdbc("duck", urls[1]));
                    Result result = Run.plan(federation, "SELECT id, note, label FROM events JOIN kinds USING (kind)")
                            .run()) {
                String dots = ".".repeat(60);
                long right = 0;
                long sum = 0;
                while (result.next()) {
                    List<Object> row = result.row();
                    long id = (Long) row.get(0);
                    sum += id;
                    right += row.equals(List.of(id, dots + id, "kind " + id % 10)) ? 1 : 0;
                }
                long fetched = result.fetches().stream()
                        .filter(fetch -> fetch.source().equals(Postgres.NAME))
                        .mapToLong(Fetch::rows)
                        .sum();
                System.out.println(summary(fetched, right, sum));
            }
        }
    }
}
