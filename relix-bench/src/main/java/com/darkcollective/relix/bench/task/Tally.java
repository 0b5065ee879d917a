package com.darkcollective.relix.bench.task;

import com.darkcollective.relix.bench.workload.Survey;

/** The counts of a {@link Survey}, while a plan is being walked. Each side says what it sees, and this says what that is worth. */
public final class Tally {
    private int scans;
    private int filteredScans;
    private int pinnedScans;
    private int strayConjuncts;
    private int outerJoins;
    private int filtersOverProducts;

    public void scan() {
        scans++;
    }

    public void filterAtAScan(boolean pins) {
        filteredScans++;
        pinnedScans += pins ? 1 : 0;
    }

    public void filterElsewhere(int conjuncts, boolean overAProduct) {
        strayConjuncts += conjuncts;
        filtersOverProducts += overAProduct ? 1 : 0;
    }

    public void joinConjunct(boolean readsOneInput) {
        strayConjuncts += readsOneInput ? 1 : 0;
    }

    public void outerJoin() {
        outerJoins++;
    }

    public Survey survey() {
        return new Survey(scans, filteredScans, pinnedScans, strayConjuncts, outerJoins, filtersOverProducts);
    }
}
