package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.Statistics;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.build.Plans;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** A query that is answered from a materialized view gives what PostgreSQL gives for its text, to the type and the scale. */
class MaterializedViewsTest {
    private static final QueryOptimizer OPTIMIZER =
            QueryOptimizer.standard().withMaterializedViews().explaining();
    private static final String SCHEMA = resource("schema.sql");

    @Test
    void viewsAnswerWhatTheyHoldAsTheyAreWrittenAndAsPostgreSqlPrintsThem() throws SQLException {
        SoftAssertions softly = new SoftAssertions();
        List<String> paragraphs = List.of(resource("cases.txt").split("\n\n", -1));
        StringBuilder script = new StringBuilder();
        for (int i = 1; i < paragraphs.size(); i++) {
            script.append(paragraphs
                    .get(i)
                    .replaceAll("(?m)^SELECT.*$", "")
                    .replaceAll("(?m)^(\\w): (.*)$", "CREATE MATERIALIZED VIEW $1" + i + " AS $2;"));
        }
        try (Postgres postgres = new Postgres();
                Federation federation =
                        postgres.after(SCHEMA + resource("rows.sql") + script + "ANALYZE sale, v3, w3, x3")) {
            for (SymbolTable symbols : List.of(schema(SCHEMA + script), federation.symbols())) {
                for (int i = 1; i < paragraphs.size(); i++) {
                    String own = "." + i;
                    QueryOptimizer optimizer = OPTIMIZER.withMaterializedViews(
                            view -> view.name().name().text().matches(own));
                    for (String line : paragraphs
                            .get(i)
                            .lines()
                            .filter(each -> each.contains(" => "))
                            .toList()) {
                        check(line, i, optimizer, symbols, postgres, softly);
                    }
                }
            }
        }
        softly.assertAll();
    }

    /** Only the views of its own paragraph, which end in that number, may answer a query. */
    private static void check(
            String line,
            int paragraph,
            QueryOptimizer optimizer,
            SymbolTable symbols,
            Postgres postgres,
            SoftAssertions softly)
            throws SQLException {
        String[] sides = line.split(" => ", 2);
        OptimizationResult result =
                optimizer.optimize(Sql.reader(InputDialect.POSTGRESQL).readQuery(sides[0], symbols), symbols);
        String sql =
                Sql.writer(SqlDialect.POSTGRESQL).write(result.plan()).text().replace(Postgres.NAME + ".", "");
        String shown = line + "\n" + sql + "\n" + reasons(result);
        if (sides[1].length() == 1) {
            softly.assertThat(tables(result))
                    .as("%s", shown)
                    .contains(sides[1] + paragraph)
                    .doesNotContain("sale");
        } else {
            softly.assertThat(reasons(result)).as("%s", shown).contains(sides[1]);
            softly.assertThat(tables(result)).as("%s", shown).doesNotContain("v" + paragraph);
        }
        softly.assertThat(answer(sql, postgres)).as("%s", shown).isEqualTo(answer(sides[0], postgres));
    }

    @Test
    void aSourcesViewIsUsedOnlyIfItIsPopulatedAndMayBeRead() {
        try (Postgres postgres = new Postgres();
                Federation owner = postgres.after("""
                CREATE TABLE t (a int, b int); CREATE TABLE u (a int); INSERT INTO t VALUES (1, 2), (1, 3);
                CREATE SCHEMA "Marts";
                CREATE MATERIALIZED VIEW "Marts"."By a" AS SELECT a, sum(b) AS "Sum" FROM t GROUP BY a;
                CREATE MATERIALIZED VIEW hollow AS SELECT a FROM u WITH NO DATA;
                CREATE ROLE reads_no_view; GRANT SELECT ON t TO reads_no_view;
                INSERT INTO t VALUES (1, 100)""");
                Federation guest =
                        Federation.of(Source.jdbc("db", postgres.url() + "&options=-c%20role%3Dreads_no_view"))) {
            String sum = "SELECT sum(b) FROM t";
            assertThat(Run.of(owner.plan(optimized(sum, owner.symbols()).plan()))
                            .values())
                    .containsExactly(5L);
            assertThat(Run.of(owner, sum).values()).containsExactly(105L);
            assertThat(reasons(optimized("SELECT a FROM u", owner.symbols()))).contains("not populated");
            assertThat(reasons(optimized(sum, guest.symbols()))).contains("may not read it");
        }
    }

