package com.darkcollective.relix.ast.internal;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/**
 * Lets recursive code handle trees of any permitted depth. Shallow work runs on the caller's thread; deep work moves
 * to a thread with a large stack, of which only the pages that it touches cost memory.
 */
public final class DeepStack {
    private static final int SHALLOW = 150;
    private static final long STACK_BYTES = 1L << 30;

    private DeepStack() {}

    /** Whether {@link #over} would run its work in place. A hot caller asks first, and saves making the work. */
    public static boolean isShallow(AstNode tree) {
        return tree.depth() <= SHALLOW;
    }

    /** Runs work that recurses over {@code tree}. */
    public static <T> T over(AstNode tree, Supplier<T> work) {
        if (isShallow(tree)) {
            return work.get();
        }
        Limits.checkDepth(tree.depth() / 4, tree.location()); // Binding and rewriting may add levels.
        return onLargeStack() ? work.get() : moveToLargeStack(work);
    }

    /**
     * Runs work that learns its depth as it goes, and reports it to {@link #reach}. The work is started again if it
     * turns out to be deep, so it must make its own state.
     */
    public static <T> T restartable(Supplier<T> work) {
        try {
            return work.get();
        } catch (NeedsLargeStack signal) {
            return moveToLargeStack(work);
        }
    }

    /** Runs work whose depth cannot be known, and whose overflow could not be caught, as that of native code. */
    public static <T> T always(Supplier<T> work) {
        return onLargeStack() ? work.get() : moveToLargeStack(work);
    }

    /** Reports the depth of the enclosing {@link #restartable} work, and enforces the limit on it. */
    public static void reach(int depth, SourceLocation location) {
        if (depth > SHALLOW) {
            Limits.checkDepth(depth, location);
            if (!onLargeStack()) {
                throw new NeedsLargeStack();
            }
        }
    }

    private static boolean onLargeStack() {
        return Thread.currentThread() instanceof Worker;
    }

    private static <T> T moveToLargeStack(Supplier<T> work) {
        boolean interrupted = Thread.interrupted();
        FutureTask<T> task = new FutureTask<>(work::get);
        Worker worker = new Worker(task, interrupted);
        try {
            worker.start();
            while (true) {
                try {
                    return task.get();
                } catch (InterruptedException e) {
                    interrupted = true;
                    worker.interrupt();
                }
            }
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static final class Worker extends Thread {
        private final boolean startsInterrupted;

        Worker(Runnable task, boolean startsInterrupted) {
            super(null, task, "relix-deep-stack", STACK_BYTES);
            this.startsInterrupted = startsInterrupted;
            setDaemon(true);
        }

        @Override
        public void run() {
            if (startsInterrupted) {
                interrupt();
            }
            super.run();
        }
    }

    private static final class NeedsLargeStack extends RuntimeException {
        private static final long serialVersionUID = 1L;

        NeedsLargeStack() {
            super(null, null, false, false);
        }
    }
}
