package com.darkcollective.relix.bench.side;

import com.darkcollective.relix.bench.side.calcite.CalciteTask;
import com.darkcollective.relix.bench.side.calcite.CalciteTextTask;
import com.darkcollective.relix.bench.side.relix.LikeForLike;
import com.darkcollective.relix.bench.side.relix.RelixTask;
import com.darkcollective.relix.bench.side.relix.RelixTextTask;
import com.darkcollective.relix.bench.task.Task;
import com.darkcollective.relix.bench.workload.DefaultPipeline;
import com.darkcollective.relix.bench.workload.Problem;
import com.darkcollective.relix.bench.workload.SqlText;
import com.darkcollective.relix.bench.workload.Workload;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import java.util.Locale;
import java.util.Objects;

/** An optimizer under measurement. All but relix are its peers. */
public enum Side {
    RELIX,
    CALCITE,
    CATALYST;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean isPeer() {
        return this != RELIX;
    }

    /** Does all that is not timed. The task must be run on the thread that prepared it. */
    public Task<?> prepare(Workload workload, String name) {
        Problem problem = workload.problem(name);
        Workload queries = workload instanceof DefaultPipeline pipeline ? pipeline.likeForLike() : workload;
        if (queries instanceof SqlText text) {
            String sql = Objects.requireNonNull(problem.sql());
            return switch (this) {
                case RELIX ->
                    new RelixTextTask(optimizer(workload), sql, text.corpus().dialect(), problem.symbols());
                case CALCITE -> new CalciteTextTask(sql, problem);
                case CATALYST -> throw new IllegalArgumentException("Catalyst writes no SQL");
            };
        }
        return switch (this) {
            case RELIX -> new RelixTask(optimizer(workload), problem);
            case CALCITE -> new CalciteTask(problem);
            case CATALYST -> catalystTask(problem);
        };
    }

    private static QueryOptimizer optimizer(Workload workload) {
        return workload.isLikeForLike() ? LikeForLike.OPTIMIZER : QueryOptimizer.standard();
    }

    /** The class is compiled only in the {@code catalyst} profile. */
    private static Task<?> catalystTask(Problem problem) {
        try {
            return Class.forName(Side.class.getPackageName() + ".catalyst.CatalystTask")
                    .asSubclass(Task.class)
                    .getConstructor(Problem.class)
                    .newInstance(problem);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
