package com.darkcollective.relix.analysis.check;

import com.darkcollective.relix.ast.internal.Lists;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a search for a difference between two queries found. */
public final class Verdict {
    private final int databases;
    private final int databasesWithRows;
    private final boolean manyAnswers;
    private final List<String> notes;
    private final @Nullable Counterexample counterexample;

    Verdict(
            int databases,
            int databasesWithRows,
            boolean manyAnswers,
            List<String> notes,
            @Nullable Counterexample counterexample) {
        this.databases = databases;
        this.databasesWithRows = databasesWithRows;
        this.manyAnswers = manyAnswers;
        this.notes = notes;
        this.counterexample = counterexample;
    }

    /** Whether a difference was found. If none was, there may still be one. */
    public boolean differs() {
        return counterexample != null;
    }

    public Optional<Counterexample> counterexample() {
        return Optional.ofNullable(counterexample);
    }

    /** How many databases were tried. */
    public int databases() {
        return databases;
    }

    /** On how many of them the queries agreed and gave any rows, which says how much the search was worth. */
    public int databasesWithRows() {
        return databasesWithRows;
    }

    /** Whether a query was seen to have more than one right answer. That is never taken for a difference. */
    public boolean hasManyAnswers() {
        return manyAnswers;
    }

    /** In words, whatever weakens the search. */
    public List<String> notes() {
        return notes;
    }

    @Override
    public String toString() {
        if (counterexample != null) {
            return counterexample.toString();
        }
        return String.join(
                "; ",
                Lists.concat(
                        List.of("no difference in " + databases + (databases == 1 ? " database" : " databases")),
                        notes));
    }
}
