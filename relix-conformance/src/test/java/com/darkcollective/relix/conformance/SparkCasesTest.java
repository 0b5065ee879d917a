package com.darkcollective.relix.conformance;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.SourceDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.testkit.cases.CaseFile;
import com.darkcollective.relix.testkit.cases.Cases;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The SQL cases and the algebra cases give their rows on Spark, before and after optimizing. */
class SparkCasesTest {
    static List<CaseFile> sql() {
        return Cases.in("cases/sql");
    }

    static List<CaseFile> algebra() {
        return Cases.algebra().stream().filter(file -> file.rows().isPresent()).toList();
    }

    @ParameterizedTest
    @MethodSource
    void sql(CaseFile file) {
        check(file, Sql.reader(SourceDialect.POSTGRESQL).read(file.source(), SymbolTable.empty()));
    }

    @ParameterizedTest
    @MethodSource
    void algebra(CaseFile file) {
        check(file, Notation.parse(file.source()));
    }

    private static void check(CaseFile file, Script script) {
        Engine spark = Engines.of(SqlDialect.SPARK);
        SymbolTable symbols = SymbolTable.of(script);
        spark.load(symbols);
        OptimizationResult result =
                QueryOptimizer.standard().optimize(script.queries().get(0), symbols);
        Stream.of(result.plan(), result.original())
                .map(plan -> Sql.writer(SqlDialect.SPARK).write(plan).text())
                .distinct()
                .forEach(sql -> file.checkRows(spark.query(sql)));
    }
}
