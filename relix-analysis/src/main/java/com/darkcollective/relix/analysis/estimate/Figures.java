package com.darkcollective.relix.analysis.estimate;

/** Keeps figures in range, whatever the statistics say. */
final class Figures {
    /** So that the product of a few counts is still finite. */
    private static final double MOST = 1e60;

    private Figures() {}

    static double count(double count) {
        return count >= 1 ? Math.min(count, MOST) : 1;
    }

    static double share(double share) {
        return share > 0 ? Math.min(share, 1) : 0;
    }

    /** The chance that at least one of some independent tries succeeds. */
    static double anyOf(double tries, double chance) {
        return chance >= 1 ? 1 : share(-Math.expm1(tries * Math.log1p(-chance)));
    }
}
