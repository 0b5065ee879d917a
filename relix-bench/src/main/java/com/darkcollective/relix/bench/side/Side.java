package com.darkcollective.relix.bench.side;

import com.darkcollective.relix.bench.side.calcite.CalciteTask;
import com.darkcollective.relix.bench.workload.Problem;
import java.util.Locale;

/** An optimizer under measurement. All but relix are its peers. */
public enum Side {
    RELIX,
    CALCITE;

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
        };
    }
}
