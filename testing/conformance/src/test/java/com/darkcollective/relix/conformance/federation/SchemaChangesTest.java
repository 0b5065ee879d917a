package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.engine.ExecutionPlan;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Limits;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.engine.connector.ConnectorTable;
import com.darkcollective.relix.engine.connector.RowSink;
import com.darkcollective.relix.engine.connector.Scan;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One federation follows its sources. A query read after a change sees it, and one read before is right or refused. */
class SchemaChangesTest {
    private static final String SHOP =
            "CREATE TABLE t (a BIGINT); INSERT INTO t VALUES (1); CREATE TABLE u (a BIGINT PRIMARY KEY); INSERT INTO u VALUES (1)";

    @TempDir
    Path folder;

    private String url;

    private Federation open(String engine) throws SQLException {
        if (engine.equals("postgresql")) {
            try (Postgres postgres = new Postgres()) {
                url = postgres.url();
            }
        } else {
            url = "jdbc:" + engine + ":" + folder.resolve("shop.db");
        }
        change(SHOP);
        return Federation.of(Source.jdbc("s", url));
    }

    private void change(String script) throws SQLException {
        try (Connection owner = DriverManager.getConnection(url);
                Statement statement = owner.createStatement()) {
            for (String sql : script.split(";", -1)) {
                statement.execute(sql);
            }
        }
    }

    private static RelNode optimized(SymbolTable symbols, String sql) {
        return QueryOptimizer.standard()
                .optimize(Sql.reader(InputDialect.POSTGRESQL).readQuery(sql, symbols), symbols)
                .plan();
    }

