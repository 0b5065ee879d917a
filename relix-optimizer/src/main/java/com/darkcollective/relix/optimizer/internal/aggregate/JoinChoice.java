package com.darkcollective.relix.optimizer.internal.aggregate;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import com.darkcollective.relix.optimizer.internal.precondition.Indexes;
import com.darkcollective.relix.optimizer.internal.precondition.Payoff;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses which members of a join to group early. It starts with the largest, and adds the neighbour that leaves the fewest
 * groups until none is left. Of those sets it takes the one that saves the most rows.
 */
final class JoinChoice {
    /** Grouping must fold this many rows into one. That leaves room for a poor estimate. */
    static final double FOLD = 4;

    /** The later joins must keep this share of the rows, or they are the cheaper way to be rid of them. */
    private static final double KEPT = 0.75;

    /** Beneath this many rows, an engine spends more on planning another block than it can save. */
    private static final double FEWEST_ROWS = 1_000;

    /** Operators whose estimates may be far too high. */
    private static final KindSet FILTERS =
            KindSet.of(Kind.SELECTION, Kind.SEMI_JOIN, Kind.ANTI_JOIN, Kind.LIMIT, Kind.WITH_REFERENCE);

    /** Operators whose columns a planner has no statistics of. */
    private static final KindSet UNCOUNTED =
            KindSet.of(Kind.UNION_ALL, Kind.UNION, Kind.WITH_REFERENCE, Kind.AGGREGATION, Kind.DISTINCT, Kind.BARRIER);

    /** What becomes of the groups: only the first may be asked for, or they may be joined again. */
    record Use(boolean limited, boolean joined) {}

    private final AggregationNode node;
    private final Joins joins;
    private final Use use;
    private final RuleScope scope;
    private final PropertyDeriver properties;
    private double mostSaved;
    private @Nullable EarlyGroups best;
    private @Nullable Reason closed;

    private JoinChoice(AggregationNode node, Joins joins, Use use, RuleScope scope) {
        this.node = node;
        this.joins = joins;
        this.use = use;
        this.scope = scope;
        properties = scope.properties();
    }

    /** Null if the γ is not over joins. */
    static @Nullable JoinChoice of(AggregationNode node, Use use, RuleScope scope) {
        Joins joins = Joins.of(node.input());
        if (joins == null) {
            return null;
        }
        JoinChoice choice = new JoinChoice(node, joins, use, scope);
        choice.closed = Gates.pure(node.input());
        if (choice.closed == null) {
            choice.search();
        }
        return choice;
    }

    /** Null if none is right and pays. */
    @Nullable
    EarlyGroups best() {
        return best;
    }

    /** What is wrong with the first that was tried, if there is no best. */
    @Nullable
    Reason closed() {
        return best == null ? closed : null;
    }

    private void search() {
        Joins.Member largest = joins.members().stream()
                .filter(member -> member.isInner() || member.isPadded())
                .max(Comparator.comparingDouble(member -> properties.expectedRows(member.relation())))
                .orElseThrow();
        for (List<Joins.Member> part = List.of(largest); part != null; part = largest.isInner() ? grown(part) : null) {
            for (boolean whole : List.of(true, false)) {
                if (scope.trace().isOn(whole ? OptimizationCode.AGG_002 : OptimizationCode.AGG_001)) {
                    consider(new EarlyGroups(node, joins, part, whole, scope.schemas()));
                }
            }
        }
    }

    private @Nullable List<Joins.Member> grown(List<Joins.Member> part) {
        Set<Column> columns = Joins.columnsOf(part);
        List<Joins.Member> smallest = null;
        double fewest = Double.POSITIVE_INFINITY;
        for (Joins.Member member : joins.members()) {
            if (part.size() + 1 < joins.members().size()
                    && !Lists.any(part, each -> each == member)
                    && joins.connects(member, columns)) {
                List<Joins.Member> more = Lists.concat(part, List.of(member));
                EarlyGroups early = new EarlyGroups(node, joins, more, false, scope.schemas());
                double groups = Items.groups(early.input, early.keys(), properties);
                if (groups < fewest) {
                    fewest = groups;
                    smallest = more;
                }
            }
        }
        return smallest;
    }

    /** Each later join, and the γ above, is spared the rows that were folded. The early γ reads them all. */
    private void consider(EarlyGroups early) {
        double rows = properties.expectedRows(early.input);
        double groups = Items.groups(early.input, early.keys(), properties);
        double joined = properties.expectedRows(node.input());
        double saved = joined * (early.others().size() + 1) * (1 - groups / rows) - rows;
        Reason reason = groups * FOLD > rows
                ? Reason.cost(() ->
                        "the statistics do not show that grouping early would fold " + (int) FOLD + " rows into one")
                : joined < KEPT * rows ? Reason.cost(() -> "the joins drop many of the rows") : risk(early, rows);
        if (reason == null && saved > mostSaved) {
            reason = Reason.either(early.whole ? null : Payoff.quotients(scope.target(), node), early.gate());
            if (reason == null) {
                best = early;
                mostSaved = saved;
            }
        }
        closed = early.whole && scope.trace().isOn(OptimizationCode.AGG_001) ? closed : Reason.either(closed, reason);
    }

    /** What a planner could have done with the joins as written, and cannot do with groups. */
    private @Nullable Reason risk(EarlyGroups early, double rows) {
        Planner target = scope.target();
        if (!target.has(Planner.Skill.HASH_JOINS)) {
            return null;
        }
        if (rows < FEWEST_ROWS) {
            return Reason.cost(() -> "there are too few rows to gain by it");
        }
        if (Lists.any(
                early.others(),
                member -> !member.isPadded()
                        && (!member.isInner() || member.relation().containsAny(FILTERS)))) {
            return Reason.cost(() -> target + " may first drop most of the rows, by a join to a filtered input");
        }
        if (!target.has(Planner.Skill.SUBQUERY_LOOKUPS)) {
            return null;
        }
        if (use.joined && early.input.containsAny(UNCOUNTED)) {
            return Reason.cost(
                    () -> target + " could not estimate the groups, and would misjudge the joins that follow");
        }
        return use.limited
                        && Lists.any(
                                Trees.operators(early.input),
                                each -> each instanceof RelationNode scan && Indexes.mayServe(scan, node))
                ? Reason.cost(() -> target + " may find just the first groups through an index")
                : null;
    }
}
