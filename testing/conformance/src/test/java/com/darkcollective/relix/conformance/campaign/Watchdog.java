package com.darkcollective.relix.conformance.campaign;

import com.darkcollective.relix.testkit.source.PostgresServer;
import com.darkcollective.relix.testkit.sql.RandomPostgresSql;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A testbed whose work has a deadline. Nothing stops DuckDB while it plans, so a late testbed is left to its thread. */
final class Watchdog implements AutoCloseable {
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "testbed");
        thread.setDaemon(true);
        return thread;
    });
    private final PostgresServer postgres;
    private final Duration deadline;
    private Testbed testbed;
    private RandomPostgresSql database;
    private long seed;

    Watchdog(PostgresServer postgres, Duration deadline) throws IOException {
        this.postgres = postgres;
        this.deadline = deadline;
        this.testbed = new Testbed(postgres);
    }

    Testbed testbed() {
        return testbed;
    }

    void load(RandomPostgresSql database, long seed) throws IOException {
        this.database = database;
        this.seed = seed;
        testbed.load(database, seed);
    }

    /** What the work gives. If that is late, it is nothing, and a new testbed holds the same database. */
    <T> Optional<T> await(Callable<T> work) throws IOException, InterruptedException, ExecutionException {
        try {
            return Optional.of(threads.submit(work).get(deadline.toMillis(), TimeUnit.MILLISECONDS));
        } catch (TimeoutException late) {
            testbed = new Testbed(postgres);
            testbed.load(database, seed);
            return Optional.empty();
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        testbed.close();
    }
}
