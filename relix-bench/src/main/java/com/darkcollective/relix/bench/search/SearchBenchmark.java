package com.darkcollective.relix.bench.search;

import com.darkcollective.relix.bench.measure.TrialsInTurn;
import java.util.List;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Param;

/** Searches for the order of each graph's joins, with the two sides by turns. */
public class SearchBenchmark extends TrialsInTurn {
    @Param({})
    public boolean withCalcite;

    @Override
    protected List<Supplier<Object>> trials() {
        return Trial.all(withCalcite).stream().map(Trial::prepare).toList();
    }
}
