package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.darkcollective.relix.analysis.Statistics;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.script.Check;
import com.darkcollective.relix.ast.script.ColumnStatistics;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.conformance.oracle.Plans;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.engine.StatisticsFile;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The indexes, foreign keys and statistics that PostgreSQL gives. */
class PostgresFactsTest {
    @Test
    void aTableHasItsIndexes() {
        try (Postgres postgres = new Postgres();
                Federation federation = postgres.after("""
                CREATE FUNCTION own(int) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT 1';
                CREATE TABLE "T" (a int, b int, "S" varchar(9), PRIMARY KEY (b, a));
                CREATE INDEX few ON "T" (lower("S"), a DESC) INCLUDE (b) WHERE b > 5;
                CREATE INDEX hashed ON "T" USING hash (own(a));
                CREATE TABLE whole (k int) PARTITION BY LIST (k);
                CREATE INDEX ON whole (k)""")) {
            Table table = table(federation, "T");

            assertThat(table.primaryKey()).containsExactly(1, 0);
            assertThat(table.indexes())
                    .map(index -> index.name() + " " + index.method() + " "
                            + index.keys().size() + " " + index.condition())
                    .containsExactly("few btree 2 `b` > 5", "hashed hash 1 null");
            assertThat(table(federation, "whole").indexes()).hasSize(1);
        }
    }

    @Test
    void aTableHasTheChecksThatBindAllItsRows() {
        try (Postgres postgres = new Postgres();
                Federation federation = postgres.after("""
                CREATE TABLE "T" (a int CHECK (a > 0));
                ALTER TABLE "T" ADD CHECK (a < 9) NOT VALID;
                CREATE TABLE elder (a int CHECK (a > 0) NO INHERIT);
                CREATE TABLE heir () INHERITS (elder)""")) {
            Table table = table(federation, "T");

            assertThat(table.checks())
                    .map(Check::toString)
                    .containsExactlyInAnyOrder("CHECK (`a` > 0)", "CHECK (`a` < 9) NOT VALID");
            assertThat(table.listsEveryIndex()).isTrue();
            assertThat(table(federation, "elder").checks()).isEmpty();
        }
    }

    @Test
    void aForeignKeyIsTrustedOnlyIfItHoldsOfTheRowsThatCanBeSeen() {
        try (Postgres postgres = new Postgres();
                Federation federation = postgres.after("""
                CREATE SCHEMA s;
                CREATE TABLE s.whole (a int, b int, PRIMARY KEY (b, a)) PARTITION BY LIST (a);
                CREATE TABLE s.part PARTITION OF s.whole DEFAULT;
                CREATE TABLE p (id int PRIMARY KEY);
                CREATE TABLE guarded (id int PRIMARY KEY);
                ALTER TABLE guarded ENABLE ROW LEVEL SECURITY;
                CREATE TABLE t (x int, y int, FOREIGN KEY (y, x) REFERENCES s.whole, FOREIGN KEY (x) REFERENCES p DEFERRABLE,
                  FOREIGN KEY (x) REFERENCES guarded);
                ALTER TABLE t ADD FOREIGN KEY (y) REFERENCES p NOT VALID;
                CREATE TABLE loose (x int REFERENCES p);
                ALTER TABLE loose DISABLE TRIGGER ALL""")) {
            assertThat(table(federation, "t").foreignKeys())
                    .map(ForeignKey::toString)
                    .containsExactly(
                            "[y, x] → s.whole[b, a]",
                            "[x] → warehouse.p[id] DEFERRABLE",
                            "[x] → warehouse.guarded[id] NOT ENFORCED",
                            "[y] → warehouse.p[id] NOT VALID");
            assertThat(table(federation, "loose").foreignKeys()).singleElement().matches(key -> !key.isTrusted());
        }
    }

