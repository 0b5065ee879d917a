package com.darkcollective.relix.analysis.property;

/** How many rows a relation has, roughly, and how many it would have with no filter. Both are NaN if unknown. */
public record RowEstimate(double rows, double unfiltered) {
    static final RowEstimate UNKNOWN = new RowEstimate(Double.NaN, Double.NaN);

    public static RowEstimate of(long rows) {
        return new RowEstimate(Math.max(1, rows), Math.max(1, rows));
    }

    public RowEstimate scaled(double share) {
        return new RowEstimate(Math.max(1, rows * share), unfiltered);
    }

    /** What is left once only rows that match {@code keys} are kept. The smaller table is taken to have a row for each key. */
    public RowEstimate matching(RowEstimate keys) {
        return scaled(Math.min(1, keys.rows / Math.min(unfiltered, keys.unfiltered)));
    }
}
