package com.darkcollective.relix.optimizer.internal.precondition;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.Planner.Skill;
import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import org.jspecify.annotations.Nullable;

/**
 * The gates of rewrites that are always right, but can lose on an engine with a planner of its own. Each gives null if it
 * is open, as all are for an engine that has none.
 */
public final class Payoff {
    private Payoff() {}

    /** A derived filter drops no row of the result, but a planner counts it as if it did. */
    public static @Nullable Reason derivedFilter(Planner target) {
        return unless(
                target,
                Skill.FILTER_PLACEMENT,
                "derives filters itself, and a redundant one would mislead its estimates");
    }

    /** Beneath an operator that folds rows or drops them, a subquery is run for more of them. */
    public static @Nullable Reason earlierSubquery(Planner target, Predicate filter) {
        return filter.containsAny(KindSet.SUBQUERIES)
                ? unless(target, Skill.SUBQUERY_LOOKUPS, "would run its subquery for more rows")
                : null;
    }

    public static @Nullable Reason antiJoin(Planner target) {
        return unless(target, Skill.SEMI_JOINS, "chooses how to run such a join itself");
    }

    /** An outer join keeps rows from what may fail. Without it a fence or a CASE must, which hides indexes. */
    public static @Nullable Reason fewerOuterJoins(Planner target, RelNode plan) {
        return plan.mayFail()
                ? unless(
                        target,
                        Skill.OUTER_JOINS,
                        "simplifies outer joins itself, and what may fail would need a fence")
                : null;
    }

    public static @Nullable Reason lateralAsJoin(Planner target) {
        return Reason.either(
                unnesting(target), unless(target, Skill.LATERAL_LOOKUPS, "chooses between lookups and a join itself"));
    }

    public static @Nullable Reason unnesting(Planner target) {
        return unless(target, Skill.UNNESTING, "unnests subqueries itself");
    }

    /** A branch with a limit of its own is planned apart from the others. */
    public static @Nullable Reason copiedLimit(Planner target) {
        return unless(target, Skill.EARLY_LIMITS, "stops reading once the limit is met");
    }

    /** One scan for a disjunction is better than two, but worse than two lookups. */
    public static @Nullable Reason disjunction(Planner target, RelNode union) {
        return target.has(Skill.SUBQUERY_LOOKUPS)
                        && Lists.any(
                                Trees.operators(union),
                                node -> node instanceof RelationNode scan && Indexes.mayServe(scan, union))
                ? Reason.cost(() -> target + " may answer each branch from an index")
                : null;
    }

    /** Groups have no index, so a planner that joins only by lookups would lose its way into the rows. */
    public static @Nullable Reason earlyGrouping(Planner target) {
        return target.has(Skill.HASH_JOINS)
                ? unless(
                        target,
                        Skill.PARTIAL_AGGREGATES,
                        "computes the parts itself, and would move the rows once more")
                : unless(target, Skill.JOIN_ORDER, "joins through indexes, which groups do not have");
    }

    /** A γ that is restated in parts has a quotient for each of its averages. */
    public static @Nullable Reason quotients(Planner target, AggregationNode node) {
        return Lists.any(node.expressions(), item -> item instanceof AggregateCall call && call.is(Aggregates.AVG))
                ? unless(target, Skill.AVERAGES, "takes an average more cheaply than an exact quotient")
                : null;
    }

    public static @Nullable Reason deadCode(Planner target) {
        return unless(target, Skill.DEAD_CODE, "drops that itself, and may take a collation from it");
    }

    private static @Nullable Reason unless(Planner target, Skill skill, String does) {
        return target.has(skill) ? Reason.cost(() -> target + " " + does) : null;
    }
}
