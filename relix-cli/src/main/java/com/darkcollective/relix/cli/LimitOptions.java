package com.darkcollective.relix.cli;

import com.darkcollective.relix.engine.Limits;
import java.time.Duration;
import picocli.CommandLine.Option;

/** The options that limit what each query may use. */
final class LimitOptions {
    private Limits limits = Limits.none();

    @Option(
            names = "--max-rows",
            paramLabel = "ROWS",
            converter = ValueConverter.Rows.class,
            description = "The most rows that a query may fetch from its sources.")
    void rows(long most) {
        limits = limits.withFetchedRows(most);
    }

    @Option(
            names = "--max-time",
            paramLabel = "SECONDS",
            converter = ValueConverter.Seconds.class,
            description = "The longest that a query may run.")
    void time(Duration most) {
        limits = limits.withTime(most);
    }

    @Option(
            names = "--max-memory",
            paramLabel = "SIZE",
            converter = ValueConverter.Bytes.class,
            description = "The most memory for embedded DuckDB, such as 500MB. It spills what does not fit.")
    void memory(long most) {
        limits = limits.withMemoryBytes(most);
    }

    @Option(
            names = "--max-spill",
            paramLabel = "SIZE",
            converter = ValueConverter.Bytes.class,
            description = "The most that embedded DuckDB may spill to disk, such as 2GB.")
    void spill(long most) {
        limits = limits.withSpillBytes(most);
    }

    Limits limits() {
        return limits;
    }

    boolean areGiven() {
        return !limits.equals(Limits.none());
    }
}
