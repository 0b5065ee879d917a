package com.darkcollective.relix.bench.side.calcite;

import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.bench.task.Task;
import com.darkcollective.relix.bench.workload.Problem;
import com.darkcollective.relix.bench.workload.Survey;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.rel2sql.RelToSqlConverter;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.dialect.PostgresqlSqlDialect;

/** Parses, validates, converts, optimizes, and unparses for PostgreSQL. The catalog is built beforehand. */
public final class CalciteTextTask implements Task<CalciteTextTask.Written> {
    public record Written(RelNode plan, String sql) {}

    private final String sql;
    private final Catalog catalog;
    private final boolean hasSubquery;

    public CalciteTextTask(String sql, Problem problem) {
        this.sql = SqlConversion.respell(sql);
        catalog = new Catalog(problem.symbols());
        hasSubquery = problem.query().containsAny(KindSet.SUBQUERIES);
    }

    @Override
    public Written optimize() {
        RelNode plan = CalciteTask.optimize(SqlConversion.convert(sql, catalog), hasSubquery);
        SqlNode statement = new RelToSqlConverter(PostgresqlSqlDialect.DEFAULT)
                .visitRoot(plan)
                .asStatement();
        return new Written(
                plan, statement.toSqlString(PostgresqlSqlDialect.DEFAULT).getSql());
    }

    @Override
    public Survey survey(Written result) {
        return CalciteSurvey.of(result.plan());
    }
}
