package com.darkcollective.relix.bench.report;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** What one call takes. */
public record Cost(double nanoseconds, double bytes) {
    static Cost median(List<Cost> costs) {
        return new Cost(median(costs, Cost::nanoseconds), median(costs, Cost::bytes));
    }

    /** The mean over the cases, in each round. The ratio of two geometric means is also the geometric mean of the ratios. */
    static List<Cost> geometricMeans(List<List<Cost>> cases) {
        return IntStream.range(0, cases.get(0).size())
                .mapToObj(
                        round -> cases.stream().map(rounds -> rounds.get(round)).toList())
                .map(costs -> new Cost(geometricMean(costs, Cost::nanoseconds), geometricMean(costs, Cost::bytes)))
                .toList();
    }

    private static double median(List<Cost> costs, ToDoubleFunction<Cost> measure) {
        return Spread.of(costs.stream().mapToDouble(measure)).median();
    }

    private static double geometricMean(List<Cost> costs, ToDoubleFunction<Cost> measure) {
        return Math.exp(
                costs.stream().mapToDouble(measure).map(Math::log).average().orElseThrow());
    }
}
