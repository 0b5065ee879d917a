package com.darkcollective.relix.bench.side.relix;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.bench.task.Task;
import com.darkcollective.relix.bench.workload.Survey;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;

/** Reads SQL, optimizes it, and writes it for PostgreSQL. */
public record RelixTextTask(QueryOptimizer optimizer, String sql, InputDialect dialect, SymbolTable symbols)
        implements Task<RelixTextTask.Written> {
    public record Written(RelNode plan, String sql) {}

    @Override
    public Written optimize() {
        RelNode query = Sql.reader(dialect).readQuery(sql, symbols);
        RelNode plan = optimizer.optimize(query, symbols).plan();
        return new Written(plan, Sql.writer(SqlDialect.POSTGRESQL).write(plan).text());
    }

    @Override
    public Survey survey(Written result) {
        return RelixSurvey.of(result.plan());
    }
}
