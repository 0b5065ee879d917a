package com.darkcollective.relix.engine;

import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What one run of a query may use. One that passes a limit fails with a {@link SourceException} that names it. Immutable. */
public final class Limits {
    private static final Limits NONE =
            new Limits(OptionalLong.empty(), null, OptionalLong.empty(), OptionalLong.empty());

    private final OptionalLong rows;
    private final @Nullable Duration time;
    private final OptionalLong memory;
    private final OptionalLong spill;

    private Limits(OptionalLong rows, @Nullable Duration time, OptionalLong memory, OptionalLong spill) {
        this.rows = rows;
        this.time = time;
        this.memory = memory;
        this.spill = spill;
    }

    public static Limits none() {
        return NONE;
    }

    /** Limits the rows of all its {@linkplain Result#fetches() fetches} together. */
    public Limits withFetchedRows(long most) {
        return new Limits(atLeast(0, most, "rows fetched"), time, memory, spill);
    }

    /** Limits the time from the start of the run to its last row. */
    public Limits withTime(Duration most) {
        if (most.isNegative() || most.isZero()) {
            throw new IllegalArgumentException("a limit on time must be positive, not " + most);
        }
        return new Limits(rows, most, memory, spill);
    }

    /** Limits the memory of its embedded DuckDB, which spills what does not fit. */
    public Limits withMemoryBytes(long most) {
        return new Limits(rows, time, atLeast(1, most, "memory"), spill);
    }

    /** Limits what its embedded DuckDB holds in temporary files. */
    public Limits withSpillBytes(long most) {
        return new Limits(rows, time, memory, atLeast(0, most, "spill space"));
    }

    public OptionalLong fetchedRows() {
        return rows;
    }

    public Optional<Duration> time() {
        return Optional.ofNullable(time);
    }

    public OptionalLong memoryBytes() {
        return memory;
    }

    public OptionalLong spillBytes() {
        return spill;
    }

    private static OptionalLong atLeast(long least, long most, String what) {
        if (most < least) {
            throw new IllegalArgumentException("a limit on " + what + " must be at least " + least + ", not " + most);
        }
        return OptionalLong.of(most);
    }
}
