package com.darkcollective.relix.bench.report;

import java.util.stream.DoubleStream;

/** A figure that each round gave once. */
public record Spread(double median, double lowest, double highest) {
    public static Spread of(DoubleStream rounds) {
        double[] sorted = rounds.sorted().toArray();
        int last = sorted.length - 1;
        return new Spread((sorted[last / 2] + sorted[sorted.length / 2]) / 2, sorted[0], sorted[last]);
    }

    String range() {
        return Units.ratio(lowest) + " to " + Units.ratio(highest);
    }
}
