package com.darkcollective.relix.engine;

import com.darkcollective.relix.engine.catalog.Premises;
import com.darkcollective.relix.engine.plan.Schedule;
import com.darkcollective.relix.engine.run.Answer;
import com.darkcollective.relix.engine.run.Run;

/** One run of an {@link ExecutionPlan}. Any thread can cancel it, even before it starts, and no other query is disturbed. */
public final class Query {
    private final Schedule schedule;
    private final Premises premises;
    private final Run run;

    Query(Schedule schedule, Premises premises, Run run) {
        this.premises = premises;
        this.schedule = schedule;
        this.run = run;
    }

    /**
     * Fetches what the answer needs, and returns when its rows can be read.
     *
     * @throws SourceException if a source or DuckDB fails, a table has changed, a limit is passed, or the query is cancelled
     * @throws IllegalStateException if it has been run before
     */
    public Result run() {
        return run((source, rows) -> {});
    }

    /** The same, and reports how its fetches go. */
    public Result run(ProgressListener progress) {
        return new Result(schedule.heading(), new Answer(schedule, premises, run, progress));
    }

    /** Ends its statements on the servers. Then {@link #run} or {@link Result#next} fails, unless the last row has been read. */
    public void cancel() {
        run.cancel();
    }
}
