package com.darkcollective.relix.bench.measure;

import com.darkcollective.relix.bench.side.Side;
import com.darkcollective.relix.bench.workload.Shape;
import com.darkcollective.relix.bench.workload.Workload;
import java.time.Duration;

/** How long the benchmark spends on its figures. Every side gets the same. */
public enum Effort {
    /** Only shows that the harness works. */
    SMOKE,
    QUICK,
    FULL;

    /**
     * A JVM first makes whole passes over the cases, until it has made {@code passes} and spent {@code passMillis}.
     * Then come the rounds, in which each case in turn has one JMH iteration.
     */
    record Schedule(int passes, int passMillis, int warmUpRounds, int rounds, int iterationMillis) {}

    /** The time allowed for any one step that has no tighter limit. */
    static final Duration PATIENCE = Duration.ofSeconds(60);

    Schedule schedule(Workload workload) {
        boolean shape = workload instanceof Shape;
        return switch (this) {
            case SMOKE -> new Schedule(1, 0, 1, 1, 1);
            case QUICK -> shape ? new Schedule(3, 1_000, 4, 7, 130) : new Schedule(30, 5_000, 1, 3, 30);
            case FULL -> shape ? new Schedule(3, 5_000, 5, 9, 500) : new Schedule(30, 20_000, 2, 7, 100);
        };
    }

    /** A case is timed only if a trial call takes no longer than this. */
    Duration limit(Side side, Workload workload) {
        return this != FULL && side.isPeer() && workload instanceof Shape ? Duration.ofSeconds(1) : PATIENCE;
    }
}
