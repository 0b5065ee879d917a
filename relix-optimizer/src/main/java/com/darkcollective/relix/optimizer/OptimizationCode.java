package com.darkcollective.relix.optimizer;

import java.util.Arrays;
import java.util.Optional;

/** The built-in rules. More may be added. */
public enum OptimizationCode {
    INLINE_001("preamble", "Replace a view, or a WITH query that is read once, by its body."),
    LATERAL_001("preamble", "Turn an uncorrelated, deterministic LATERAL into a product."),

    SEL_001("pushdown", "Split a conjunction, so that its parts move separately."),
    JOIN_004("pushdown", "Demote an outer join whose padded rows cannot survive."),
    EQ_001("pushdown", "Carry a column's constant value across inner equi-joins."),
    SEL_003("pushdown", "Move a filter below a projection."),
    SEL_004("pushdown", "Move a filter below a rename."),
    SEL_005("pushdown", "Move a filter into the input of a join that it reads."),
    SEL_006("pushdown", "Copy a filter into both branches of a bag union."),
    SEL_007("pushdown", "Move a filter on grouping keys below the aggregation."),
    SEL_008("pushdown", "Move a filter below a distinct or a sort, or into the body of a WITH."),
    SEL_009("pushdown", "Copy a filter into both branches of a set operation."),
    JOIN_001("pushdown", "Make a filter on both inputs of a product or inner join its condition."),
    JOIN_002("pushdown", "Move a one-sided part of a join's condition into that input."),

    SEL_002("cleanup", "Merge adjacent filters."),
    SEL_010("cleanup", "Turn a set operation over two filters of one input into one filter."),
    DIST_001("cleanup", "Drop a distinct whose input has no duplicates.");

    private final String phase;
    private final String summary;

    OptimizationCode(String phase, String summary) {
        this.phase = phase;
        this.summary = summary;
    }

    /** The rule with this id, in any letter case. */
    public static Optional<OptimizationCode> parse(String id) {
        return Arrays.stream(values())
                .filter(code -> code.id().equalsIgnoreCase(id))
                .findFirst();
    }

    /** The code as it is written, such as {@code SEL-001}. */
    public String id() {
        return name().replace('_', '-');
    }

    /** The phase that the rule belongs to. */
    public String phase() {
        return phase;
    }

    public String summary() {
        return summary;
    }

    @Override
    public String toString() {
        return id();
    }
}
