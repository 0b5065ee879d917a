package com.darkcollective.relix.bench.report;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** What one call takes. */
public record Cost(double nanoseconds, double bytes) {
    public static Cost median(List<Cost> costs) {
        return new Cost(median(costs, Cost::nanoseconds), median(costs, Cost::bytes));
    }

    /** The ratio of two geometric means is also the geometric mean of the ratios. */
    static Cost geometricMean(List<Cost> costs) {
        return new Cost(geometricMean(costs, Cost::nanoseconds), geometricMean(costs, Cost::bytes));
    }

    private static double median(List<Cost> costs, ToDoubleFunction<Cost> measure) {
        double[] sorted = costs.stream().mapToDouble(measure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    private static double geometricMean(List<Cost> costs, ToDoubleFunction<Cost> measure) {
        return Math.exp(
                costs.stream().mapToDouble(measure).map(Math::log).average().orElseThrow());
    }
}