    @Test
    void noViewGoesPastARowFilterOfItsTablesOrItsOwn() {
        SymbolTable symbols = schema("CREATE TABLE t (a int, b int); CREATE MATERIALIZED VIEW v AS SELECT a, b FROM t");
        assertThat(tables(optimized("SELECT b FROM t", symbols))).containsExactly("v");
        for (String filtered : List.of("t", "v")) {
            OptimizationResult result = optimized(
                    "SELECT b FROM t",
                    symbols.withRowFilter(
                            RelationName.of(filtered), Plans.column("a").eq(1).build()));
            assertThat(tables(result)).containsExactly("t");
            assertThat(reasons(result)).contains("row filter");
        }
    }

    @Test
    void theOneRowOfAViewWithNoKeysIsNotTakenForAGroup() {
        SymbolTable symbols = schema("CREATE TABLE t (a int); CREATE MATERIALIZED VIEW v AS SELECT count(*) FROM t");
        assertThat(tables(optimized("SELECT count(*) FROM t", symbols))).containsExactly("v");
        for (String nullForNoRows : List.of("max(1)", "sum(2)")) {
            assertThat(tables(optimized("SELECT " + nullForNoRows + " FROM t", symbols)))
                    .containsExactly("t");
        }
    }

    @Test
    void aViewFollowsLaterChangesToItsTable() {
        SymbolTable first =
                schema("CREATE TABLE t (a int, b int, c int); CREATE MATERIALIZED VIEW v AS SELECT a FROM t");
        SymbolTable later = Sql.reader(InputDialect.POSTGRESQL)
                .readLeniently(new SourceText("later", """
                ALTER TABLE t RENAME a TO z; ALTER TABLE t RENAME b TO a; ALTER TABLE t DROP c; ALTER TABLE t RENAME TO u;
                CREATE TABLE t (a int); ALTER MATERIALIZED VIEW v RENAME TO w; CREATE INDEX ON w (a)"""), first)
                .symbols();
        assertThat(tables(optimized("SELECT z FROM u", later))).containsExactly("w");
        assertThat(tables(optimized("SELECT a FROM u", later))).containsExactly("u");
        assertThat(tables(optimized("SELECT a FROM t", later))).containsExactly("t");
    }

    @Test
    void aLookupThroughAnIndexBeatsAScanOfAView() {
        SymbolTable symbols = schema(
                        "CREATE TABLE t (id int PRIMARY KEY, a int); CREATE MATERIALIZED VIEW v AS SELECT id, a FROM t WHERE a > 0")
                .withStatistics(Statistics.of(Map.of(
                        RelationName.of("t"), TableStatistics.ofRows(1_000_000),
                        RelationName.of("v"), TableStatistics.ofRows(50_000))));
        assertThat(tables(optimized("SELECT id FROM t WHERE a = 7", symbols))).containsExactly("v");
        assertThat(reasons(optimized("SELECT a FROM t WHERE a > 0 AND id = 7", symbols)))
                .contains("an index of t");
    }

    private static SymbolTable schema(String sql) {
        return Sql.reader(InputDialect.POSTGRESQL).readSchema(sql);
    }

    private static OptimizationResult optimized(String sql, SymbolTable symbols) {
        return OPTIMIZER.optimize(Sql.reader(InputDialect.POSTGRESQL).readQuery(sql, symbols), symbols);
    }

    private static List<String> tables(OptimizationResult result) {
        return result.scans().stream()
                .map(scan -> scan.table().name().name().text())
                .toList();
    }

    private static String reasons(OptimizationResult result) {
        return result.declined().stream()
                .filter(each -> each.code().startsWith("VIEW"))
                .toList()
                .toString();
    }

    /** The heading, and then the rows as text, sorted. */
    private static List<String> answer(String sql, Postgres postgres) throws SQLException {
        try (Statement statement = postgres.owner().connection().createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> lines = new ArrayList<>();
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                StringBuilder line = new StringBuilder();
                for (int i = 1; i <= width; i++) {
                    line.append(result.getString(i)).append('|');
                }
                lines.add(line.toString());
            }
            Collections.sort(lines);
            for (int i = width; i > 0; i--) {
                lines.add(
                        0,
                        result.getMetaData().getColumnLabel(i) + " "
                                + result.getMetaData().getColumnTypeName(i) + " "
                                + result.getMetaData().getPrecision(i));
            }
            return lines;
        }
    }

    private static String resource(String name) {
        try (InputStream in =
                Objects.requireNonNull(MaterializedViewsTest.class.getResourceAsStream("/materialized/" + name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
