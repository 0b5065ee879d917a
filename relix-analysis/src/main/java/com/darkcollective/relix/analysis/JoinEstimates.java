package com.darkcollective.relix.analysis;

import com.darkcollective.relix.analysis.estimate.JoinModel;
import java.util.BitSet;

/**
 * The rows of the inner join of any subset of some inputs, which is the same in whatever order they are joined. Each
 * figure is finite, and at least 1 unless it was supplied. Not safe to share between threads.
 */
public final class JoinEstimates {
    private final JoinModel model;

    JoinEstimates(JoinModel model) {
        this.model = model;
    }

    /** The rows of one input, after the conjuncts that read only it. */
    public double rowsOfInput(int input) {
        return model.rowsOfInput(input);
    }

    /**
     * The rows of the inputs whose bits are set, of the first 64, under each conjunct that reads no other input, and
     * each equality that follows from the others.
     */
    public double rows(long subset) {
        return model.rows(subset);
    }

    /** The same, of any number of inputs. */
    public double rows(BitSet subset) {
        return model.rows(subset);
    }

    /**
     * The share of the combinations of the inputs that it reads which one conjunct keeps. It is 1 if it reads only one,
     * or follows from the equalities before it.
     */
    public double selectivity(int conjunct) {
        return model.selectivity(conjunct);
    }

    /** Whether every input's size rests on statistics or on supplied estimates. */
    public boolean isMeasured() {
        return model.isMeasured();
    }
}
