package com.darkcollective.relix.bench.report;

import java.util.Collection;

/** The costs of relix and a peer on the same work. */
record Comparison(Cost relix, Cost peer) {
    static Comparison geometricMean(Collection<Comparison> cases) {
        return new Comparison(
                Cost.geometricMean(cases.stream().map(Comparison::relix).toList()),
                Cost.geometricMean(cases.stream().map(Comparison::peer).toList()));
    }

    /** How many times faster relix is. */
    double timeRatio() {
        return peer.nanoseconds() / relix.nanoseconds();
    }

    double bytesRatio() {
        return peer.bytes() / relix.bytes();
    }
}
