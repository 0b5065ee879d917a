package com.darkcollective.relix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A folder of migrations as --schema. */
class SchemaFolderTest {
    private static final String CREATE = "CREATE TABLE t (a int); INSERT INTO t VALUES (7);";
    private static final String RENAME = "ALTER TABLE t RENAME a TO b;";
    private static final String DROP = "DROP TABLE t;";

    static Stream<Map<String, String>> folders() {
        String up = "-- +goose Up\n" + RENAME + "\n-- +goose Down\n" + DROP;
        return Stream.of(
                Map.of(
                        "V1__t.sql",
                        CREATE,
                        "V1.1__x.sql",
                        "ALTER TABLE t RENAME a TO x",
                        "U1__t.sql",
                        DROP,
                        "a/V10__b.sql",
                        "ALTER TABLE t RENAME x TO y",
                        "R__z.sql",
                        "ALTER TABLE t RENAME y TO b"),
                Map.of("0_init/migration.sql", CREATE, "20240101_b/migration.sql", RENAME, "migration_lock.toml", "x"),
                Map.of("2_t.up.sql", CREATE, "10_b.up.sql", RENAME, "10_b.down.sql", DROP),
                Map.of("1.sql", "-- migrate:up\n" + CREATE + "\n-- migrate:down\n" + DROP, "2.sql", up),
                Map.of("all.sql", "\\set ON_ERROR_STOP on\n\\ir parts/t.psql\n" + RENAME, "parts/t.psql", CREATE));
    }

    @ParameterizedTest
    @MethodSource("folders")
    void appliesTheMigrationsInTheirOrder(Map<String, String> files, @TempDir Path folder) throws IOException {
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.createDirectories(folder.resolve(file.getKey()).getParent());
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
        Outcome outcome =
                Outcome.of("run", "--engine", "reference", "--json", "--schema", folder.toString(), "-e", "TABLE t");
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out()).contains("\"columns\":[\"b\"],\"rows\":[[7]]");
    }
}
