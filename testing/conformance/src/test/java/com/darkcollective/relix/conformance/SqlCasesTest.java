package com.darkcollective.relix.conformance;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.testkit.cases.CaseFile;
import com.darkcollective.relix.testkit.cases.Cases;
import com.darkcollective.relix.testkit.source.MySqlServer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each case sets a trap for an optimizer. Its rows hold before and after, on the reference evaluator and on every engine. */
class SqlCasesTest {
    static List<CaseFile> cases() {
        return Cases.in("cases/sql");
    }

    static Stream<Arguments> casesOnEngines() {
        return cases().stream()
                .flatMap(file -> Stream.of(SqlDialect.DUCKDB, SqlDialect.POSTGRESQL, SqlDialect.SPARK)
                        .map(dialect -> Arguments.of(file, dialect)));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void onTheReferenceEvaluator(CaseFile file) {
        for (InputDialect from : InputDialect.values()) {
            Script script = Sql.reader(from).read(file.source(), SymbolTable.empty());
            SymbolTable symbols = SymbolTable.of(script);
            OptimizationResult result =
                    QueryOptimizer.standard().optimize(script.queries().get(0), symbols);
            file.checkRows(
                    ReferenceEvaluator.over(symbols).evaluate(result.original()).rows());
            file.checkRows(ReferenceEvaluator.over(symbols)
                    .evaluate(Notation.parseRelation(result.plan().toString()))
                    .rows());
        }
    }

    @ParameterizedTest
    @MethodSource("casesOnEngines")
    void onAnEngine(CaseFile file, SqlDialect dialect) {
        check(file, Engines.of(dialect));
    }

    @ParameterizedTest
    @MethodSource("casesOnMySql")
    void onMySql(CaseFile file, MySqlServer server) {
        check(file, Engines.mySql(server));
    }

    static Stream<Arguments> casesOnMySql() {
        return cases().stream()
                .flatMap(file -> Stream.of(MySqlServer.values()).map(server -> Arguments.of(file, server)));
    }

    private static void check(CaseFile file, Engine engine) {
        Script script = Sql.reader(InputDialect.POSTGRESQL).read(file.source(), SymbolTable.empty());
        SymbolTable symbols = SymbolTable.of(script);
        engine.load(symbols);
        RelNode plan = QueryOptimizer.standard()
                .optimize(script.queries().get(0), symbols)
                .plan();
        file.checkRows(engine.query(Sql.writer(engine.dialect()).write(plan).text()).stream()
                .map(row -> withTruths(row, plan))
                .toList());
    }

    /** MySQL's truth values are the numbers 1 and 0. */
    private static List<Object> withTruths(List<Object> row, RelNode plan) {
        return IntStream.range(0, row.size())
                .mapToObj(i -> plan.heading().get(i).type().equals(Type.BOOLEAN) && row.get(i) instanceof Number bit
                        ? bit.intValue() == 1
                        : row.get(i))
                .toList();
    }
}