    private static void assertStale(ThrowingCallable use) {
        assertThatThrownBy(use)
                .hasMessageStartingWith("source s: ")
                .isInstanceOfSatisfying(
                        SourceException.class,
                        failure -> assertThat(failure.reason()).isEqualTo(SourceException.Reason.SCHEMA_CHANGED));
    }

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "duckdb", "postgresql"})
    void columnsAndTablesComeAndGo(String engine) throws SQLException {
        try (Federation federation = open(engine)) {
            ExecutionPlan old = Run.plan(federation, "SELECT * FROM t");
            ExecutionPlan other = Run.plan(federation, "SELECT * FROM u");

            change("ALTER TABLE t ADD COLUMN b BIGINT DEFAULT 7; CREATE TABLE v (c BIGINT); INSERT INTO v VALUES (3)");
            assertThat(Run.of(federation, "SELECT * FROM t, v").rows()).containsExactly(List.of(1L, 7L, 3L));
            assertStale(old::run);

            change("DROP TABLE t; CREATE INDEX ON_A ON u (a); INSERT INTO u VALUES (2)");
            assertThatThrownBy(() -> Run.plan(federation, "SELECT * FROM t"))
                    .hasMessageContaining("unknown relation t");
            assertThat(Run.of(other).values()).containsExactlyInAnyOrder(1L, 2L);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "duckdb", "postgresql"})
    void noPlanOutlivesTheKeyThatLetItDropAJoin(String engine) throws SQLException {
        try (Federation federation = open(engine)) {
            String sql = "SELECT t.a FROM t LEFT JOIN u ON u.a = t.a";
            SymbolTable kept = federation.symbols();
            RelNode prepared = optimized(kept, sql);
            ExecutionPlan old = federation.plan(prepared);
            assertThat(Run.of(old).statements()).doesNotContain("JOIN");

            change("DROP TABLE u; CREATE TABLE u (a BIGINT); INSERT INTO u VALUES (1), (1)");

            assertStale(old::run);
            assertStale(() -> federation.plan(prepared));
            assertThat(Run.of(federation.plan(optimized(kept, sql))).values()).containsExactly(1L, 1L);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "duckdb", "postgresql"})
    void aSourceThatThePlanDoesWithoutIsCheckedToo(String engine) throws IOException, SQLException {
        open(engine).close();
        Path file = Files.writeString(folder.resolve("wanted.csv"), "a\n1\n");
        try (Federation federation = Federation.of(Source.jdbc("s", url), Source.files("wanted", file))) {
            String sql = "SELECT wanted.a FROM wanted LEFT JOIN u ON u.a = wanted.a";
            SymbolTable symbols = federation.symbols();
            RelNode once = optimized(symbols, sql);
            RelNode twice = QueryOptimizer.standard().optimize(once, symbols).plan();
            ExecutionPlan old = federation.plan(twice);
            assertThat(old.fetches()).isEmpty();
            change("INSERT INTO u VALUES (2)");
            assertThat(Run.of(old).values()).containsExactly(1L);

            change("DROP TABLE u; CREATE TABLE u (a BIGINT); INSERT INTO u VALUES (1), (1)");

            assertStale(old::run);
            assertStale(() -> federation.plan(once));
            assertThat(Run.of(federation, sql).values()).containsExactly(1L, 1L);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT DISTINCT a FROM u", "SELECT n FROM (VALUES (1), (2)) v (n) LEFT JOIN u ON a = n"})
    void noPlanOutlivesAConnectorsKey(String sql) {
        Table keyless = Table.of("u", TableColumn.notNull("a", Type.BIGINT));
        AtomicReference<Table> description = new AtomicReference<>(keyless.withPrimaryKey("a"));
        try (Federation federation = Federation.of(connector(description::get))) {
            ExecutionPlan old = federation.plan(optimized(federation.symbols(), sql));
            assertThatCode(() -> Run.of(old)).doesNotThrowAnyException();
            description.set(keyless);
            assertStale(old::run);
        }
    }

    @Test
    void aConnectorThatHangsWhileItIsCheckedCanBeGivenUp() {
        Semaphore answers = new Semaphore(1_000);
        try (Federation federation = Federation.of(connector(() -> {
            answers.acquireUninterruptibly();
            return Table.of("u", TableColumn.of("a", Type.BIGINT));
        }))) {
            ExecutionPlan plan = Run.plan(federation, "SELECT a FROM u");
            answers.drainPermits();
            assertThatThrownBy(plan.query(Limits.none().withTime(Duration.ofMillis(50)))::run)
                    .hasMessageContaining("passed the time limit");
        } finally {
            answers.release();
        }
    }

    private static Source connector(Supplier<Table> description) {
        return Source.connector(
                "s",
                () -> Map.of("u", new ConnectorTable() {
                    @Override
                    public Table describe() {
                        return description.get();
                    }

                    @Override
                    public void scan(Scan scan, RowSink rows) {
                        rows.add(List.of(1L));
                    }
                }));
    }

    @Test
    void postgresViewsConstraintsAndFunctionsAreFollowed() throws SQLException {
        try (Federation federation = open("postgresql")) {
            change("CREATE VIEW v AS SELECT a FROM u WHERE a > 0");
            ExecutionPlan view = Run.plan(federation, "SELECT a FROM v");
            change("CREATE OR REPLACE VIEW v AS SELECT a FROM u WHERE a > 5");
            assertStale(view::run);
            assertThat(Run.of(federation, "SELECT a FROM v").rows()).isEmpty();

            ExecutionPlan distinct = Run.plan(federation, "SELECT DISTINCT a FROM u");
            change("ALTER TABLE u DROP CONSTRAINT u_pkey; INSERT INTO u VALUES (1)");
            assertStale(distinct::run);
            assertThat(Run.of(federation, "SELECT DISTINCT a FROM u").values()).containsExactly(1L);

            change("CREATE FUNCTION twice(n BIGINT) RETURNS BIGINT LANGUAGE sql AS 'SELECT 2 * n'");
            assertThat(Run.of(federation, "SELECT twice(a) FROM t").values()).containsExactly(2L);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TRUNCATE t; INSERT INTO t VALUES (2)",
                "ALTER TABLE t ALTER a TYPE BIGINT USING a + 1",
                "DROP TABLE t; CREATE TABLE t (a BIGINT); INSERT INTO t VALUES (2)"
            })
    void aTableThatIsReplacedUnderASnapshotIsNotTakenToBeEmpty(String replacement) throws SQLException {
        try (Federation federation = open("postgresql")) {
            ExecutionPlan plan = Run.plan(federation, "SELECT a FROM t");
            // A fetch is announced after the snapshot has been taken, and before its statement is sent.
            assertStale(() -> plan.run(
                    (source, rows) -> assertThatCode(() -> change(replacement)).doesNotThrowAnyException()));
            assertThat(Run.of(federation, "SELECT a FROM t").values()).containsExactly(2L);
        }
    }

    @Test
    void aRowFilterStillHoldsForATableThatHasChanged() throws SQLException {
        try (Federation federation = open("sqlite")) {
            SymbolTable filtered =
                    federation.symbols().withRowFilter(RelationName.of("t"), Notation.parseExpression("a = 1"));
            change("INSERT INTO t VALUES (2); ALTER TABLE t ADD COLUMN b BIGINT DEFAULT 7");
            assertThat(Run.of(federation, "SELECT b FROM t").values()).containsExactly(7L, 7L);

            assertThat(Run.of(federation.plan(optimized(filtered, "SELECT * FROM t")))
                            .rows())
                    .containsExactly(List.of(1L, 7L));
        }
    }

    @Test
    void aNewKindOfValueInSqliteIsNoticed() throws SQLException {
        try (Federation federation = open("sqlite")) {
            change("CREATE TABLE w (x); INSERT INTO w VALUES (1)");
            assertThat(Run.of(federation, "SELECT x FROM w").values()).containsExactly(1L);
            change("UPDATE w SET x = 'one'");
            assertThat(Run.of(federation, "SELECT x FROM w").values()).containsExactly("one");
        }
    }

    @Test
    void filesAreFollowed() throws IOException, SQLException {
        Files.writeString(folder.resolve("t.csv"), "a\n1\n");
        Path parts = Files.createDirectory(folder.resolve("p"));
        url = "jdbc:duckdb:";
        change("COPY (SELECT 1::BIGINT AS n) TO '" + parts.resolve("1.parquet") + "'");
        try (Federation federation = Federation.of(Source.files("s", folder))) {
            ExecutionPlan csv = Run.plan(federation, "SELECT * FROM t");
            ExecutionPlan parquet = Run.plan(federation, "SELECT * FROM p");

            Files.writeString(folder.resolve("t.csv"), "a,b\n1,x\n");
            change("COPY (SELECT 2::BIGINT AS n) TO '" + parts.resolve("2.parquet") + "'");

            assertStale(parquet::run);
            assertStale(csv::run);
            assertThat(Run.of(federation, "SELECT b, n FROM t, p ORDER BY n").rows())
                    .containsExactly(List.of("x", 1L), List.of("x", 2L));
        }
    }

    @Test
    void sourcesTablesAndKeysAreListed() throws SQLException {
        try (Federation federation = open("sqlite")) {
            assertThat(federation.sources()).containsExactly("s");
            List<RelationName> tables = federation.tables("S");
            assertThat(tables).map(RelationName::toString).containsExactly("s.t", "s.u");
            assertThat(federation.describe("s", tables.get(1)).map(Table::uniqueKeys))
                    .contains(List.of(List.of(0)));

            ExecutionPlan old = Run.plan(federation, "SELECT * FROM t");
            change("DROP TABLE u");
            assertThat(federation.describe("s", tables.get(1))).isEmpty();
            assertThatThrownBy(() -> federation.tables("x")).hasMessage("there is no source named x");
            federation.refresh();
            assertStale(old::run);
        }
    }
}
