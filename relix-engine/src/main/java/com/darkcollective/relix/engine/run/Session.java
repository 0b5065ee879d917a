package com.darkcollective.relix.engine.run;

import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.engine.ProgressListener;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.engine.local.LocalEngine;
import com.darkcollective.relix.engine.plan.Schedule;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The connections of one federation. It runs one query at a time, and can be stopped from any thread. */
public final class Session {
    private static final long GRACE_SECONDS = 5;
    private static final Pattern DECIMAL_OVERFLOW =
            Pattern.compile("(?i)(overflow|conversion error|out of range error).*(decimal|hugeint|int128)");

    private final LocalEngine local;
    private final List<Database> databases;
    private final ReentrantLock busy = new ReentrantLock();
    private volatile boolean closed;
    private @Nullable Execution current;

    public Session(LocalEngine local, List<Database> sources) {
        this.local = local;
        this.databases = Lists.concat(sources, List.of(local.database()));
    }

    /** Starts a query, and ends the one before. DuckDB has its whole answer by then, so has met any overflow. */
    public Execution start(Schedule schedule, ProgressListener progress) {
        try {
            return attempt(schedule, progress);
        } catch (SourceException failure) {
            Supplier<Schedule> fallback = schedule.fallback();
            if (fallback == null
                    || closed
                    || !DECIMAL_OVERFLOW
                            .matcher(String.valueOf(failure.getMessage()))
                            .find()) {
                throw failure;
            }
            return attempt(fallback.get(), progress);
        }
    }

    private Execution attempt(Schedule schedule, ProgressListener progress) {
        Execution execution = new Execution(schedule, local.database(), progress);
        return locked(() -> {
            if (current != null) {
                end(current);
            }
            databases.forEach(Database::resume);
            current = execution;
            return during(execution, () -> {
                execution.start();
                return execution;
            });
        });
    }

    /** The next row of a query, or null after the last, which ends it. */
    public @Nullable List<@Nullable Object> next(Execution execution) {
        List<@Nullable Object> row =
                during(execution, () -> Optional.ofNullable(execution.next())).orElse(null);
        if (row == null) {
            end(execution);
        }
        return row;
    }

    /** Does part of a query. Any failure ends it. */
    private <T> T during(Execution execution, Supplier<T> work) {
        return locked(() -> {
            if (closed || current != execution) {
                throw new SourceException("the query has been " + (closed ? "cancelled" : "closed"));
            }
            try {
                return work.get();
            } catch (RuntimeException | Error failure) {
                end(execution);
                throw failure;
            }
        });
    }

    /** Gives back the connections, which drops the local tables and ends each source's snapshot. */
    public void end(Execution execution) {
        locked(() -> {
            if (current == execution) {
                current = null;
                databases.forEach(Database::disconnect);
                if (!closed) {
                    databases.forEach(Database::resume);
                }
            }
            return execution;
        });
    }

    private <T> T locked(Supplier<T> work) {
        busy.lock();
        try {
            return work.get();
        } finally {
            busy.unlock();
        }
    }

    public void cancel() {
        databases.forEach(database -> database.stop("cancelled"));
    }

    /** A connection must not be closed under a thread that is using it, so that thread is given time to notice. */
    public void close() {
        closed = true;
        cancel();
        try {
            if (busy.tryLock() || busy.tryLock(GRACE_SECONDS, TimeUnit.SECONDS)) {
                try {
                    databases.forEach(Database::disconnect);
                } finally {
                    busy.unlock();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            local.removeFiles();
        }
    }
}
