package com.darkcollective.relix.bench.measure;

import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** Halts this JVM when a step takes too long. Nothing gentler stops an optimizer that ignores interrupts. */
final class Watchdog {
    static final int EXIT_STATUS = 124;

    private final Timer timer = new Timer("watchdog", true);
    private @Nullable TimerTask alarm;

    /** Starts a step, and so ends the one before. */
    void allow(Duration limit, Runnable lastWords) {
        if (alarm != null) {
            alarm.cancel();
        }
        alarm = new TimerTask() {
            @Override
            public void run() {
                try {
                    lastWords.run();
                } finally {
                    Runtime.getRuntime().halt(EXIT_STATUS);
                }
            }
        };
        timer.schedule(alarm, limit.toMillis());
    }

    void allow(Duration limit) {
        allow(limit, () -> {});
    }
}
