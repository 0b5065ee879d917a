package com.darkcollective.relix.engine;

import com.darkcollective.relix.engine.run.Execution;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Rows that came from a source. */
public final class Fetch {
    private final Execution.Transfer transfer;

    Fetch(Execution.Transfer transfer) {
        this.transfer = transfer;
    }

    public String source() {
        return transfer.source();
    }

    /** The statement or the scans that were sent. Empty for a CSV file. */
    public Optional<String> sql() {
        return Optional.ofNullable(transfer.sql());
    }

    public long rows() {
        return transfer.rows();
    }

    /** How many rows were expected when it was sent. That may differ from the plan, since its keys were known by then. */
    public long estimatedRows() {
        return transfer.estimate();
    }

    /** The names of its rows in {@link ExecutionPlan#localSql()}. None if they are the answer. */
    public List<String> tables() {
        return transfer.tables();
    }

    /** From sending the statement until its last row was taken. */
    public Duration time() {
        return transfer.time();
    }

    @Override
    public String toString() {
        return source() + ": " + rows() + (rows() == 1 ? " row" : " rows");
    }
}
