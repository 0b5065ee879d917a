package com.darkcollective.relix.jdbc.rewrite;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What was decided for one text, in one state of the catalog.
 *
 * @param premises the stamps of the relations that it rests on
 * @param optimized null if the text is to run as written, or under row filters to be filtered and no more
 * @param filtered the query with its row filters and no other change, or null if there are none or it is refused
 * @param reason why there is no optimized text
 * @param fault what relix could not read or prove, in words that may quote the statement
 */
record Plan(
        Map<String, String> premises,
        @Nullable Rewrite optimized,
        @Nullable Rewrite filtered,
        ParameterUses parameters,
        Reason reason,
        String fault,
        PlanTimings timings) {
    static Plan declined(Map<String, String> premises, Reason reason, String fault) {
        return new Plan(premises, null, null, ParameterUses.NONE, reason, fault, new PlanTimings());
    }

    /** The text to run with these values, or null if there is none but the application's. */
    @Nullable
    Rewrite rewriteFor(Execution<?> execution) {
        if (filtered == null) {
            return optimized == null || timings.prefersOriginal() || !parameters.fit(execution) ? null : optimized;
        }
        return optimized != null && parameters.fit(execution) ? optimized : filtered;
    }

    /** Why there is none. */
    Reason whyNot() {
        return optimized == null ? reason : timings.prefersOriginal() ? Reason.NO_GAIN : Reason.PARAMETERS;
    }

    /** About how many characters it holds. */
    int weight() {
        return 100 * premises.size()
                + (optimized == null ? 0 : optimized.sql().length())
                + (filtered == null ? 0 : filtered.sql().length());
    }
}