    @Test
    void theStatisticsAreOfAllTheValuesAndReadBack() {
        try (Postgres postgres = new Postgres();
                Federation federation = postgres.after("""
                CREATE TABLE t (id int, kind int, day date, name text, tags int[]) PARTITION BY HASH (id);
                CREATE TABLE even PARTITION OF t FOR VALUES WITH (MODULUS 2, REMAINDER 0);
                CREATE TABLE odd PARTITION OF t FOR VALUES WITH (MODULUS 2, REMAINDER 1);
                INSERT INTO t SELECT i, CASE WHEN i % 2 = 0 THEN 0 WHEN i % 10 <> 1 THEN i END,
                  CASE WHEN i > 9 THEN DATE '2020-01-01' + i ELSE 'infinity' END, 'é",' || i % 2, ARRAY[i % 2, 1] FROM generate_series(1, 1000) i;
                ANALYZE t;
                CREATE TABLE fresh (n int) WITH (autovacuum_enabled = off);
                CREATE VIEW v AS TABLE t""")) {
            TableStatistics table = table(federation, "t").statistics();
            ColumnStatistics kind = column(table, "kind");

            assertThat(table.rows()).hasValue(1000);
            assertThat(column(table, "id").distinct()).hasValue(1000);
            assertThat(kind.nulls().orElseThrow()).isCloseTo(0.1, within(1e-6));
            assertThat(kind.common()).isEqualTo(Map.of(0L, 0.5));
            assertThat(kind.histogram())
                    .hasSize(101)
                    .endsWith(999L)
                    .filteredOn(Long.valueOf(0)::equals)
                    .hasSize(56);
            assertThat(column(table, "name").common()).containsOnlyKeys("é\",0", "é\",1");

            Statistics read =
                    StatisticsFile.parse(new SourceText("file", StatisticsFile.format(federation.statistics())));
            assertThat(read.tables().keySet()).map(RelationName::toString).containsExactly("even", "fresh", "odd", "t");
            assertThat(read.tables().get(RelationName.of("fresh")).rows()).isEmpty();
            SymbolTable declared = Plans.declare(
                    SymbolTable.empty(), "CREATE TABLE t (id int, kind int, day date, name text, tags int[])");
            assertThat(((Table) declared.withStatistics(read).find(RelationName.of("t"))).statistics())
                    .usingRecursiveComparison()
                    .isEqualTo(table);
        }
    }

    @Test
    void noValueComesFromUnderRowLevelSecurityOrFromATableThatMayNotBeRead() {
        try (Postgres postgres = new Postgres();
                Federation owner = postgres.after("""
                CREATE TABLE pay AS SELECT i % 2 AS tenant, 'secret' || i % 2 AS note FROM generate_series(1, 100) i;
                CREATE TABLE closed AS SELECT 1 AS n;
                ANALYZE pay, closed;
                ALTER TABLE pay ENABLE ROW LEVEL SECURITY;
                CREATE POLICY own ON pay USING (tenant = 0);
                CREATE ROLE statistician LOGIN;
                GRANT SELECT ON pay TO statistician""");
                Federation tenant =
                        Federation.of(Source.jdbc("db", postgres.url() + "&options=-c%20role=statistician"))) {
            assertThat(StatisticsFile.format(owner.statistics()))
                    .contains("closed", "note")
                    .doesNotContain("secret");
            assertThat(StatisticsFile.format(tenant.statistics()))
                    .contains("pay")
                    .doesNotContain("closed", "note", "secret");
        }
    }

    @Test
    void aViewThatNeedsTheApplicationsSettingHasNoStatistics() {
        try (Postgres postgres = new Postgres();
                Federation federation = postgres.after("""
                CREATE TABLE t AS SELECT 1 AS tenant;
                CREATE VIEW mine AS SELECT * FROM t WHERE tenant = current_setting('app.tenant')::int""")) {
            Table mine = table(federation, "mine");

            assertThat(mine.columns()).hasSize(1);
            assertThat(mine.statistics().rows()).isEmpty();
        }
    }

    private static ColumnStatistics column(TableStatistics table, String name) {
        return table.columns().get(Name.of(name));
    }

    private static Table table(Federation federation, String name) {
        return (Table) federation.symbols().resolve(RelationName.of(name), SourceLocation.NONE);
    }
}
