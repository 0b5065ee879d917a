package com.darkcollective.relix.bench.execution;

/** What came of one rewrite of one query. */
sealed interface Finding {
    /** The engine cannot run the query as the corpus has it, so there is nothing to compare. */
    record LeftOut(String error) implements Finding {}

    /** Relix refused the query, or its SQL failed or gave other rows. */
    record Fault(String problem) implements Finding {}

    /** The rows agree if they were {@code compared}. A run that was capped leaves none. */
    record Timed(CpuTime original, CpuTime rewritten, boolean compared) implements Finding {
        static final double TOLERATED_FACTOR = 1.5;
        static final double TOLERATED_NANOSECONDS = 2e6;

        /** A capped original counts at its cap, which understates the gain. */
        double speedup() {
            return original.nanoseconds() / rewritten.nanoseconds();
        }

        boolean isSlower() {
            return !original.capped() && rewritten.nanoseconds() > tolerated(original.nanoseconds());
        }

        /** Whether both were capped, so that neither is known to be the faster. */
        boolean isUndecided() {
            return original.capped() && rewritten.capped();
        }

        static double tolerated(double original) {
            return TOLERATED_FACTOR * original + TOLERATED_NANOSECONDS;
        }
    }
}
