package com.darkcollective.relix.bench.side;

import com.darkcollective.relix.bench.side.calcite.CalciteTask;
import com.darkcollective.relix.bench.side.calcite.CalciteTextTask;
import com.darkcollective.relix.bench.side.relix.RelixTask;
import com.darkcollective.relix.bench.side.relix.RelixTextTask;
import com.darkcollective.relix.bench.task.Task;
import com.darkcollective.relix.bench.workload.Problem;
import com.darkcollective.relix.sql.InputDialect;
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
    public Task<?> prepare(Problem problem) {
        return switch (this) {
            case RELIX -> new RelixTask(problem);
            case CALCITE -> new CalciteTask(problem);
            case CATALYST -> catalystTask(problem);
        };
    }

    /** Prepares the whole path, from the problem's SQL text to SQL text. */
    public Task<?> prepareText(Problem problem, InputDialect dialect) {
        String sql = Objects.requireNonNull(problem.sql());
        return switch (this) {
            case RELIX -> new RelixTextTask(sql, dialect, problem.symbols());
            case CALCITE -> new CalciteTextTask(sql, problem);
            case CATALYST -> throw new IllegalArgumentException("Catalyst writes no SQL");
        };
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
