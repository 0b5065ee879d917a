package com.darkcollective.relix.optimizer;

import java.util.Locale;

/** The phases of optimization. SIMPLIFY runs again after JOINS, and CLEANUP after PRUNE. */
public enum Phase {
    PREAMBLE,
    SIMPLIFY,
    DECORRELATE,
    PUSHDOWN,
    JOINS,
    CLEANUP,
    LIMIT,
    PRUNE;

    private final String label = name().toLowerCase(Locale.ROOT);

    @Override
    public String toString() {
        return label;
    }
}
