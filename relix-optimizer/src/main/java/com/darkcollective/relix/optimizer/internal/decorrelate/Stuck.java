package com.darkcollective.relix.optimizer.internal.decorrelate;

import com.darkcollective.relix.optimizer.internal.trace.Reason;
import org.jspecify.annotations.Nullable;

/** Ends an attempt to unnest, from however deep in the subquery. It never leaves this package. */
final class Stuck extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient Reason reason;

    Stuck(Reason reason) {
        super(null, null, false, false);
        this.reason = reason;
    }

    static void unlessOpen(@Nullable Reason closed) {
        if (closed != null) {
            throw new Stuck(closed);
        }
    }
}
