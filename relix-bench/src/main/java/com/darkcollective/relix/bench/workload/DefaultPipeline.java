package com.darkcollective.relix.bench.workload;

import java.util.List;

/** The same queries, with all the rules that relix has on by default: more work than Calcite is given. */
public record DefaultPipeline(Workload likeForLike) implements Workload {
    @Override
    public String label() {
        return likeForLike.label() + "-default";
    }

    @Override
    public boolean isLikeForLike() {
        return false;
    }

    @Override
    public List<String> cases() {
        return likeForLike.cases();
    }

    @Override
    public Problem problem(String name) {
        return likeForLike.problem(name);
    }

    @Override
    public List<String> shortfalls(String name, Survey survey) {
        return likeForLike.shortfalls(name, survey);
    }
}
