package com.darkcollective.relix.bench.measure;

import com.darkcollective.relix.bench.side.Side;
import com.darkcollective.relix.bench.workload.Shape;
import com.darkcollective.relix.bench.workload.Workload;
import java.time.Duration;

/** How long the benchmark spends on its figures. */
public enum Effort {
    /** Only shows that the harness works. */
    SMOKE,
    QUICK,
    FULL;

    /**
     * The sides warm up until they have made {@code passes} over the cases and spent the time. Then come the
     * rounds, in which everything that is compared has one turn.
     */
    record Schedule(int passes, int warmUpMillis, int rounds, int turnMillis) {
        Duration warmUp() {
            return Duration.ofMillis(warmUpMillis);
        }

        Duration turn() {
            return Duration.ofMillis(turnMillis);
        }
    }

    /** The time allowed for any one step that has no tighter limit. */
    static final Duration PATIENCE = Duration.ofSeconds(60);

    Schedule schedule(Workload workload) {
        boolean shape = workload instanceof Shape;
        return switch (this) {
            case SMOKE -> new Schedule(0, 0, 2, 1);
            case QUICK -> shape ? new Schedule(2, 3_000, 7, 40) : new Schedule(15, 28_000, 7, 4);
            case FULL -> shape ? new Schedule(3, 10_000, 15, 300) : new Schedule(30, 120_000, 21, 20);
        };
    }

    /** For the phases and the threads, whose turns go through a whole corpus many times. */
    Schedule corpusSchedule() {
        return switch (this) {
            case SMOKE -> new Schedule(0, 0, 2, 10);
            case QUICK -> new Schedule(0, 14_000, 11, 100);
            case FULL -> new Schedule(0, 30_000, 21, 500);
        };
    }

    /** A size of a shape is timed only if a trial call takes no longer than this. */
    Duration limit(Side side) {
        if (this == FULL || !side.isPeer()) {
            return PATIENCE;
        }
        return Duration.ofSeconds(side == Side.CATALYST ? 2 : 1);
    }
}
