package com.darkcollective.relix.engine.run;

import com.darkcollective.relix.engine.ProgressListener;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.engine.catalog.Premises;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.engine.plan.Schedule;
import com.darkcollective.relix.engine.scan.ConnectorStore;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of one run, from the start of its fetches until the last row, a failure, or {@link #close}. */
public final class Answer {
    private static final Pattern DECIMAL_OVERFLOW =
            Pattern.compile("(?i)(overflow|conversion error|out of range error).*(decimal|hugeint|int128)");

    private final Run run;
    private final Execution execution;

    /** DuckDB has its whole answer when this returns, so has met any overflow. */
    public Answer(Schedule schedule, Premises premises, Run run, ProgressListener progress) {
        this.run = run;
        run.begin(schedule.database(), progress);
        this.execution = run.step(() -> start(schedule, premises, run));
    }

    private static Execution start(Schedule first, Premises premises, Run run) {
        List<Execution.Transfer> transfers = new ArrayList<>();
        Schedule schedule = first;
        while (true) {
            // Each attempt has snapshots of its own.
            premises.check(store -> link(store, run), run::releaseSources);
            Execution execution = new Execution(schedule, run, transfers);
            Schedule instead = attempt(execution, schedule);
            if (instead == null) {
                if (schedule.database() == null) {
                    run.releaseSources();
                }
                return execution;
            }
            run.release();
            schedule = instead;
        }
    }

    private static Store link(Store store, Run run) {
        if (store instanceof ConnectorStore connector) {
            return connector.link(stopper -> run.onStop(reason -> stopper.run()));
        }
        return store instanceof Database database ? database.through(run.on(database)) : store;
    }

    /** Null if the answer can be read, and otherwise the schedule to start again with. */
    private static @Nullable Schedule attempt(Execution execution, Schedule schedule) {
        try {
            return execution.start();
        } catch (SourceException failure) {
            Supplier<Schedule> fallback = schedule.fallback();
            if (fallback == null || !DECIMAL_OVERFLOW.matcher(failure.problem()).find()) {
                throw failure;
            }
            return fallback.get();
        }
    }

    /** The next row, or null after the last. */
    public @Nullable List<@Nullable Object> next() {
        List<@Nullable Object> row = run.step(execution::next);
        if (row == null) {
            close();
        }
        return row;
    }

    public Execution execution() {
        return execution;
    }

    public void close() {
        run.close();
    }
}
