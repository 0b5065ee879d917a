package com.darkcollective.relix.jdbc.federation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.engine.ExecutionPlan;
import com.darkcollective.relix.engine.Limits;
import com.darkcollective.relix.engine.Query;
import com.darkcollective.relix.engine.Result;
import com.darkcollective.relix.engine.SourceException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a statement. It starts on another thread, so that its caller can give up even while a table is being
 * described. Its timeout counts the time that the caller waits, and not what that spends between rows.
 */
final class QueryRun {
    private static final int ATTEMPTS = 3;
    private static final ThreadFactory DAEMONS = work -> {
        Thread thread = new Thread(work, "relix federation");
        thread.setDaemon(true);
        return thread;
    };
    private static final ExecutorService WORKERS = Executors.newCachedThreadPool(DAEMONS);
    private static final ScheduledThreadPoolExecutor CLOCK = new ScheduledThreadPoolExecutor(1, DAEMONS);

    static {
        CLOCK.setRemoveOnCancelPolicy(true);
        CLOCK.setKeepAliveTime(1, TimeUnit.MINUTES);
        CLOCK.allowCoreThreadTimeOut(true);
    }

    private final Limits limits;
    private final int timeout;
    private final CompletableFuture<Rows> answer = new CompletableFuture<>();
    private final AtomicReference<@Nullable SourceException> stopped = new AtomicReference<>();
    private volatile @Nullable Query running;

    // These are guarded by this object's lock.
    private @Nullable Future<?> alarm;
    private long waited;
    private long waitingSince;
    private boolean isWaiting;
    private boolean isOver;

    /** The timeout is in seconds, and 0 is none. */
    QueryRun(Limits limits, int timeout) {
        this.limits = limits;
        this.timeout = timeout;
    }

    Rows start(PreparedQuery query, Parameters parameters) throws SQLException {
        setWaiting(true);
        watch();
        WORKERS.execute(() -> {
            try {
                answer.complete(answer(query, parameters));
            } catch (SQLException | RuntimeException | Error failure) {
                answer.completeExceptionally(failure);
            }
        });
        try {
            return answer.get();
        } catch (InterruptedException e) {
            cancel();
            Thread.currentThread().interrupt();
            throw Faults.of(Objects.requireNonNull(stopped.get()));
        } catch (ExecutionException e) {
            end();
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException fault
                    ? explained(fault)
                    : (SQLException) Objects.requireNonNull(e.getCause());
        } finally {
            setWaiting(false);
        }
    }

    private Rows answer(PreparedQuery query, Parameters parameters) throws SQLException {
        for (int attempt = 1; ; attempt++) {
            try {
                ExecutionPlan plan = query.plan(parameters);
                return query.explains() ? explanation(plan) : run(plan);
            } catch (SourceException failure) {
                query.forget();
                if (failure.reason() != SourceException.Reason.SCHEMA_CHANGED || attempt == ATTEMPTS) {
                    throw failure;
                }
            }
        }
    }

    private Rows explanation(ExecutionPlan plan) {
        end();
        List<List<@Nullable Object>> lines = new ArrayList<>();
        plan.explain().forEach(line -> lines.add(Collections.singletonList(line)));
        return Rows.of(PreparedQuery.EXPLANATION, lines);
    }

    private Rows run(ExecutionPlan plan) {
        Query query = plan.query(limits);
        running = query;
        if (stopped.get() != null) {
            query.cancel();
        }
        Result result = query.run();
        return new Rows() {
            @Override
            public List<Column> columns() {
                return result.columns();
            }

            @Override
            public @Nullable List<@Nullable Object> next() throws SQLException {
                setWaiting(true);
                try {
                    return result.next() ? result.row() : null;
                } catch (RuntimeException fault) {
                    end();
                    throw explained(fault);
                } finally {
                    setWaiting(false);
                }
            }

            @Override
            public void close() {
                end();
                result.close();
            }
        };
    }

    private SQLException explained(RuntimeException fault) {
        return Faults.of(Objects.requireNonNullElse(stopped.get(), fault));
    }

    void cancel() {
        stop("the query was cancelled", SourceException.Reason.CANCELLED);
    }

    private void stop(String text, SourceException.Reason reason) {
        SourceException why = new SourceException(text, reason);
        if (stopped.compareAndSet(null, why)) {
            end();
            Query query = running;
            if (query != null) {
                query.cancel();
            }
            answer.completeExceptionally(why);
        }
    }

    private void setWaiting(boolean on) {
        if (timeout > 0) {
            synchronized (this) {
                long now = System.nanoTime();
                waited += isWaiting ? now - waitingSince : 0;
                waitingSince = now;
                isWaiting = on;
            }
        }
    }

    /** Looks again when the time could first be up, but not so often that an idle result keeps a thread busy. */
    private synchronized void watch() {
        if (timeout == 0 || isOver) {
            return;
        }
        setWaiting(isWaiting);
        long left = TimeUnit.SECONDS.toNanos(timeout) - waited;
        if (left > 0) {
            alarm = CLOCK.schedule(this::watch, Math.max(left / 1_000_000, 20), TimeUnit.MILLISECONDS);
        } else {
            WORKERS.execute(
                    () -> stop("the query passed its timeout of " + timeout + " s", SourceException.Reason.TIMED_OUT));
        }
    }

    private synchronized void end() {
        isOver = true;
        if (alarm != null) {
            alarm.cancel(false);
        }
    }
}
