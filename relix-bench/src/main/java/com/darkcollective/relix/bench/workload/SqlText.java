package com.darkcollective.relix.bench.workload;

import java.util.List;

/** A corpus whose queries are timed all the way from SQL text to SQL text. */
public record SqlText(Corpus corpus) implements Workload {
    @Override
    public String label() {
        return corpus.label() + "-text";
    }

    @Override
    public List<String> cases() {
        return corpus.cases();
    }

    @Override
    public Problem problem(String name) {
        return corpus.problem(name);
    }

    @Override
    public List<String> shortfalls(String name, Survey survey) {
        return corpus.shortfalls(name, survey);
    }
}
