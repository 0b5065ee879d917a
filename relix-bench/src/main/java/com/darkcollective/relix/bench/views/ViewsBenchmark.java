package com.darkcollective.relix.bench.views;

import com.darkcollective.relix.bench.measure.TrialsInTurn;
import java.util.List;
import java.util.function.Supplier;

/** Optimizes the queries of a star schema, with its views and without. */
public class ViewsBenchmark extends TrialsInTurn {
    @Override
    protected List<Supplier<Object>> trials() {
        return ViewsSection.trials();
    }
}
