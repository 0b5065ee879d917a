package com.darkcollective.relix.optimizer.internal.trace;

import org.jspecify.annotations.Nullable;

/** Why a gate is closed. An open gate gives null. The words are made only if someone asks why. */
@FunctionalInterface
public interface Reason {
    String text();

    /** The reason against a rewrite that would be right, but is not expected to pay. */
    interface Cost extends Reason {}

    static Reason cost(Cost words) {
        return words;
    }

    /** The first of two that applies. */
    static @Nullable Reason either(@Nullable Reason first, @Nullable Reason second) {
        return first != null ? first : second;
    }
}
