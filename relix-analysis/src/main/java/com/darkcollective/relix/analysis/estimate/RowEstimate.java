package com.darkcollective.relix.analysis.estimate;

/** How many rows a relation has, roughly, and how many its largest table has with no filter. */
public record RowEstimate(double rows, double unfiltered) {
    public static RowEstimate of(long rows) {
        return new RowEstimate(Math.max(1, rows), Math.max(1, rows));
    }

    /** What is left once only rows that match {@code keys} are kept. The smaller table is taken to have a row for each key. */
    public RowEstimate matching(RowEstimate keys) {
        return new RowEstimate(
                Figures.count(rows * Math.min(1, keys.rows / Math.min(unfiltered, keys.unfiltered))), unfiltered);
    }
}
