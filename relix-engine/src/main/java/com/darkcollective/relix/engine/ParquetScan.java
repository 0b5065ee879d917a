package com.darkcollective.relix.engine;

import com.darkcollective.relix.engine.plan.ParquetReads;
import com.darkcollective.relix.engine.run.ActiveRuns;
import java.util.Objects;

/** A place where a query reads a Parquet table. The embedded DuckDB scans it in place, so it is not a {@link Fetch}. */
public final class ParquetScan {
    private final ParquetReads.Read read;
    private final ActiveRuns runs;

    ParquetScan(ParquetReads.Read read, ActiveRuns runs) {
        this.read = read;
        this.runs = runs;
    }

    public String source() {
        return read.source();
    }

    public String table() {
        return read.table();
    }

    /** How many rows are expected to pass the filters that read this table alone, and cannot fail. */
    public long estimatedRows() {
        return read.estimate();
    }

    /**
     * How many rows do pass them. This is a query of its own, which reads the columns of those filters.
     *
     * @throws SourceException if the files cannot be read, or a limit is passed
     */
    public long countRows(Limits limits) {
        try (Result result = new Query(read.count().get(), read.premises(), runs.newRun(limits)).run()) {
            result.next();
            return (Long) Objects.requireNonNull(result.row().get(0));
        }
    }

    @Override
    public String toString() {
        return source() + ": " + table();
    }
}
