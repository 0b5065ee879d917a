package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.testkit.source.PostgresServer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A constraint is believed only if PostgreSQL holds every row of a scan to it. */
class PostgresConstraintsTest {
    @Test
    void aNotNullThatIsNotValidIsNotBelieved() {
        String programs = System.getenv("RELIX_POSTGRESQL_18");
        assumeTrue(
                Engines.hasPostgres() && programs != null,
                "this needs -Pengines, and PostgreSQL 18's bin folder in RELIX_POSTGRESQL_18");
        try (PostgresServer server = PostgresServer.start(Path.of(programs));
                Postgres postgres = new Postgres(server);
                Federation federation = postgres.after("""
                CREATE TABLE t (id int PRIMARY KEY, colour text, size int, weight int CHECK (weight IS NOT NULL) NOT ENFORCED);
                INSERT INTO t VALUES (1, NULL, 5, NULL);
                ALTER TABLE t ADD CONSTRAINT c NOT NULL colour NOT VALID, ADD CONSTRAINT s NOT NULL size NOT VALID;
                ALTER TABLE t VALIDATE CONSTRAINT s""")) {
            assertThat(Run.of(federation, "SELECT id FROM t WHERE colour IS NULL")
                            .values())
                    .containsExactly(1L);
            assertThat(table(federation, "t").columns())
                    .extracting(TableColumn::nullable)
                    .containsExactly(false, true, false, true);
            assertThat(table(federation, "t").uniqueKeys()).containsExactly(List.of(0));
        }
    }

    @Test
    void nothingBindsTheRowsOfAForeignTableOrAnHeir() {
        try (Postgres postgres = new Postgres();
                Federation federation = postgres.after("""
                CREATE EXTENSION file_fdw;
                CREATE SERVER files FOREIGN DATA WRAPPER file_fdw;
                CREATE TABLE whole (k int, n int NOT NULL) PARTITION BY LIST (k);
                CREATE TABLE half PARTITION OF whole DEFAULT PARTITION BY LIST (k);
                CREATE FOREIGN TABLE far PARTITION OF half DEFAULT SERVER files OPTIONS (program 'echo 1,', format 'csv');
                CREATE TABLE parent (n int NOT NULL);
                CREATE TABLE heir () INHERITS (parent);
                CREATE MATERIALIZED VIEW kept AS SELECT n FROM whole;
                CREATE VIEW shown AS SELECT n FROM whole""")) {
            for (String name : List.of("whole", "half", "far", "kept", "shown")) {
                assertThat(Run.of(federation, "SELECT count(n), count(*) FROM " + name)
                                .rows())
                        .as(name)
                        .containsExactly(List.of(0L, 1L));
            }
            assertThat(table(federation, "parent").columns()).allMatch(TableColumn::nullable);
        }
    }

    @Test
    void anIndexIsAKeyOnlyIfItIsWholeAndComparesAsItsColumnDoes() {
        try (Postgres postgres = new Postgres();
                Federation federation = postgres.after("""
                CREATE TABLE unattached (n int) PARTITION BY LIST (n);
                CREATE TABLE part PARTITION OF unattached DEFAULT;
                CREATE UNIQUE INDEX ON ONLY unattached (n);
                CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level1', deterministic = false);
                CREATE EXTENSION citext;
                CREATE TYPE e AS ENUM ('x');
                CREATE TABLE words (a text COLLATE blind, b citext, c varchar(5) UNIQUE, d citext UNIQUE, e e UNIQUE);
                CREATE UNIQUE INDEX ON words (a COLLATE "C");
                CREATE UNIQUE INDEX ON words (b text_ops)""")) {
            assertThat(table(federation, "unattached").uniqueKeys()).isEmpty();
            assertThat(table(federation, "words").uniqueKeys())
                    .containsExactlyInAnyOrder(List.of(2), List.of(3), List.of(4));
        }
    }

    private static Table table(Federation federation, String name) {
        return (Table) federation.symbols().resolve(RelationName.of(name), SourceLocation.NONE);
    }
}
