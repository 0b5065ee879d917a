package com.darkcollective.relix.conformance.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.conformance.oracle.Plans;
import com.darkcollective.relix.conformance.oracle.Reply;
import com.darkcollective.relix.conformance.oracle.Setup;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlWriter;
import com.darkcollective.relix.sql.WrittenSql;
import com.darkcollective.relix.testkit.sql.RandomProbe;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * On two databases that differ only in the rows that a barrier hides, a query has the same rows, or the same error to
 * the letter. {@code -Drelix.leak.seed} and {@code -Drelix.leak.count} choose the queries.
 */
class HiddenRowsTest {
    private static final long FIRST_SEED = Long.getLong("relix.leak.seed", 0);
    private static final int COUNT = Integer.getInteger("relix.leak.count", 150);
    private static final SymbolTable TABLES = Plans.declare(SymbolTable.empty(), RandomProbe.HARMLESS);
    private static final String ROWS = "rows: ";

    enum Way {
        WRITTEN,
        WRITTEN_AND_OPTIMIZED_AGAIN,
        RUN_IN_ONE_SOURCE,
        RUN_ACROSS_SOURCES;

        boolean isRun() {
            return this == RUN_IN_ONE_SOURCE || this == RUN_ACROSS_SOURCES;
        }
    }

    @TempDir
    Path folder;

    @ParameterizedTest(name = "PostgreSQL, {0}")
    @EnumSource
    void nothingDependsOnAHiddenRowOfPostgres(Way way) {
        check(SqlDialect.POSTGRESQL, way);
    }

    @ParameterizedTest(name = "DuckDB, {0}")
    @EnumSource
    void nothingDependsOnAHiddenRowOfDuckDb(Way way) {
        check(SqlDialect.DUCKDB, way);
    }

    @Test
    void withoutABarrierTheQueriesTellTheDatabasesApart() {
        try (JdbcEngine harmless = Engines.newDuckDb();
                JdbcEngine hostile = Engines.newDuckDb()) {
            harmless.execute(RandomProbe.HARMLESS);
            hostile.execute(RandomProbe.HOSTILE);
            assertThat(LongStream.range(0, 100)
                            .mapToObj(seed -> RandomProbe.of(seed).withoutBarrier())
                            .filter(query -> runs(harmless, query) && !runs(hostile, query)))
                    .hasSizeGreaterThan(5);
        }
    }

    private static boolean runs(JdbcEngine engine, String query) {
        try {
            engine.query(query);
            return true;
        } catch (Engine.Failure failure) {
            return false;
        }
    }

    private void check(SqlDialect dialect, Way way) {
        // A run starts a DuckDB of its own, which takes far longer than the query.
        int count = way.isRun() ? COUNT / 5 : COUNT;
        try (World harmless = new World(dialect, way, RandomProbe.HARMLESS, folder.resolve("a.duckdb"));
                World hostile = new World(dialect, way, RandomProbe.HOSTILE, folder.resolve("b.duckdb"))) {
            List<String> leaks = new ArrayList<>();
            int answered = 0;
            for (long seed = FIRST_SEED; seed < FIRST_SEED + count; seed++) {
                RandomProbe probe = RandomProbe.of(seed);
                String first = harmless.outcome(probe);
                String second = hostile.outcome(probe);
                answered += first.startsWith(ROWS) ? 1 : 0;
                if (!first.equals(second)) {
                    leaks.add("seed " + seed + ": " + probe + "\nharmless: " + first + "\nhostile:  " + second);
                }
            }
            assertThat(leaks)
                    .withFailMessage(() -> leaks.size() + " leaks\n" + String.join("\n\n", leaks))
                    .isEmpty();
            assertThat(answered).as("queries that gave an answer").isGreaterThanOrEqualTo(count / 2);
        }
    }

    /** One of the two databases, and one way to query it. */
    private static final class World implements AutoCloseable {
        private final Way way;
        private final JdbcEngine engine;
        private final Federation federation;
        private final SymbolTable tables;

        World(SqlDialect dialect, Way way, String script, Path file) {
            this.way = way;
            String url = dialect == SqlDialect.POSTGRESQL ? Engines.postgres().newDatabase() : "jdbc:duckdb:" + file;
            engine = dialect == SqlDialect.POSTGRESQL
                    ? Engines.newPostgres(url)
                    : new JdbcEngine(dialect, url, "SET threads = 1");
            Setup.of(script).statements().forEach(engine::execute);
            federation = Federation.of(Source.jdbc("vault", url));
            if (way.isRun()) {
                engine.close();
            }
            tables = switch (way) {
                case WRITTEN, WRITTEN_AND_OPTIMIZED_AGAIN -> TABLES;
                case RUN_IN_ONE_SOURCE -> federation.symbols();
                case RUN_ACROSS_SOURCES ->
                    federation
                            .symbols()
                            .with(TABLES.declarations().stream()
                                    .filter(each -> each instanceof Table table
                                            && !table.name().name().text().equals("secrets"))
                                    .toList());
            };
        }

        /** All that the query's author sees. */
        String outcome(RandomProbe probe) {
            SymbolTable symbols = Plans.declare(
                    probe.rowFilter()
                            .map(filter ->
                                    tables.withRowFilter(RelationName.of("secrets"), Notation.parseExpression(filter)))
                            .orElse(tables),
                    probe.views());
            OptimizationResult result = optimize(InputDialect.POSTGRESQL, probe.query(), symbols);
            try {
                Reply reply = way.isRun()
                        ? Reply.of(federation.plan(result.plan(), probe.parameters()))
                        : written(result, probe.parameters());
                return ROWS + reply.rows().stream().map(List::toString).sorted().toList();
            } catch (RelixException | SQLException failure) {
                return failure.toString();
            }
        }

        private Reply written(OptimizationResult first, List<Object> parameters) throws SQLException {
            SqlWriter writer = Sql.writer(engine.dialect());
            OptimizationResult last = way == Way.WRITTEN_AND_OPTIMIZED_AGAIN
                    ? optimize(
                            InputDialect.valueOf(engine.dialect().name()),
                            writer.write(first.plan()).text(),
                            TABLES)
                    : first;
            boolean back = engine.dialect() == SqlDialect.POSTGRESQL || way == Way.WRITTEN_AND_OPTIMIZED_AGAIN;
            SqlWriter positional = writer.withPositionalParameters();
            WrittenSql sql = back ? positional.writeBack(last.plan(), last.original()) : positional.write(last.plan());
            return Reply.of(
                    engine.connection(),
                    sql.text(),
                    sql.parameters().stream()
                            .map(number -> parameters.get(number - 1))
                            .toList());
        }

        private static OptimizationResult optimize(InputDialect from, String query, SymbolTable symbols) {
            return QueryOptimizer.standard().optimize(Sql.reader(from).readQuery(query, symbols), symbols);
        }

        @Override
        public void close() {
            federation.close();
            engine.close();
        }
    }
}
