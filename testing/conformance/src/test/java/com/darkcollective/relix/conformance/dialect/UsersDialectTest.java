package com.darkcollective.relix.conformance.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.check.database.RandomDatabases;
import com.darkcollective.relix.analysis.reference.Answer;
import com.darkcollective.relix.analysis.reference.EvaluationException;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.Portability;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.DialectProfile;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.testkit.answer.Rows;
import com.darkcollective.relix.testkit.cases.CaseFile;
import com.darkcollective.relix.testkit.cases.Cases;
import com.darkcollective.relix.testkit.random.RandomPlan;
import com.darkcollective.relix.testkit.random.RandomPlans;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What is written for a user's profile gives the right rows on a real engine. The rest is refused by name. */
class UsersDialectTest {
    private static final int PLANS = Integer.getInteger("relix.plans", 200);

    /** Lists integers, text and their order, and nothing else. */
    private static final class Least implements DialectProfile {
        private final StandardSql standard = new StandardSql();

        @Override
        public String name() {
            return "the least SQL";
        }

        @Override
        public String identifier(Name name) {
            return standard.identifier(name);
        }

        @Override
        public String string(String text) {
            return standard.string(text);
        }

        @Override
        public Set<Capability> capabilities() {
            return Set.of(Capability.NULL_ORDERING, Capability.CODE_POINT_ORDER);
        }

        @Override
        public String typeName(Type type) {
            return type.kind() == TypeKind.DECIMAL || type.equals(Type.DATE) ? null : standard.typeName(type);
        }
    }

    /** Each with the percentage of the cases, at least, that can be written. Random plans use more, and so fewer can. */
    static Stream<Arguments> profiles() {
        return Stream.of(
                Arguments.of(new StandardSql(), SqlDialect.DUCKDB, 80),
                Arguments.of(new StandardSql(), SqlDialect.POSTGRESQL, 80),
                Arguments.of(new Least(), SqlDialect.DUCKDB, 10));
    }

    @ParameterizedTest
    @MethodSource("profiles")
    void eachCaseGivesItsRowsOrIsRefused(DialectProfile profile, SqlDialect on, int percent) {
        Engine engine = Engines.of(on);
        List<CaseFile> cases = Stream.concat(Cases.in("cases/sql").stream(), Cases.algebra().stream())
                .filter(file -> file.rows().isPresent())
                .toList();
        int ran = 0;
        for (CaseFile file : cases) {
            Script script = file.name().endsWith(".sql")
                    ? Sql.reader(InputDialect.POSTGRESQL).read(file.source(), SymbolTable.empty())
                    : Notation.parse(file.source());
            SymbolTable symbols = SymbolTable.of(script);
            String sql = written(
                    profile,
                    QueryOptimizer.standard()
                            .optimize(script.queries().get(0), symbols)
                            .plan());
            if (sql != null) {
                engine.load(symbols);
                file.checkRows(engine.query(sql));
                ran++;
            }
        }
        assertThat(ran).isBetween(cases.size() * percent / 100, cases.size() - 1);
    }

    @ParameterizedTest
    @MethodSource("profiles")
    void eachRandomPlanGivesItsRowsOrIsRefused(DialectProfile profile, SqlDialect on, int percent) {
        Engine engine = Engines.of(on);
        int ran = 0;
        for (long seed = 0; seed < PLANS; seed++) {
            RandomPlan random = RandomPlans.standard().generate(seed);
            OptimizationResult result = QueryOptimizer.standard().optimize(random.plan(), random.symbols());
            RelNode plan = seed % 2 == 0 ? result.plan() : result.original();
            String sql = Portability.isPortable(plan) ? written(profile, plan) : null;
            if (sql != null
                    && compare(
                            plan,
                            sql,
                            RandomDatabases.over(random.symbols())
                                    .drawingOn(plan)
                                    .generate(seed),
                            engine)) {
                ran++;
            }
        }
        assertThat(ran).isGreaterThan(PLANS * percent / 500);
    }

    private static boolean compare(RelNode plan, String sql, SymbolTable database, Engine engine) {
        Answer expected;
        try {
            expected = ReferenceEvaluator.over(database).evaluate(plan);
        } catch (EvaluationException noAnswer) {
            return false;
        }
        engine.load(database);
        boolean ordered = Set.copyOf(expected.ranks()).size() == expected.rows().size();
        Rows.assertSame(engine.query(sql), expected.rows(), ordered, plan + "\n" + sql);
        return true;
    }

    private static String written(DialectProfile profile, RelNode plan) {
        try {
            return Sql.writer(profile).write(plan).text();
        } catch (UnsupportedSqlException refused) {
            assertThat(refused.getMessage()).containsPattern("cannot write .+ for " + profile.name() + ": ");
            return null;
        }
    }
}
