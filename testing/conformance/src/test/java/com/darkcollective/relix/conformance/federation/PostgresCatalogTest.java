package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.engine.Federation;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What relix takes from PostgreSQL's catalog is true of the rows. */
class PostgresCatalogTest {
    private final Postgres postgres = new Postgres();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        postgres.close();
    }

    @Test
    void onlyWhatHoldsForEveryRowIsAKey() {
        try (Federation federation = postgres.after("""
                CREATE TABLE keyed (a integer, b integer, c integer, d integer, PRIMARY KEY (a, b));
                CREATE UNIQUE INDEX ON keyed (c) INCLUDE (d);
                CREATE TABLE loose (a integer, b integer UNIQUE DEFERRABLE, c integer, d integer);
                CREATE UNIQUE INDEX ON loose (a) WHERE a > 0;
                CREATE UNIQUE INDEX ON loose (c, (d + 1));
                CREATE INDEX ON loose (d);
                CREATE TABLE parent (a integer PRIMARY KEY);
                CREATE TABLE heir () INHERITS (parent);
                ALTER TABLE heir ALTER a DROP NOT NULL;
                INSERT INTO parent VALUES (1);
                INSERT INTO heir VALUES (1), (NULL);
                CREATE TABLE split (a integer PRIMARY KEY) PARTITION BY RANGE (a)
                """)) {
            assertThat(table(federation, "keyed").uniqueKeys()).containsExactlyInAnyOrder(List.of(0, 1), List.of(2));
            assertThat(table(federation, "keyed").columns())
                    .extracting(TableColumn::nullable)
                    .containsExactly(false, false, true, true);
            assertThat(table(federation, "split").uniqueKeys()).containsExactly(List.of(0));
            assertThat(table(federation, "loose").uniqueKeys()).isEmpty();
            assertThat(table(federation, "parent").uniqueKeys()).isEmpty();
            assertThat(Run.of(federation, "SELECT DISTINCT a FROM parent WHERE a IS NOT NULL")
                            .values())
                    .containsExactly(1L);
        }
    }

    @Test
    void oddNamesViewsAndSchemasAreRead() {
        try (Federation federation =
                postgres.after("""
                CREATE TABLE "Order ""Lines"" ?" (id integer, gone text, "Id" integer, "select" text, "a.b {fn} ?" text, "größe" integer);
                ALTER TABLE "Order ""Lines"" ?" DROP gone;
                INSERT INTO "Order ""Lines"" ?" VALUES (1, 2, 'x', 'y', 3), (4, 5, 'p', 'q', 6);
                CREATE SCHEMA "Old Stock";
                CREATE VIEW "Old Stock".twice AS SELECT id, id * 2 AS doubled FROM "Order ""Lines"" ?";
                CREATE MATERIALIZED VIEW twice AS SELECT 1 AS id, 99 AS doubled;
                CREATE VIEW "Twice" AS SELECT 1 AS id, 77 AS doubled
                """, Postgres.sqliteBeside(folder, "CREATE TABLE picks AS SELECT 1 AS pick"))) {
            for (String rest : List.of(" t WHERE t.id = 1", " t JOIN picks ON t.id = pick")) {
                assertThat(Run.of(
                                        federation,
                                        "SELECT t.id, \"Id\", \"select\", \"a.b {fn} ?\", \"größe\" FROM \"Order \"\"Lines\"\" ?\""
                                                + rest)
                                .rows())
                        .containsExactly(List.of(1L, 2L, "x", "y", 3L));
                assertThat(Run.of(federation, "SELECT doubled FROM \"Old Stock\".twice" + rest)
                                .values())
                        .containsExactly(2L);
                assertThat(Run.of(federation, "SELECT doubled FROM twice" + rest)
                                .values())
                        .containsExactly(99L);
                assertThat(Run.of(federation, "SELECT doubled FROM \"Twice\"" + rest)
                                .values())
                        .containsExactly(77L);
            }
        }
    }

    @Test
    void aCollationThatChangesEqualityHoldsInItsSourceAndIsRefusedOutside() {
        try (Federation federation = postgres.after(
                """
                CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level1', deterministic = false);
                CREATE TABLE words (w text COLLATE blind);
                INSERT INTO words VALUES ('a'), ('A'), ('á'), ('B'), ('b')
                """,
                Postgres.sqliteBeside(folder, "CREATE TABLE picks (pick TEXT)", "INSERT INTO picks VALUES ('a')"))) {
            assertThat(Run.of(federation, "SELECT w FROM words, picks WHERE w IN ('a', 'c')")
                            .values())
                    .containsExactlyInAnyOrder("a", "A", "á");
            assertThat(Run.of(federation, "SELECT count(DISTINCT w) FROM words").values())
                    .containsExactly(2L);
            assertThatThrownBy(() -> Run.of(federation, "SELECT w FROM words JOIN picks ON w = pick"))
                    .hasMessageContaining("of collation blind");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"default\"", "\"sv-x-icu\""})
    void textIsComparedByCodePointWhateverItsCollation(String collation) {
        try (Federation federation = postgres.after(
                """
                CREATE TABLE words (w text COLLATE %s);
                INSERT INTO words VALUES ('a'), ('A'), ('á'), ('B'), ('b')
                """.formatted(collation),
                Postgres.sqliteBeside(folder, "CREATE TABLE picks (pick TEXT)", "INSERT INTO picks VALUES ('a')"))) {
            Function<String, List<Object>> values =
                    sql -> Run.of(federation, sql).values();

            assertThat(values.apply("SELECT w FROM words ORDER BY w")).containsExactly("A", "B", "a", "b", "á");
            assertThat(values.apply("SELECT w FROM words ORDER BY w LIMIT 2")).containsExactly("A", "B");
            assertThat(values.apply("SELECT w FROM words WHERE w < 'a'")).containsExactlyInAnyOrder("A", "B");
            assertThat(values.apply("SELECT w FROM words WHERE w = 'a'")).containsExactly("a");
            assertThat(values.apply("SELECT w FROM words WHERE w LIKE 'a%'")).containsExactly("a");
            assertThat(values.apply("SELECT max(w) FROM words")).containsExactly("á");
            assertThat(values.apply("SELECT count(DISTINCT w) FROM words")).containsExactly(5L);
            assertThat(values.apply("SELECT w FROM words GROUP BY w")).hasSize(5);
            assertThat(values.apply("SELECT w FROM words UNION SELECT w FROM words"))
                    .hasSize(5);
            assertThat(values.apply("SELECT w FROM words JOIN picks ON w = pick"))
                    .containsExactly("a");
            assertThat(values.apply("SELECT pick FROM picks WHERE pick IN (SELECT w FROM words)"))
                    .containsExactly("a");
        }
    }

    private static Table table(Federation federation, String name) {
        return (Table) federation.symbols().resolve(RelationName.of(name), SourceLocation.NONE);
    }
}
