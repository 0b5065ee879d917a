package com.darkcollective.relix.bench.report;

import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/** Two costs in each round: most often those of relix and of a peer, on the same work. */
record Comparison(List<Cost> base, List<Cost> other) {
    static Comparison geometricMean(Collection<Comparison> cases) {
        return new Comparison(
                Cost.geometricMeans(cases.stream().map(Comparison::base).toList()),
                Cost.geometricMeans(cases.stream().map(Comparison::other).toList()));
    }

    /** How many times longer the other takes. Each round's ratio is taken first, so that the machine's speed cancels. */
    Spread timeRatio() {
        return Spread.of(IntStream.range(0, base.size())
                .mapToDouble(round ->
                        other.get(round).nanoseconds() / base.get(round).nanoseconds()));
    }

    double bytesRatio() {
        return Cost.median(other).bytes() / Cost.median(base).bytes();
    }
}
