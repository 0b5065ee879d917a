package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A PostgreSQL source gives its system catalogs, and its tables' system columns and whole rows. */
class SystemCatalogsTest {
    private final Postgres postgres = new Postgres();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        postgres.close();
    }

    @Test
    void whatNoTableListsIsReadInTheSource() {
        Source other = Postgres.sqliteBeside(folder, "CREATE TABLE one AS SELECT 1 AS k");
        try (Federation federation = postgres.after("CREATE TABLE t AS SELECT 1 AS k, 'a b' AS s", other)) {
            assertThat(Run.of(federation, "SELECT t::text, ctid::text, pg_typeof(t)::text FROM t")
                            .rows())
                    .hasToString("[[(1,\"a b\"), (0,1), t]]");
            assertThat(Run.of(
                                    federation,
                                    "SELECT relnatts + k FROM (SELECT * FROM pg_class WHERE relname = 't') c, one")
                            .values())
                    .containsExactly(3L);
            assertThatThrownBy(() -> Run.of(federation, "SELECT ctid FROM one"))
                    .hasMessageContaining("the system column ctid");
        }
    }
}
