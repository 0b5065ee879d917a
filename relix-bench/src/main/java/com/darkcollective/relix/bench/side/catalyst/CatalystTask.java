package com.darkcollective.relix.bench.side.catalyst;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.bench.task.Task;
import com.darkcollective.relix.bench.workload.Problem;
import com.darkcollective.relix.bench.workload.Survey;
import org.apache.spark.sql.catalyst.optimizer.Optimizer;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Runs Spark's whole optimizer on a plan that is already analyzed. */
public final class CatalystTask implements Task<LogicalPlan> {
    private final Optimizer optimizer = Session.optimizer();
    private final LogicalPlan query;

    public CatalystTask(Problem problem) {
        String sql = problem.sql();
        query = sql != null
                ? Session.analyze(sql, problem.symbols())
                : CatalystTranslation.translate(
                        Binder.bind(problem.query(), problem.symbols()).plan(), problem.symbols());
    }

    /** A plan remembers the rules that did nothing to it, so each call starts from a clone, as Spark's own calls do. */
    @Override
    public LogicalPlan optimize() {
        return optimizer.execute(query.clone());
    }

    @Override
    public Survey survey(LogicalPlan plan) {
        return CatalystSurvey.of(plan);
    }
}
