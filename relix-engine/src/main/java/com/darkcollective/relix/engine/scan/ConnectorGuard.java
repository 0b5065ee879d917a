package com.darkcollective.relix.engine.scan;

import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.engine.catalog.Redaction;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stands between relix and the code of one connector. That runs on threads of its own, so that it can be given up on
 * even if it ignores an interrupt, and whatever it throws becomes a {@link SourceException} that names the source.
 *
 * @param timeout the longest that one call may take, or null
 */
public record ConnectorGuard(String source, @Nullable Duration timeout, Redaction redaction) {
    /** Makes a call that may reach the source. */
    public <T> T await(Callable<T> call) {
        return await(call, stopper -> {});
    }

    /** The same, and hands over the means to give up on it. */
    <T> T await(Callable<T> call, Consumer<Runnable> onStop) {
        FutureTask<T> task = new FutureTask<>(() -> Objects.requireNonNull(call.call(), "its connector gave null"));
        onStop.accept(() -> task.cancel(true));
        start(task);
        try {
            return task.get(timeoutNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw failure(Objects.requireNonNull(e.getCause()));
        } catch (CancellationException e) {
            throw cancelled();
        } catch (TimeoutException e) {
            throw timedOut();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw cancelled();
        } finally {
            task.cancel(true);
        }
    }

    /** Makes a call that answers at once. */
    public <T> T ask(Supplier<T> question) {
        try {
            return Objects.requireNonNull(question.get(), "its connector gave null");
        } catch (RuntimeException | LinkageError e) {
            throw failure(e);
        }
    }

    Thread start(Runnable work) {
        Thread thread = new Thread(work, "relix source " + source);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    long timeoutNanos() {
        return timeout == null ? Long.MAX_VALUE : TimeUnit.NANOSECONDS.convert(timeout);
    }

    SourceException timedOut() {
        return new SourceException(
                "source " + source + ": timed out after " + TimeUnit.NANOSECONDS.toMillis(timeoutNanos()) / 1000.0
                        + " s",
                SourceException.Reason.TIMED_OUT);
    }

    SourceException cancelled() {
        return new SourceException("source " + source + ": cancelled", SourceException.Reason.CANCELLED);
    }

    SourceException failure(String problem) {
        return new SourceException("source " + source + ": " + redaction.apply(problem));
    }

    /** What was thrown is not kept as a cause, since it may hold a secret. Its stack is, for the connector's author. */
    SourceException failure(Throwable thrown) {
        SourceException failure = failure(problem(thrown));
        failure.setStackTrace(thrown.getStackTrace());
        return failure;
    }

    private static String problem(Throwable thrown) {
        if (thrown instanceof RelixException own) {
            return own.problem();
        }
        if (thrown instanceof UncheckedIOException wrapper && wrapper.getCause() != null) {
            return problem(wrapper.getCause());
        }
        String message = thrown.getMessage();
        boolean speaksForItself =
                thrown.getClass() == IOException.class || thrown.getClass() == IllegalArgumentException.class;
        return message != null && speaksForItself ? message : thrown.toString();
    }
}
