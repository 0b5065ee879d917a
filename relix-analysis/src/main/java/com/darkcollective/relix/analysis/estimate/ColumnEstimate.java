package com.darkcollective.relix.analysis.estimate;

import com.darkcollective.relix.analysis.estimate.Distribution.Part;
import org.jspecify.annotations.Nullable;

/**
 * What is expected of a column's values.
 *
 * @param values those that it may have. Only a condition on the column itself narrows them
 * @param domain how many it might have had before any such condition
 * @param isMeasured false if that is only a bound: the rows of its table
 * @param counted how many distinct values it had when it had {@code rows} that were not NULL
 * @param since what has become of those rows
 */
record ColumnEstimate(
        Distribution values,
        double domain,
        boolean isMeasured,
        double ownNulls,
        double counted,
        double rows,
        Flow since,
        @Nullable Origin origin) {
    /** The share of NULLs in a column that may have some and has not been measured. */
    static final double FEW_NULLS = 0.05;

    /** Nothing is known but how many rows there are. */
    static ColumnEstimate unknown(double rows) {
        return new ColumnEstimate(Distribution.of(rows), rows, false, FEW_NULLS, rows, rows, Flow.NONE, null);
    }

    static ColumnEstimate of(double distinct, double rows, double nulls, boolean isMeasured) {
        return new ColumnEstimate(
                Distribution.of(distinct),
                distinct,
                isMeasured,
                nulls,
                Math.min(distinct, rows),
                rows,
                Flow.NONE,
                null);
    }

    double nulls() {
        return 1 - present();
    }

    double present() {
        return (1 - ownNulls) * since.unpadded();
    }

    /** A value is left if any of its rows is. */
    double distinct() {
        return Figures.count(counted * Figures.anyOf(Math.max(1, rows / counted), since.survival()));
    }

    ColumnEstimate after(Flow flow) {
        return flow == Flow.NONE
                ? this
                : new ColumnEstimate(values, domain, isMeasured, ownNulls, counted, rows, since.then(flow), origin);
    }

    ColumnEstimate from(@Nullable Origin other) {
        return new ColumnEstimate(values, domain, isMeasured, ownNulls, counted, rows, since, other);
    }

    /** This column, in the rows that have some of its values and no NULL. */
    ColumnEstimate narrowed(Part part) {
        double left = Figures.count(counted * part.values().distinct / values.distinct);
        Flow unpadded = new Flow(since.growth(), since.survival(), 1);
        return new ColumnEstimate(
                part.values(), domain, isMeasured, 0, left, Math.max(left, rows * part.share()), unpadded, origin);
    }

    /** This column, counted anew in a relation that has some other number of rows. */
    ColumnEstimate recounted(double distinct, double newRows) {
        return new ColumnEstimate(
                values,
                domain,
                isMeasured,
                nulls(),
                Figures.count(Math.min(distinct, newRows)),
                newRows,
                Flow.NONE,
                origin);
    }

    /** Only the counts, for a value that is computed from this one. */
    ColumnEstimate withoutValues(boolean stillMeasured) {
        return new ColumnEstimate(
                Distribution.of(values.distinct),
                domain,
                isMeasured && stillMeasured,
                ownNulls,
                counted,
                rows,
                since,
                origin);
    }
}
