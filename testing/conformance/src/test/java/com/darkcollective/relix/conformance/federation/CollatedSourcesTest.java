package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A run compares text by code point, whatever collation SQLite has for it and wherever the other table is. */
class CollatedSourcesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT count(*) FROM t WHERE s = 'a'                             | 1
            SELECT count(*) FROM t WHERE s IN ('A', 'a ')                    | 2
            SELECT count(*) FROM t WHERE s > 'A'                             | 2
            SELECT count(*) FROM (SELECT s FROM t GROUP BY s) AS g           | 3
            SELECT count(*) FROM (SELECT DISTINCT s FROM seen) AS g          | 3
            SELECT count(*) FROM (SELECT s FROM t UNION SELECT 'a') AS g     | 3
            SELECT count(*) FROM t JOIN near USING (s)                       | 1
            SELECT count(*) FROM t JOIN far USING (s)                        | 1
            SELECT count(*) FROM t WHERE s NOT IN (SELECT s FROM near)       | 2
            SELECT count(*) FROM t WHERE s IN (SELECT s FROM far)            | 1
            SELECT count(*) FROM t JOIN keyed USING (s)                      | 1
            SELECT max(n) FROM (SELECT count(*) OVER (PARTITION BY s) AS n FROM t) AS w | 1
            """)
    void theAnswerIsThatOfPlainText(String query, long count) throws IOException {
        Source far = Source.files("far", Files.writeString(folder.resolve("far.csv"), "s,k\na,1\n"));
        for (String collation : List.of("BINARY", "NOCASE", "RTRIM")) {
            Source sqlite =
                    Postgres.sqliteBeside(Files.createDirectory(folder.resolve(collation)), """
                    CREATE TABLE t (s TEXT COLLATE %1$s); INSERT INTO t VALUES ('a'), ('A'), ('a ');
                    CREATE TABLE keyed (s TEXT COLLATE %1$s PRIMARY KEY); INSERT INTO keyed VALUES ('A');
                    CREATE TABLE near AS SELECT 'a' AS s; CREATE VIEW seen AS SELECT s FROM t""".formatted(collation)
                            .split(";", -1));
            try (Federation federation = Federation.of(sqlite, far)) {
                assertThat(Run.of(federation, query).values()).as(collation).containsExactly(count);
            }
        }
    }
}
