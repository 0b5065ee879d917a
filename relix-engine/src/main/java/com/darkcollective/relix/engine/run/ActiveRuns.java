package com.darkcollective.relix.engine.run;

import com.darkcollective.relix.engine.Limits;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The runs of one federation that have begun and not ended. For any thread. */
public final class ActiveRuns {
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final ZoneId zone;
    private final Set<Run> running = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    public ActiveRuns(ZoneId zone) {
        this.zone = zone;
    }

    public Run newRun(Limits limits) {
        return new Run(this, zone, limits);
    }

    void enter(Run run) {
        running.add(run);
        if (closed) {
            run.cancel();
        }
    }

    void leave(Run run) {
        running.remove(run);
    }

    public void cancel() {
        running.forEach(Run::cancel);
    }

    /** A connection must not be closed under a thread that is using it, so each such thread is given time to notice. */
    public void close() {
        closed = true;
        cancel();
        long deadline = System.nanoTime() + GRACE.toNanos();
        running.forEach(run -> run.awaitEnd(deadline - System.nanoTime()));
    }
}
