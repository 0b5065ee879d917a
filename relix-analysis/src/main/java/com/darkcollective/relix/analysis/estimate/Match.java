package com.darkcollective.relix.analysis.estimate;

import com.darkcollective.relix.analysis.estimate.Distribution.Part;

/**
 * An equality of two columns.
 *
 * @param selectivity the share of the pairs of rows for which it holds
 * @param both either column in those pairs
 */
record Match(double selectivity, ColumnEstimate both) {
    /** Values that take up this much of their range are one unbroken run, but for a few gaps. */
    private static final double DENSE = 0.9;

    static Match of(ColumnEstimate first, ColumnEstimate second) {
        Distribution left = valuesOf(first, second);
        Distribution right = valuesOf(second, first);
        Part overlap = left.overlap(right);
        // Histograms that do not meet may only be stale, so a value or so is taken to be shared.
        double chance = Math.max(overlap.share(), 1 / (first.domain() * second.domain()));
        if (isUnique(first) || isUnique(second)) {
            chance = Math.min(chance, 1 / (isUnique(first) ? left : right).distinct);
        }
        double lift = Math.max(lift(first, left, right), lift(second, right, left));
        double shared = Math.min(overlap.values().distinct, Math.min(left.distinct, right.distinct));
        double ofFirst = Math.min(1, first.distinct() / left.distinct);
        double ofSecond = Math.min(1, second.distinct() / right.distinct);
        double distinct = Figures.count(
                Math.min(shared * ofFirst * ofSecond * lift, Math.min(first.distinct(), second.distinct())));
        ColumnEstimate both = new ColumnEstimate(
                overlap.values(),
                Math.min(first.domain(), second.domain()),
                first.isMeasured() || second.isMeasured(),
                0,
                distinct,
                distinct,
                Flow.NONE,
                null);
        return new Match(Figures.share(chance * lift) * first.present() * second.present(), both);
    }

    /** Whether a column is a key of its table, and no join has repeated its values. */
    private static boolean isUnique(ColumnEstimate column) {
        Origin origin = column.origin();
        return origin != null
                && column.isMeasured()
                && column.domain() >= origin.rows() - 0.5
                && column.rows() <= column.counted() + 0.5;
    }

    /** A column that refers to another, or has not been measured, is taken to have no values but the other's. */
    private static Distribution valuesOf(ColumnEstimate column, ColumnEstimate other) {
        Origin origin = column.origin();
        Origin target = other.origin();
        boolean refers = origin != null && target != null && origin.refersTo(target);
        if (!column.isMeasured() && origin != null && target != null && target.refersTo(origin)) {
            return column.values();
        }
        return column.domain() > other.domain()
                        && (refers || !column.isMeasured())
                        && column.values().isBlank()
                ? Distribution.of(column.values().distinct * other.domain() / column.domain())
                : column.values();
    }

    /**
     * By how much more than chance the values that a filter leaves of a column are found on the other side. A filter
     * that leaves many is taken to be blind to the join. One that leaves a few names them, and people ask about what
     * occurs, and most about what occurs often. They also ask about the run of keys that is in use, where a table such
     * as a calendar is filled far beyond that.
     */
    private static double lift(ColumnEstimate column, Distribution own, Distribution other) {
        double left = Math.min(column.distinct(), own.distinct);
        if (left >= own.distinct) {
            return 1;
        }
        double named = 1 - Math.log(left) / Math.log(own.distinct);
        double occurs = Math.max(1, own.distinct / Math.max(left, other.distinct));
        double often = Math.max(1, Math.min(other.typicalShare(), 1 / left) * other.distinct);
        boolean isRun = other.distinct >= DENSE * other.span();
        return Math.pow(occurs, isRun ? 1 : named) * Math.pow(often, named);
    }
}
