package com.darkcollective.relix.ast.internal;

import com.darkcollective.relix.ast.AstNode;
import java.util.concurrent.CancellationException;

/** Lets an interrupted thread leave long work. A check reads one field, so it can be made at every node. */
public final class Interruption {
    private static final int SMALL = 256;

    private Interruption() {}

    /** The same in a walk, which is soon out of a small subtree. */
    public static void checkAt(AstNode node) {
        if (node.size() > SMALL) {
            check();
        }
    }

    /** Throws if the thread is interrupted, which it stays. */
    public static void check() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("the work on the query was interrupted");
        }
    }
}
