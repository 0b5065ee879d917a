package com.darkcollective.relix.engine.jdbc;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Something to do later, unless it is called off. */
public final class Alarm {
    private final CompletableFuture<Boolean> due = new CompletableFuture<>();

    private Alarm() {}

    @SuppressWarnings("FutureReturnValueIgnored") // The action throws nothing.
    public static Alarm after(Duration delay, Runnable action) {
        Alarm alarm = new Alarm();
        alarm.due
                .completeOnTimeout(true, delay.toMillis(), TimeUnit.MILLISECONDS)
                .thenAcceptAsync(rang -> action.run());
        return alarm;
    }

    public void cancel() {
        due.cancel(false);
    }
}
