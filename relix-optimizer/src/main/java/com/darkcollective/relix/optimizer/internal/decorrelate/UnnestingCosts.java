package com.darkcollective.relix.optimizer.internal.decorrelate;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.Planner.Skill;
import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.predicate.ExistsPredicate;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.LeafNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.precondition.Indexes;
import com.darkcollective.relix.optimizer.internal.precondition.Payoff;
import com.darkcollective.relix.optimizer.internal.precondition.WithReads;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whether a join beats a subquery on an engine that runs one for each row. It does only where each run is sure to read a
 * whole table, and there are many runs: an index, or a limit above, makes a few lookups cheaper than any join.
 */
final class UnnestingCosts {
    /** What it costs to group or hash a row, where to test one costs 1. */
    private static final double HASHING = 4;

    /** How many times cheaper the join must seem, since estimates err. */
    private static final double MARGIN = 3;

    /** Past this, an engine may not hold the values of a NOT IN in memory, and searches them anew for each row. */
    private static final double HASHED_VALUES = 250_000;

    private final RelNode plan;
    private final Planner target;
    private final PropertyDeriver properties;
    private @Nullable RowDemand demand;
    private @Nullable WithReads withs;

    UnnestingCosts(RelNode plan, RuleScope scope) {
        this.plan = plan;
        this.target = scope.target();
        this.properties = scope.properties();
    }

    /** SUB-003, for a subquery of {@code holder}, an operator of the plan that may need it for only some rows. */
    @Nullable
    Reason ofAggregate(RelNode holder, RelNode subquery, PulledUp pulled, boolean conditional) {
        if (!target.has(Skill.SUBQUERY_LOOKUPS)) {
            return Payoff.unnesting(target);
        }
        return conditional ? conditional() : ofRepeatedScans(holder, subquery, pulled);
    }

    /** SUB-001 and SUB-002. {@code hashable} says that the join would be on plain equalities with the subquery's values. */
    @Nullable
    Reason ofSemiJoin(RelNode holder, Subquery test, PulledUp pulled, boolean anti, boolean hashable) {
        // A planner carries no filter through the fence that stands for a barrier, and makes no join of what enters it.
        boolean fenced =
                test.relation().contains(Kind.BARRIER) && (test instanceof ExistsPredicate || (hashable && !anti));
        if (!target.has(Skill.SEMI_JOINS) || (fenced && target.has(Skill.HASH_JOINS))) {
            return null;
        }
        if (hashable && target.has(Skill.SUBQUERY_LOOKUPS)) {
            if (!pulled.conditions().isEmpty()) {
                return ofRepeatedScans(holder, test.relation(), pulled);
            }
            if (anti
                    && target.has(Skill.HASH_JOINS)
                    && properties.estimatedRows(test.relation()).orElse(0) > HASHED_VALUES) {
                return null;
            }
        }
        return Reason.cost(() -> target + " chooses how to run it, and nothing shows that a join would be faster");
    }

    /** SUB-004 to SUB-006 and LATERAL-003, for a subquery that seeks these {@code keys} for a {@code share} of the rows. */
    @Nullable
    Reason ofKeyed(RelNode holder, RelNode subquery, Set<Column> keys, double share) {
        if (!looksUp(holder)) {
            return null;
        }
        return share == 0 ? conditional() : ofRepeatedScans(holder, subquery, keys, subquery, share);
    }

    /** A join to the outer keys tests as many pairs as the runs would, and reads the outer rows twice. */
    @Nullable
    Reason ofDomain(RelNode holder) {
        return looksUp(holder)
                ? Reason.cost(() -> target + " runs it for each row, and a join to the outer keys may be no faster")
                : null;
    }

    /** Roughly the share of some rows that go on to the next arm of a disjunction. */
    double failing(RelNode rows, Predicate arm) {
        return target.has(Skill.SUBQUERY_LOOKUPS) && !arm.contains(Kind.EXISTS)
                ? 1 - properties.selectivity(rows, arm)
                : 0.5;
    }

    /** Whether the target runs what an operator holds for each row. */
    boolean looksUp(RelNode holder) {
        return target.has(holder instanceof LateralJoinNode ? Skill.LATERAL_LOOKUPS : Skill.SUBQUERY_LOOKUPS);
    }

    private Reason conditional() {
        return Reason.cost(() -> target + " runs it only for the rows that reach it, which may be none");
    }

    private @Nullable Reason ofRepeatedScans(RelNode holder, RelNode subquery, PulledUp pulled) {
        Set<Column> keys = new HashSet<>();
        pulled.conditions().forEach(condition -> FreeColumns.forEach(condition, keys::add));
        return ofRepeatedScans(holder, subquery, keys, pulled.relation(), 1);
    }

    /** A join would compute {@code once} in place of the runs. */
    private @Nullable Reason ofRepeatedScans(
            RelNode holder, RelNode subquery, Set<Column> keys, RelNode once, double share) {
        if (!target.has(Skill.HASH_JOINS)) {
            return Reason.cost(() -> target + " has no hash join, which the join would need to be faster");
        }
        List<RelNode> leaves = Trees.operators(subquery).stream()
                .filter(LeafNode.class::isInstance)
                .toList();
        List<RelNode> searched = leaves.stream()
                .filter(leaf -> !Collections.disjoint(leaf.declaredColumns(), keys))
                .toList();
        for (RelNode leaf : searched) {
            Reason lookup = lookup(leaf, subquery);
            if (lookup != null) {
                return lookup;
            }
        }
        if (demand == null) {
            demand = new RowDemand(plan, properties);
        }
        if (searched.isEmpty() || !properties.isMeasured(holder) || !Lists.all(leaves, properties::isMeasured)) {
            return Reason.cost(() -> "no statistics show that a join would be faster on " + target);
        }
        double runs = share * demand.evaluations(holder, subquery, leaf -> lookup(leaf, holder) == null);
        double joined = Math.max(rows(leaves), properties.expectedRows(once));
        // With no sort before it, a limit ends each run at its first match.
        double scanned = subquery.contains(Kind.LIMIT) && !subquery.contains(Kind.SORT)
                ? searched.stream()
                        .mapToDouble(leaf -> properties.expectedDistinct(
                                leaf,
                                Terms.read(leaf.declaredColumns().stream()
                                        .filter(keys::contains)
                                        .toList())))
                        .sum()
                : rows(searched);
        return runs * scanned >= MARGIN * HASHING * joined
                ? null
                : Reason.cost(() -> target + " may need it for only a few rows, which is cheaper than a join");
    }

    /** Why the rows that one run wants from a leaf may be found without reading them all. */
    private @Nullable Reason lookup(RelNode leaf, RelNode subquery) {
        if (leaf instanceof RelationNode scan) {
            Column indexed = Indexes.indexedColumn(scan, subquery);
            if (indexed != null) {
                return Reason.cost(() -> target + " may look it up through the index on " + indexed);
            }
            return scan.table().listsEveryIndex()
                    ? null
                    : Reason.cost(() -> "it is not known which indexes " + scan.name() + " has");
        }
        withs = withs == null ? WithReads.of(plan) : withs;
        boolean stored = leaf instanceof WithReferenceNode read
                && withs.definitionOf(read) instanceof WithNode with
                && !with.isInlinable()
                && (withs.of(with).size() > 1 || with.definition() instanceof BarrierNode);
        return stored ? null : Reason.cost(() -> target + " may look it up through an index beneath " + Brief.of(leaf));
    }

    private double rows(List<RelNode> relations) {
        return relations.stream().mapToDouble(properties::expectedRows).sum();
    }
}
