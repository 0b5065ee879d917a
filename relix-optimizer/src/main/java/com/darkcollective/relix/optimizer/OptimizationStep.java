package com.darkcollective.relix.optimizer;

import com.darkcollective.relix.ast.RelNode;
import java.util.List;

/** One sweep over the plan in which some rule fired. The plans share every subtree that the sweep left alone. */
public final class OptimizationStep {
    private final Phase phase;
    private final RelNode before;
    private final RelNode after;
    private final List<RuleFiring> firings;

    OptimizationStep(Phase phase, RelNode before, RelNode after, List<RuleFiring> firings) {
        this.phase = phase;
        this.before = before;
        this.after = after;
        this.firings = firings;
    }

    public Phase phase() {
        return phase;
    }

    public RelNode before() {
        return before;
    }

    public RelNode after() {
        return after;
    }

    /** This step's part of {@link OptimizationResult#trace()}. */
    public List<RuleFiring> firings() {
        return firings;
    }

    @Override
    public String toString() {
        return phase + " " + firings;
    }
}
