package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.build.Plans;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A source's view is opened only where that changes nothing, and none shows the rows that a filter hides. */
class SourceViewsTest {
    @Test
    void aViewIsOpenedOnlyWhereThatSavesWorkAndChangesNothing() {
        try (Postgres postgres = new Postgres();
                Federation owner = postgres.after("""
                CREATE SCHEMA marts;
                CREATE TABLE marts.shop (id int PRIMARY KEY, city text NOT NULL);
                CREATE TABLE sale (id int PRIMARY KEY, shop int NOT NULL REFERENCES marts.shop, amount numeric(10, 2));
                CREATE TABLE other (a int);
                INSERT INTO marts.shop VALUES (1, 'Oslo'), (2, 'Rome'); INSERT INTO sale VALUES (1, 1, 10), (2, 2, 20);
                CREATE VIEW wide AS SELECT s.id, amount, city FROM sale s JOIN marts.shop t ON t.id = s.shop;
                CREATE VIEW wider AS SELECT * FROM wide;
                CREATE VIEW fenced WITH (security_barrier) AS SELECT * FROM wide;
                CREATE MATERIALIZED VIEW by_city AS SELECT city, sum(amount) FROM wide GROUP BY 1;
                CREATE FUNCTION sales() RETURNS bigint STABLE LANGUAGE sql AS 'SELECT count(*) FROM sale';
                CREATE VIEW counted AS SELECT sales();
                CREATE VIEW apart AS SELECT a FROM other;
                CREATE ROLE reads_wide; GRANT SELECT ON wide, sale, marts.shop TO reads_wide""");
                Federation guest =
                        Federation.of(Source.jdbc("db", postgres.url() + "&options=-c%20role%3Dreads_wide"))) {
            SymbolTable symbols = owner.symbols();
            String ids = "SELECT id FROM wide ORDER BY 1";
            assertThat(tables(ids, symbols)).containsExactly("sale");
            assertThat(values(ids, symbols, owner)).containsExactly(1L, 2L);
            assertThat(tables("SELECT w.id FROM wider w", symbols)).containsExactly("sale");
            assertThat(tables("SELECT sum(amount) FROM wider", symbols)).containsExactly("by_city");
            assertThat(tables("SELECT * FROM wide", symbols)).containsExactly("wide");
            assertThat(tables("SELECT id FROM fenced", symbols)).containsExactly("fenced");
            assertThat(tables(ids, symbols.withViewsKept())).containsExactly("wide");
            assertThat(tables(ids, guest.symbols())).containsExactly("wide");
            assertThat(values(ids, guest.symbols(), guest)).containsExactly(1L, 2L);

            for (String relation : List.of("sale", "wide")) {
                SymbolTable filtered = filtered(symbols, relation);
                assertThat(values(ids, filtered, owner)).containsExactly(2L);
                assertThat(values("SELECT id FROM wider", filtered, owner)).containsExactly(2L);
                assertThat(tables("SELECT a FROM apart", filtered)).containsExactly("apart");
                assertRefused(filtered, "fenced", "by_city", "counted");
            }
            assertRefused(filtered(symbols, "sale").withViewsKept(), "wide");
            assertThat(values("SELECT id FROM fenced", filtered(filtered(symbols, "sale"), "fenced"), owner))
                    .containsExactly(2L);
        }
    }

    @Test
    void noViewOfSqliteOrDuckDbGoesPastARowFilter(@TempDir Path folder) {
        String[] script = {
            "CREATE TABLE t (id int)",
            "CREATE TABLE u (id int)",
            "CREATE VIEW v AS SELECT id FROM t",
            "CREATE VIEW w AS SELECT id FROM v",
            "CREATE VIEW apart AS SELECT id FROM u"
        };
        String url = "jdbc:duckdb:" + folder.resolve("views.duckdb");
        new JdbcEngine(SqlDialect.DUCKDB, url, script).close();
        for (Source source : List.of(Postgres.sqliteBeside(folder, script), Source.jdbc("duck", url))) {
            try (Federation federation = Federation.of(source)) {
                SymbolTable filtered = filtered(federation.symbols(), "t");
                assertRefused(filtered, "v", "w");
                assertThat(tables("SELECT id FROM apart", filtered)).containsExactly("apart");
            }
        }
    }

    @Test
    void noDeclaredMaterializedViewGoesPastARowFilter() {
        SymbolTable symbols = Sql.reader(InputDialect.POSTGRESQL).readSchema("""
                CREATE TABLE t (id int); CREATE VIEW v AS SELECT id FROM t;
                CREATE MATERIALIZED VIEW m AS SELECT id FROM v; CREATE MATERIALIZED VIEW n AS SELECT id FROM m""");
        assertRefused(filtered(symbols, "t"), "m", "n");
        assertThat(tables("SELECT id FROM m", filtered(filtered(symbols, "t"), "m")))
                .containsExactly("m");
    }

    private static void assertRefused(SymbolTable symbols, String... views) {
        for (String view : views) {
            assertThatThrownBy(() -> optimized("SELECT * FROM " + view, symbols))
                    .hasMessageContaining(view + " needs a row filter of its own");
        }
    }

    private static SymbolTable filtered(SymbolTable symbols, String relation) {
        return symbols.withRowFilter(
                RelationName.of(relation), Plans.column("id").eq(2).build());
    }

    private static OptimizationResult optimized(String sql, SymbolTable symbols) {
        return QueryOptimizer.standard()
                .withTarget(Sql.planner(SqlDialect.POSTGRESQL))
                .withMaterializedViews()
                .optimize(Sql.reader(InputDialect.POSTGRESQL).readQuery(sql, symbols), symbols);
    }

    private static List<String> tables(String sql, SymbolTable symbols) {
        return Lists.map(
                optimized(sql, symbols).scans(),
                scan -> scan.table().name().name().text());
    }

    private static List<@Nullable Object> values(String sql, SymbolTable symbols, Federation federation) {
        return Run.of(federation.plan(optimized(sql, symbols).plan())).values();
    }
}
