package com.darkcollective.relix.optimizer;

import java.util.Arrays;
import java.util.Optional;

/** The built-in rules. More may be added. */
public enum OptimizationCode {
    INLINE_001(Phase.PREAMBLE, "Replace a view, or a WITH query that is read once, by its body."),
    LATERAL_001(Phase.PREAMBLE, "Turn an uncorrelated, deterministic LATERAL into a product."),

    EXPR_001(Phase.SIMPLIFY, "Fold a constant expression."),
    PRED_001(Phase.SIMPLIFY, "Drop the constant parts of a condition, and the constant branches of a CASE."),
    PRED_002(Phase.SIMPLIFY, "Move a negation inward."),
    PRED_003(Phase.SIMPLIFY, "Put the literal of a comparison on the right."),
    PRED_004(Phase.SIMPLIFY, "Replace contradictory bounds by false."),
    PRED_005(Phase.SIMPLIFY, "Drop a bound that another implies."),
    PRED_006(Phase.SIMPLIFY, "Drop a repeated conjunct."),
    PRED_007(Phase.SIMPLIFY, "Factor a common conjunct out of a disjunction."),
    PRED_008(Phase.SIMPLIFY, "Settle a NULL test on a value that cannot be NULL."),

    SUB_001(Phase.DECORRELATE, "Turn EXISTS or IN into a semi-join."),
    SUB_002(Phase.DECORRELATE, "Turn NOT EXISTS or NOT IN into an anti-join."),
    SUB_003(Phase.DECORRELATE, "Turn a correlated scalar aggregate into a join to its groups."),
    LATERAL_002(Phase.DECORRELATE, "Turn a LATERAL that is correlated only through filters into a join."),

    SEL_001(Phase.PUSHDOWN, "Split a conjunction, so that its parts move separately."),
    JOIN_004(Phase.PUSHDOWN, "Demote an outer join whose padded rows cannot survive."),
    EQ_001(Phase.PUSHDOWN, "Carry a column's constant value across inner equi-joins."),
    EQ_002(
            Phase.PUSHDOWN,
            "Carry ranges and lists across equi-joins, and facts into the other side of an outer, semi- or anti-join."),
    SEL_003(Phase.PUSHDOWN, "Move a filter below a projection."),
    SEL_004(Phase.PUSHDOWN, "Move a filter below a rename."),
    SEL_005(Phase.PUSHDOWN, "Move a filter into the input of a join that it reads."),
    SEL_006(Phase.PUSHDOWN, "Copy a filter into both branches of a bag union."),
    SEL_007(Phase.PUSHDOWN, "Move a filter on grouping keys below the aggregation."),
    SEL_008(Phase.PUSHDOWN, "Move a filter below a distinct or a sort, or into the body of a WITH."),
    SEL_009(Phase.PUSHDOWN, "Copy a filter into both branches of a set operation."),
    JOIN_001(Phase.PUSHDOWN, "Make a filter on both inputs of a product or inner join its condition."),
    JOIN_002(Phase.PUSHDOWN, "Move a one-sided part of a join's condition into that input."),
    SEL_011(Phase.PUSHDOWN, "Derive the one-sided filter that a two-sided disjunction implies."),
    WINDOW_001(Phase.PUSHDOWN, "Move a filter on partition columns below the windows."),
    BARRIER_001(Phase.PUSHDOWN, "Move a leakproof filter into a security barrier."),
    JOIN_005(Phase.PUSHDOWN, "Turn an outer join that is kept only for its padded rows into an anti-join."),

    JOIN_007(Phase.JOINS, "Reorder inner joins to leave no avoidable product."),

    EMPTY_001(Phase.CLEANUP, "Turn a false filter into the empty relation."),
    EMPTY_002(Phase.CLEANUP, "Carry the empty relation up the plan."),
    EMPTY_003(Phase.CLEANUP, "Drop an empty branch of a bag union."),
    PROJ_001(Phase.CLEANUP, "Drop a projection that changes nothing."),
    PROJ_002(Phase.CLEANUP, "Merge stacked projections."),
    RENAME_001(Phase.CLEANUP, "Drop a rename that changes nothing, or merge it with its neighbour."),
    SEL_002(Phase.CLEANUP, "Merge adjacent filters."),
    SEL_010(Phase.CLEANUP, "Turn a set operation over two filters of one input into one filter."),
    DIST_001(Phase.CLEANUP, "Drop a distinct whose input has no duplicates."),
    DIST_002(Phase.CLEANUP, "Drop a distinct that nothing above can observe."),
    SORT_001(Phase.CLEANUP, "Drop a sort that nothing above can observe."),

    LIM_001(Phase.LIMIT, "Move a limit below a projection."),
    LIM_002(Phase.LIMIT, "Move a limit below a rename."),
    LIM_004(Phase.LIMIT, "Copy a limit into the branches of a bag union."),

    JOIN_006(Phase.PRUNE, "Drop an outer join on a key when nothing reads its optional input."),
    PROJ_004(Phase.PRUNE, "Narrow every operator and scan to the columns that something reads.");

    private final String id = name().replace('_', '-');
    private final Phase phase;
    private final String summary;

    OptimizationCode(Phase phase, String summary) {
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
        return id;
    }

    /** The phase that the rule belongs to. */
    public Phase phase() {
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
