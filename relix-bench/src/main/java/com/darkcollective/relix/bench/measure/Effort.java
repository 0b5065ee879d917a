package com.darkcollective.relix.bench.measure;

import com.darkcollective.relix.bench.side.Side;
import com.darkcollective.relix.bench.workload.Shape;
import com.darkcollective.relix.bench.workload.Workload;
import java.time.Duration;

/** How long the benchmark spends on its figures. Every side gets the same, but for Catalyst in a quick run. */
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

    Schedule schedule(Side side, Workload workload) {
        boolean shape = workload instanceof Shape;
        return switch (this) {
            case SMOKE -> new Schedule(1, 0, 1, 1, 1);
            case QUICK -> {
                if (side == Side.CATALYST) {
                    yield shape ? new Schedule(1, 1_000, 0, 3, 30) : new Schedule(2, 4_000, 0, 3, 1);
                }
                yield shape ? new Schedule(3, 1_500, 1, 5, 60) : new Schedule(30, 12_000, 1, 3, 10);
            }
            case FULL -> shape ? new Schedule(3, 5_000, 5, 9, 500) : new Schedule(30, 20_000, 2, 7, 100);
        };
    }

    /** A case is timed only if a trial call takes no longer than this. */
    Duration limit(Side side, Workload workload) {
        if (this == FULL || !side.isPeer() || !(workload instanceof Shape)) {
            return PATIENCE;
        }
        return Duration.ofSeconds(side == Side.CATALYST ? 2 : 1);
    }

    /** For a benchmark that goes through a whole corpus in each iteration. */
    Schedule corpusSchedule() {
        return switch (this) {
            case SMOKE -> new Schedule(0, 0, 1, 1, 50);
            case QUICK -> new Schedule(0, 0, 14, 5, 250);
            case FULL -> new Schedule(0, 0, 20, 9, 1_000);
        };
    }

    /** For the searches for an order of joins, of which each round has one iteration for each side and graph. */
    Schedule searchSchedule() {
        return switch (this) {
            case SMOKE -> new Schedule(0, 0, 0, 1, 1);
            case QUICK -> new Schedule(0, 0, 8, 3, 50);
            case FULL -> new Schedule(0, 0, 8, 7, 300);
        };
    }
}
