package com.darkcollective.relix.bench.task;

import com.darkcollective.relix.bench.workload.Survey;

/** One problem, ready for one optimizer, whose results are of type {@code R}. */
public interface Task<R> {
    /** The timed call. It keeps nothing for the next one. */
    R optimize();

    Survey survey(R result);

    /** Optimizes once, and surveys the plan. */
    default Survey check() {
        return survey(optimize());
    }
}
