package com.darkcollective.relix.ast.internal;

import java.util.concurrent.CancellationException;

/** Lets an interrupted thread leave long work. A check reads one field, so it can be made at every node. */
public final class Interruption {
    private Interruption() {}

    /** Throws if the thread is interrupted, which it stays. */
    public static void check() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("the work on the query was interrupted");
        }
    }
}
