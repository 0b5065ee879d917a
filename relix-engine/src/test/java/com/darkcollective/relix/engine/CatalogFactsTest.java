package com.darkcollective.relix.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.script.ColumnStatistics;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Index;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The indexes, foreign keys and statistics that DuckDB and SQLite give. */
class CatalogFactsTest {
    private static final String TABLES = """
            CREATE TABLE parent (a INTEGER NOT NULL, b INTEGER NOT NULL, PRIMARY KEY (b, a));
            CREATE TABLE t (id INTEGER PRIMARY KEY, kind INTEGER, name TEXT, pa INTEGER, pb INTEGER, FOREIGN KEY (pb, pa) REFERENCES parent (b, a));
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2000)
              INSERT INTO t SELECT 3 * i, CASE WHEN i % 2 = 0 THEN 7 WHEN i % 10 <> 1 THEN i END, 'n' || (i % 4), NULL, NULL FROM n;
            CREATE INDEX by_kind ON t (kind, name);
            CREATE INDEX "by name" ON t (lower(name));
            CREATE VIEW v AS SELECT * FROM t;
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"lite", "duck"})
    void aTableHasItsIndexesAndKeys(String source) {
        try (Shop shop = new Shop(folder, TABLES, TABLES)) {
            Table table = table(shop, source, "t");

            assertThat(table.indexes())
                    .map(CatalogFactsTest::text)
                    .containsExactlyInAnyOrder("by_kind [kind, name]", "by name [Lower(name)]");
            assertThat(table(shop, source, "parent").primaryKey()).containsExactly(1, 0);
            assertThat(table.foreignKeys())
                    .map(ForeignKey::toString)
                    .containsExactly(
                            "[pb, pa] → " + source + ".parent[b, a]" + (source.equals("lite") ? " NOT ENFORCED" : ""));
        }
    }

    @Test
    void sqliteGivesPartialIndexesButNoneInAnotherCollation() {
        try (Shop shop = new Shop(folder, """
                CREATE TABLE t ([a b] INTEGER, s TEXT, p REFERENCES gone);
                CREATE INDEX few ON t (s) WHERE "a b" > 5;
                CREATE INDEX blind ON t (s COLLATE NOCASE);
                CREATE INDEX half ON t ([a b], s COLLATE NOCASE)""", TABLES)) {
            assertThat(table(shop, "lite", "t").indexes())
                    .map(index -> index.name() + " " + index.keys().size() + " " + (index.condition() != null))
                    .containsExactly("half 1 false", "few 1 true");
        }
    }

    @Test
    void duckDbKnowsTheRangeAndTheDistinctValuesOfEachColumn() {
        try (Shop shop = new Shop(folder, TABLES, TABLES)) {
            TableStatistics table = table(shop, "duck", "t").statistics();

            assertThat(table.rows()).hasValue(2000);
            assertThat(column(table, "id").histogram()).containsExactly(3L, 6000L);
            assertThat(column(table, "id").nulls()).hasValue(0);
            assertThat(column(table, "kind").nulls()).isEmpty();
            assertThat(column(table, "name").distinct().orElseThrow()).isBetween(3L, 5L);
            assertThat(column(table, "pa").nulls()).hasValue(1);
        }
    }

    @Test
    void sqliteKnowsWhatAnalyzeFoundInTheIndexes() {
        try (Shop shop = new Shop(folder, TABLES + "ANALYZE", TABLES)) {
            ColumnStatistics kind = column(table(shop, "lite", "t").statistics(), "kind");

            assertThat(kind.nulls()).hasValue(0.1);
            assertThat(kind.common().get(7L)).isCloseTo(0.5, within(0.01));
            assertThat(kind.distinct().orElseThrow()).isBetween(600L, 1000L);
            assertThat(kind.histogram())
                    .startsWith(3L)
                    .endsWith(1999L)
                    .filteredOn(Long.valueOf(7)::equals)
                    .hasSizeBetween(53, 58);
        }
    }

    @Test
    void theStatisticsOfAllSourcesNameASourceOnlyWhereTheyMust() {
        try (Shop shop = new Shop(
                folder,
                TABLES + "CREATE TABLE own (n); INSERT INTO own VALUES (1)",
                TABLES + "CREATE SCHEMA s; CREATE TABLE s.t (n INT)")) {
            assertThat(shop.federation.statistics().tables().entrySet())
                    .map(table -> table.getKey() + " " + table.getValue().rows().orElseThrow())
                    .containsExactly("duck.parent 0", "duck.t 2000", "lite.parent 0", "lite.t 2000", "own 1", "s.t 0");
        }
    }

    private static String text(Index index) {
        return index.name() + " "
                + index.keys().stream()
                        .map(key -> key.value().toString().replace("`", ""))
                        .toList();
    }

    private static ColumnStatistics column(TableStatistics table, String name) {
        return table.columns().get(Name.of(name));
    }

    private static Table table(Shop shop, String source, String name) {
        return (Table) shop.federation.symbols().resolve(RelationName.of(source, name), SourceLocation.NONE);
    }
}
