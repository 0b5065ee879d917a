package com.darkcollective.relix.analysis.estimate;

/** How many rows a relation has, roughly, and how many its largest table has with no filter. */
public record RowEstimate(double rows, double unfiltered) {
    public static RowEstimate of(long rows) {
        return new RowEstimate(Math.max(1, rows), Math.max(1, rows));
    }
}
