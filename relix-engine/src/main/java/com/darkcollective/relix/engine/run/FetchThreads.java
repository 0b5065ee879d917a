package com.darkcollective.relix.engine.run;

import com.darkcollective.relix.engine.SourceException;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Threads that work for a caller, who waits for them all and meanwhile does what they hand back. None outlives the wait. */
final class FetchThreads {
    private final Runnable stopAll;
    private final BlockingQueue<Runnable> forCaller = new LinkedBlockingQueue<>();
    private final AtomicReference<@Nullable Throwable> firstFailure = new AtomicReference<>();
    private int running;

    FetchThreads(Runnable stopAll) {
        this.stopAll = stopAll;
    }

    void run(List<Runnable> work) {
        try {
            work.forEach(this::start);
        } catch (OutOfMemoryError noThread) {
            fail(noThread);
        }
        boolean interrupted = false;
        while (running > 0) {
            try {
                forCaller.take().run();
            } catch (InterruptedException e) {
                interrupted = true;
                fail(new SourceException("query: its thread was interrupted", SourceException.Reason.CANCELLED));
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        Throwable failure = firstFailure.get();
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure != null) {
            throw (RuntimeException) failure;
        }
    }

    private void start(Runnable work) {
        Thread thread = new Thread(
                () -> {
                    guarded(work);
                    forCaller.add(() -> running--);
                },
                "relix-fetch");
        thread.setDaemon(true);
        thread.start();
        running++;
    }

    /** Has the caller do something, and waits until it has. */
    void onCaller(Runnable errand) {
        CompletableFuture.runAsync(() -> guarded(errand), forCaller::add).join();
    }

    private void guarded(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | Error failure) {
            fail(failure);
        }
    }

    private void fail(Throwable failure) {
        if (firstFailure.compareAndSet(null, failure)) {
            stopAll.run();
        }
    }
}
