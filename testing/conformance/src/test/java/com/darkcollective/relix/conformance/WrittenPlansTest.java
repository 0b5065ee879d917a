package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.check.database.RandomDatabases;
import com.darkcollective.relix.analysis.reference.Answer;
import com.darkcollective.relix.analysis.reference.EvaluationException;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.conformance.engine.Approximation;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.Portability;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.testkit.answer.Rows;
import com.darkcollective.relix.testkit.cases.CaseFile;
import com.darkcollective.relix.testkit.cases.Cases;
import com.darkcollective.relix.testkit.random.RandomPlan;
import com.darkcollective.relix.testkit.random.RandomPlans;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every operator of the algebra, written as SQL, gives the rows that the reference evaluator gives. */
class WrittenPlansTest {
    private static final int PLANS = Integer.getInteger("relix.plans", 300);

    static Stream<Arguments> casesOnEngines() {
        return Cases.algebra().stream()
                .filter(file -> file.rows().isPresent())
                .flatMap(file -> Engines.enabled().stream().map(dialect -> Arguments.of(file, dialect)));
    }

    @ParameterizedTest
    @MethodSource("casesOnEngines")
    void anAlgebraCaseGivesItsRows(CaseFile file, SqlDialect dialect) {
        Script script = Notation.parse(file.source());
        SymbolTable symbols = SymbolTable.of(script);
        RelNode plan = QueryOptimizer.standard()
                .optimize(script.queries().get(0), symbols)
                .plan();
        Engine engine = Engines.of(dialect);
        engine.load(symbols);
        file.checkRows(engine.query(Approximation.whereRefused(dialect, plan)));
    }

    @ParameterizedTest
    @EnumSource(
            value = SqlDialect.class,
            names = {"DUCKDB", "POSTGRESQL", "SQLITE"})
    void randomPlansGiveTheirRows(SqlDialect dialect) {
        Engine engine = Engines.of(dialect);
        int compared = 0;
        for (long seed = 0; seed < PLANS; seed++) {
            RandomPlan random = RandomPlans.standard().generate(seed);
            OptimizationResult result = QueryOptimizer.standard().optimize(random.plan(), random.symbols());
            RelNode plan = seed % 2 == 0 ? result.plan() : result.original();
            if (Portability.isPortable(plan)
                    && compare(
                            plan,
                            RandomDatabases.over(random.symbols())
                                    .drawingOn(plan)
                                    .generate(seed),
                            engine)) {
                compared++;
            }
        }
        assertThat(compared).isGreaterThan(PLANS / 2);
    }

    private static boolean compare(RelNode plan, SymbolTable database, Engine engine) {
        try {
            Answer expected = ReferenceEvaluator.over(database).evaluate(plan);
            String sql = Sql.writer(engine.dialect()).write(plan).text();
            engine.load(database);
            Rows.assertSame(
                    engine.query(sql),
                    expected.rows(),
                    Set.copyOf(expected.ranks()).size() == expected.rows().size(),
                    plan + "\n" + sql);
            return true;
        } catch (EvaluationException | UnsupportedSqlException noAnswer) {
            return false;
        }
    }
}
