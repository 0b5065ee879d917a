package com.darkcollective.relix.optimizer;

import java.util.Locale;

/** The phases of optimization. SIMPLIFY runs again after JOINS, and CLEANUP after PRUNE. If AGGREGATE changes the plan, JOINS, PRUNE and CLEANUP follow it. */
public enum Phase {
    PREAMBLE,
    SIMPLIFY,
    VIEWS,
    DECORRELATE,
    PUSHDOWN,
    JOINS,
    CLEANUP,
    LIMIT,
    PRUNE,
    AGGREGATE;

    private final String label = name().toLowerCase(Locale.ROOT);

    @Override
    public String toString() {
        return label;
    }
}
