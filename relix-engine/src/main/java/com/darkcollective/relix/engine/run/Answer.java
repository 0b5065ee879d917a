package com.darkcollective.relix.engine.run;

import com.darkcollective.relix.engine.ProgressListener;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.engine.plan.Schedule;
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
    public Answer(Schedule schedule, Run run, ProgressListener progress) {
        this.run = run;
        run.begin(schedule.database(), progress);
        this.execution = run.step(() -> start(schedule, run));
    }

    private static Execution start(Schedule schedule, Run run) {
        try {
            return attempt(schedule, run);
        } catch (SourceException failure) {
            Supplier<Schedule> fallback = schedule.fallback();
            if (fallback == null || !DECIMAL_OVERFLOW.matcher(failure.problem()).find()) {
                throw failure;
            }
            run.release();
            return attempt(fallback.get(), run);
        }
    }

    private static Execution attempt(Schedule schedule, Run run) {
        Execution execution = new Execution(schedule, run);
        execution.start();
        if (schedule.database() == null) {
            run.releaseSources();
        }
        return execution;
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
