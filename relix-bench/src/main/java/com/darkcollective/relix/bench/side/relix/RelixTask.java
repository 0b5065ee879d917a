package com.darkcollective.relix.bench.side.relix;

import com.darkcollective.relix.bench.task.Task;
import com.darkcollective.relix.bench.workload.Problem;
import com.darkcollective.relix.bench.workload.Survey;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;

/** Binds the query and optimizes it, as a user of the library would. */
public record RelixTask(QueryOptimizer optimizer, Problem problem) implements Task<OptimizationResult> {
    @Override
    public OptimizationResult optimize() {
        return optimizer.optimize(problem.query(), problem.symbols());
    }

    @Override
    public Survey survey(OptimizationResult result) {
        return RelixSurvey.of(result.plan());
    }
}
