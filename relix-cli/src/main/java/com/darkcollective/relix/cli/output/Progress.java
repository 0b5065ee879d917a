package com.darkcollective.relix.cli.output;

import com.darkcollective.relix.engine.ProgressListener;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Keeps a line on the screen up to date while a query takes long, even if its source is silent. */
public final class Progress implements ProgressListener, AutoCloseable {
    private static final long MILLIS_BETWEEN_UPDATES = 250;

    private final Terminal terminal;
    private final long start = System.nanoTime();
    private final @Nullable Timer timer;
    private volatile String latest = "running";
    private boolean closed;

    /** Shows nothing until the delay is over, and nothing at all unless standard error is a screen. */
    public Progress(Terminal terminal, Duration delay) {
        this.terminal = terminal;
        timer = terminal.hasStatusLine() ? new Timer("relix-progress", true) : null;
        if (timer != null) {
            TimerTask update = new TimerTask() {
                @Override
                public void run() {
                    show();
                }
            };
            timer.schedule(update, delay.toMillis(), MILLIS_BETWEEN_UPDATES);
        }
    }

    @Override
    public void fetched(String source, long rows) {
        latest = FetchReport.rows(rows) + " from " + source;
    }

    private synchronized void show() {
        if (!closed) {
            terminal.status(TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start) + " s: " + latest);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (timer != null) {
            timer.cancel();
            terminal.status("");
        }
    }
}
