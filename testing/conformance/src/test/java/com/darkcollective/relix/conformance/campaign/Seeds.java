package com.darkcollective.relix.conformance.campaign;

import java.time.Duration;
import java.util.Collections;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that both campaigns have: which seeds, and how many threads share them. */
final class Seeds {
    private static final int PROGRESS_LINES = 25;

    @Option(names = "--seed", description = "The first seed.")
    long first;

    @Option(names = "--count", description = "How many seeds.")
    int count;

    @Option(names = "--threads", description = "How many threads share the seeds.")
    private int threads = 1;

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    private final AtomicLong finished = new AtomicLong();
    private final long startNanos = System.nanoTime();

    Seeds(int defaultCount) {
        count = defaultCount;
    }

    void check() {
        if (count < 1 || threads < 1) {
            throw new ParameterException(spec.commandLine(), "--count and --threads must be at least 1");
        }
    }

    /** Runs the worker on each thread, and waits for them all. */
    void share(Callable<Object> worker) throws InterruptedException, ExecutionException {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            for (Future<Object> each : pool.invokeAll(Collections.nCopies(threads, worker))) {
                each.get();
            }
        } finally {
            pool.shutdown();
        }
    }

    /** Notes that one more seed is done, and now and then says so. */
    void finish(LongSupplier differences) {
        long done = finished.incrementAndGet();
        if (done % Math.max(1_000, count / PROGRESS_LINES) == 0 || done == count) {
            spec.commandLine()
                    .getErr()
                    .printf(
                            Locale.ROOT,
                            "%,d of %,d seeds in %,d s; differences: %,d%n",
                            done,
                            count,
                            Duration.ofNanos(System.nanoTime() - startNanos).toSeconds(),
                            differences.getAsLong());
        }
    }
}
