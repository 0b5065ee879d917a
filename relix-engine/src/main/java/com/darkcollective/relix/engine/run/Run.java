package com.darkcollective.relix.engine.run;

import com.darkcollective.relix.engine.Limits;
import com.darkcollective.relix.engine.ProgressListener;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.engine.SourceException.Reason;
import com.darkcollective.relix.engine.jdbc.Alarm;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.engine.jdbc.Link;
import com.darkcollective.relix.engine.local.LocalEngine;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What belongs to one run of one query: a connection to each source that it reads, an embedded DuckDB, its limits and
 * its cancellation. One thread at a time takes it a {@link #step} further, and any thread may stop it.
 */
public final class Run {
    /**
     * Something to fetch into the embedded DuckDB.
     *
     * @param source fetches with equal sources are made in turn, since they share a connection and so a snapshot
     * @param work is given the connection to DuckDB that it may use
     */
    record Task(Object source, Consumer<Link> work) {}

    private record Stop(Reason reason, String text) {}

    private final ActiveRuns runs;
    private final Limits limits;
    private final LocalEngine local;
    private final Map<Database, Link> links = new ConcurrentHashMap<>();
    private final List<Consumer<String>> stoppers = new CopyOnWriteArrayList<>();
    private final AtomicReference<@Nullable Stop> stopped = new AtomicReference<>();
    private final AtomicBoolean begun = new AtomicBoolean();
    private final AtomicLong fetched = new AtomicLong();
    private final ReentrantLock busy = new ReentrantLock();
    private volatile ProgressListener progress = (source, rows) -> {};
    private volatile String subject = "query";
    private volatile @Nullable Alarm deadline;
    private volatile @Nullable FetchThreads threads;

    Run(ActiveRuns runs, ZoneId zone, Limits limits) {
        this.runs = runs;
        this.limits = limits;
        this.local = new LocalEngine(zone, limits);
    }

    /** This run's own connection to a source. All its statements see one snapshot. */
    Link on(Database source) {
        Link link = links.computeIfAbsent(source, Database::link);
        Stop stop = stopped.get();
        if (stop != null) {
            link.stop(stop.text());
        }
        return link;
    }

    /** This run's own embedded DuckDB, for the thread that runs the query. */
    Link duckDb() {
        return on(local.database());
    }

    /** Has something else told why, if the run is stopped. It is called on any thread, and perhaps twice. */
    void onStop(Consumer<String> stopper) {
        stoppers.add(stopper);
        Stop stop = stopped.get();
        if (stop != null) {
            stopper.accept(stop.text());
        }
    }

    /** Does these at the same time, and returns when all have ended. The first that fails stops the others. */
    void together(List<Task> tasks) {
        Map<Object, List<Task>> bySource =
                tasks.stream().collect(Collectors.groupingBy(Task::source, LinkedHashMap::new, Collectors.toList()));
        if (bySource.size() < 2) {
            tasks.forEach(task -> task.work().accept(duckDb()));
            return;
        }
        List<Runnable> work = new ArrayList<>();
        for (List<Task> inTurn : bySource.values()) {
            Link duckDb = on(local.beside(duckDb()));
            work.add(() -> {
                inTurn.forEach(task -> task.work().accept(duckDb));
                duckDb.disconnect();
            });
        }
        FetchThreads started = new FetchThreads(() -> interrupt("cancelled"));
        threads = started;
        try {
            started.run(work);
        } finally {
            threads = null;
        }
    }

    /** Counts a row that has come from a source. */
    void count(String source) {
        long most = limits.fetchedRows().orElse(Long.MAX_VALUE);
        if (most != Long.MAX_VALUE && fetched.incrementAndGet() > most) {
            throw new SourceException(
                    "source " + source + ": the query passed its limit of " + most + " rows fetched",
                    Reason.OVER_LIMIT);
        }
    }

    /** Tells the listener, on the thread that runs the query. */
    void report(String source, long rows) {
        FetchThreads active = threads;
        if (active == null) {
            progress.fetched(source, rows);
        } else {
            active.onCaller(() -> progress.fetched(source, rows));
        }
    }

    /** {@code whole} is the source that runs all of the query, if one does. */
    void begin(@Nullable Database whole, ProgressListener listener) {
        if (begun.getAndSet(true)) {
            throw new IllegalStateException("a query runs once; ask its plan for another");
        }
        progress = listener;
        subject = whole == null ? subject : "source " + whole.name();
        runs.enter(this);
        limits.time()
                .ifPresent(time -> deadline = Alarm.after(
                        time,
                        () -> stop(Reason.TIMED_OUT, "passed the time limit of " + time.toMillis() / 1000.0 + " s")));
    }

    /** Does part of the query. Any failure ends it. */
    <T extends @Nullable Object> T step(Supplier<T> work) {
        busy.lock();
        try {
            Stop stop = stopped.get();
            if (stop != null) {
                throw new SourceException(subject + ": " + stop.text());
            }
            return work.get();
        } catch (SourceException failure) {
            SourceException explained = explained(failure);
            close();
            throw explained;
        } catch (RuntimeException | Error failure) {
            close();
            throw failure;
        } finally {
            busy.unlock();
            endIfStopped();
        }
    }

    private SourceException explained(SourceException failure) {
        Stop stop = stopped.get();
        if (stop == null) {
            return local.explained(failure);
        }
        return new SourceException(
                failure.problem().endsWith(stop.text()) ? failure.problem() : subject + ": " + stop.text(),
                stop.reason());
    }

    public void cancel() {
        stop(Reason.CANCELLED, "cancelled");
    }

    private void stop(Reason reason, String text) {
        if (stopped.compareAndSet(null, new Stop(reason, text))) {
            interrupt(text);
            endIfStopped();
        }
    }

    private void interrupt(String text) {
        links.values().forEach(link -> link.stop(text));
        stoppers.forEach(stopper -> stopper.accept(text));
    }

    /** A result that nobody is reading gives back what it holds at once. */
    private void endIfStopped() {
        if (stopped.get() != null && !busy.isHeldByCurrentThread() && busy.tryLock()) {
            try {
                close();
            } finally {
                busy.unlock();
            }
        }
    }

    /** Ends each source's snapshot. */
    void releaseSources() {
        links.forEach((source, link) -> {
            if (!source.equals(local.database())) {
                links.remove(source);
                link.disconnect();
            }
        });
    }

    /** Gives back every connection, which also drops the local tables. */
    void release() {
        releaseSources();
        links.values().forEach(Link::disconnect);
        links.clear();
        stoppers.clear();
        local.removeFiles();
    }

    void close() {
        stopped.compareAndSet(null, new Stop(Reason.CANCELLED, "the query has been closed"));
        busy.lock();
        try {
            Optional.ofNullable(deadline).ifPresent(Alarm::cancel);
            release();
            runs.leave(this);
        } finally {
            busy.unlock();
        }
    }

    /** Waits for a run that has been stopped. Its files go even if its thread is stuck. */
    void awaitEnd(long nanoseconds) {
        try {
            if (busy.tryLock(nanoseconds, TimeUnit.NANOSECONDS)) {
                busy.unlock();
                endIfStopped();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            local.removeFiles();
        }
    }
}
