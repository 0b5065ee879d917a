package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.check.database.RandomDatabases;
import com.darkcollective.relix.analysis.reference.Answer;
import com.darkcollective.relix.analysis.reference.EvaluationException;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.Portability;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.testkit.answer.Rows;
import com.darkcollective.relix.testkit.random.RandomPlan;
import com.darkcollective.relix.testkit.random.RandomPlans;
import com.darkcollective.relix.testkit.sql.RandomSql;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random queries give the same rows wherever their tables are, optimized or not. {@code -Drelix.spread.seed} and
 * {@code -Drelix.spread.count} choose the queries.
 */
class RandomSpreadTest {
    private static final long FIRST_SEED = Long.getLong("relix.spread.seed", 0);
    private static final int COUNT = Integer.getInteger("relix.spread.count", 100);

    /** A divisor of the number of seeds that share their tables. */
    private static final int QUERIES_TO_A_SPREAD = 10;

    private final String postgres = Engines.hasPostgres() ? Engines.postgres().newDatabase() : null;
    private final List<String> faults = new ArrayList<>();
    private final List<String> refusals = new ArrayList<>();
    private int compared;
    private int withRows;
    private int withFetches;

    @TempDir
    Path folder;

    @Test
    void randomSqlGivesTheRowsOfOneDuckDb() throws IOException {
        SqlReader reader = Sql.reader(InputDialect.DUCKDB);
        Engine judge = Engines.of(SqlDialect.DUCKDB);
        for (long seed = FIRST_SEED; seed < FIRST_SEED + COUNT; ) {
            long deal = Math.floorDiv(seed, QUERIES_TO_A_SPREAD);
            SymbolTable tables = SymbolTable.of(
                    reader.read(new SourceText("tables", RandomSql.of(seed).tables()), SymbolTable.empty()));
            judge.load(tables);
            try (Spread spread = new Spread(tables, deal, folder, postgres)) {
                for (; seed < Math.min(FIRST_SEED + COUNT, (deal + 1) * QUERIES_TO_A_SPREAD); seed++) {
                    RandomSql sql = RandomSql.of(seed);
                    try {
                        List<List<Object>> expected = judge.query(sql.query());
                        compare(
                                spread,
                                spread.symbols(),
                                reader.readQuery(sql.query(), spread.symbols()),
                                expected,
                                sql.isOrdered());
                    } catch (Engine.Failure refusedByTheJudge) {
                        // How often this happens shows in the count of comparisons.
                    } catch (UnsupportedSqlException byName) {
                        refusals.add("seed " + seed + ": " + byName.problem());
                    } catch (AssertionError | RuntimeException e) {
                        faults.add("seed " + seed + ", " + spread + "\n" + sql.tables() + sql.query() + "\n" + e);
                    }
                }
            }
        }
        assertThat(refusals)
                .hasSizeLessThanOrEqualTo(COUNT / 50)
                .allMatch(each -> each.endsWith("too large to repeat"));
        conclude(COUNT * 95 / 100);
    }

    /** Each plan has tables of its own, which are slow to load, so there are fewer. */
    @Test
    void randomPlansGiveTheRowsOfTheReferenceEvaluator() throws IOException {
        int count = COUNT / 5;
        for (long seed = FIRST_SEED; seed < FIRST_SEED + count; seed++) {
            RandomPlan random = RandomPlans.standard().generate(seed);
            if (Portability.isPortable(random.plan())) {
                SymbolTable database = RandomDatabases.over(random.symbols())
                        .drawingOn(random.plan())
                        .generate(seed);
                try (Spread spread = new Spread(database, seed, folder, postgres)) {
                    try {
                        comparePlan(spread, database, random.plan());
                    } catch (AssertionError | RuntimeException e) {
                        faults.add(spread + "\n" + new RandomPlan(seed, database, random.plan()) + "\n" + e);
                    }
                }
            }
        }
        conclude(count / 2);
    }

    private void comparePlan(Spread spread, SymbolTable database, RelNode plan) {
        SymbolTable symbols = spread.symbols()
                .with(database.declarations().stream()
                        .filter(each -> !(each instanceof Table))
                        .toList());
        try {
            Answer expected = ReferenceEvaluator.over(database).evaluate(plan);
            boolean ordered =
                    Set.copyOf(expected.ranks()).size() == expected.rows().size();
            compare(spread, symbols, plan, expected.rows(), ordered);
        } catch (EvaluationException | UnsupportedSqlException noAnswer) {
            // How often this happens shows in the count of comparisons.
        }
    }

    private void compare(
            Spread spread, SymbolTable symbols, RelNode query, List<List<Object>> expected, boolean ordered) {
        OptimizationResult result = QueryOptimizer.standard().optimize(query, symbols);
        boolean fetches = false;
        for (RelNode plan : List.of(result.plan(), result.original())) {
            Run run = Run.of(spread.federation().plan(plan));
            Rows.assertSame(run.rows(), expected, ordered, plan + "\n" + run.statements());
            fetches |= !run.fetches().isEmpty();
        }
        compared++;
        withRows += expected.isEmpty() ? 0 : 1;
        withFetches += fetches ? 1 : 0;
    }

    private void conclude(int least) {
        assertThat(faults)
                .withFailMessage(() -> faults.size() + " faults\n\n" + String.join("\n\n", faults))
                .isEmpty();
        assertThat(compared).as("queries compared").isGreaterThanOrEqualTo(least);
        assertThat(withRows).as("queries with rows").isGreaterThanOrEqualTo(compared / 3);
        assertThat(withFetches).as("queries that read a database").isGreaterThanOrEqualTo(compared / 3);
    }
}
