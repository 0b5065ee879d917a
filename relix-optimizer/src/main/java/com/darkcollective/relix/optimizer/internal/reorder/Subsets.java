package com.darkcollective.relix.optimizer.internal.reorder;

import java.util.BitSet;

/** Sets of up to 64 inputs, each a bit of a {@code long}. */
final class Subsets {
    private Subsets() {}

    static long of(int input) {
        return 1L << input;
    }

    static long of(BitSet inputs) {
        return inputs.isEmpty() ? 0 : inputs.toLongArray()[0];
    }

    /** From {@code from} up to {@code to}, which is greater and is left out. */
    static long range(int from, int to) {
        return (-1L >>> (Long.SIZE - (to - from))) << from;
    }

    static BitSet toBitSet(long set) {
        return BitSet.valueOf(new long[] {set});
    }

    static int first(long set) {
        return Long.numberOfTrailingZeros(set);
    }

    static boolean isWithin(long part, long whole) {
        return (part & ~whole) == 0;
    }

    static boolean overlap(long first, long second) {
        return (first & second) != 0;
    }

    /** The next subset of {@code whole}, counting up from 0, to which it comes back after the last. */
    static long next(long subset, long whole) {
        return (subset - whole) & whole;
    }
}
