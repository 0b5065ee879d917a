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
     * A JVM warms up with whole passes over its cases, until it has made {@code passes} and spent its time. Then come the
     * rounds, in which everything that is compared has one turn.
     */
    record Schedule(int passes, int warmUpMillis, int rounds, int turnMillis) {
        /** The peers have more code to compile. */
        Duration warmUp(Side side) {
            return Duration.ofMillis(side.isPeer() ? warmUpMillis * 3L / 2 : warmUpMillis);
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
            case QUICK -> shape ? new Schedule(2, 2_000, 7, 40) : new Schedule(15, 9_000, 7, 4);
            case FULL -> shape ? new Schedule(3, 10_000, 15, 300) : new Schedule(30, 30_000, 21, 20);
        };
    }

    /** For the phases and the threads, whose turns go through a whole corpus many times. */
    Schedule corpusSchedule() {
        return switch (this) {
            case SMOKE -> new Schedule(0, 0, 2, 10);
            case QUICK -> new Schedule(0, 9_000, 11, 100);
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
