package com.darkcollective.relix.optimizer.internal.shared;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LeafNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.precondition.Indexes;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which readers of a WITH query had better share one evaluation of it. */
final class Sharing {
    /** Past this, to estimate each reader's copy costs more planning than it is likely to repay. */
    private static final int MOST_READERS = 16;

    /** What it costs to join, group, sort or store a row, where to scan one costs 1. */
    private static final double HANDLING = 4;

    /**
     * How much dearer copies may seem for a planner that falls back on nested loops. It has no statistics of stored rows,
     * so it takes a filter on them to leave almost none. A filter inside a copy it can estimate.
     */
    private static final double BLIND_MARGIN = 1.5;

    /** From this many inputs on, a planner tries only some of the orders of a join. */
    private static final int UNSEARCHED_JOIN = 12;

    /** The share of the work that a filter must save, if a planner is to be troubled with it. */
    private static final double LEAST_GAIN = 0.05;

    private final RuleScope scope;
    private final UnaryOperator<RelNode> pushdown;

    Sharing(RuleScope scope, UnaryOperator<RelNode> pushdown) {
        this.scope = scope;
        this.pushdown = pushdown;
    }

    /** Why one more filter might lead the target to a worse order of joins. */
    @Nullable
    Reason keepsOrder(RelNode definition) {
        return scope.target().has(Planner.Skill.JOIN_ORDER)
                        && Lists.any(
                                Trees.operators(definition), node -> inputs(node, UNSEARCHED_JOIN) >= UNSEARCHED_JOIN)
                ? Reason.cost(() -> scope.target()
                        + " does not try every order of so large a join, and might then find a worse one")
                : null;
    }

    private static int inputs(RelNode node, int depth) {
        return node instanceof JoinNode join && depth > 0
                ? inputs(join.left(), depth - 1) + inputs(join.right(), depth - 1)
                : 1;
    }

    /** Why the disjunction of the readers' filters would save too little. */
    @Nullable
    Reason pays(List<Reader> readers, RelNode definition) {
        List<Predicate> filters = WantedRows.by(readers, definition).conjuncts();
        if (filters.isEmpty()) {
            return () -> "the filters of one could not pass an aggregate, a window or a limit in it";
        }
        return scope.target().has(Planner.Skill.FILTER_PLACEMENT)
                        && definition.freeColumns().isEmpty()
                        && scope.properties().isMeasured(definition)
                        && cost(definition, filters, readers.size())
                                > (1 - LEAST_GAIN) * cost(definition, List.of(), readers.size())
                ? Reason.cost(() -> "it would save next to nothing, and mislead the estimates of " + scope.target())
                : null;
    }

    /** The readers in groups, each of which is to have a copy. */
    List<List<Reader>> groups(List<Reader> readers, RelNode definition) {
        if (readers.size() > MOST_READERS) {
            return List.of(readers);
        }
        List<List<Reader>> groups = new ArrayList<>();
        for (List<Reader> group : byBranch(readers, definition)) {
            if (group.size() > 1 && areCheaperApart(group, definition)) {
                group.forEach(reader -> groups.add(List.of(reader)));
            } else {
                groups.add(group);
            }
        }
        return groups;
    }

    /** The smallest groups of which no two need the same branch, so that nothing is evaluated twice. */
    private static List<List<Reader>> byBranch(List<Reader> readers, RelNode definition) {
        if (!definition.contains(Kind.UNION_ALL)) {
            return List.of(readers);
        }
        int[] group = IntStream.range(0, readers.size()).toArray();
        IdentityHashMap<RelNode, Integer> firstReader = new IdentityHashMap<>();
        for (int i = 0; i < group.length; i++) {
            for (Branch branch : Branch.live(definition, readers.get(i).over(definition.heading()))) {
                firstReader.putIfAbsent(branch.relation(), i);
                int joined = group[Objects.requireNonNull(firstReader.get(branch.relation()))];
                int own = group[i];
                Arrays.setAll(group, each -> group[each] == own ? joined : group[each]);
            }
        }
        Map<Integer, List<Reader>> groups = new LinkedHashMap<>();
        for (int i = 0; i < group.length; i++) {
            groups.computeIfAbsent(group[i], none -> new ArrayList<>()).add(readers.get(i));
        }
        return List.copyOf(groups.values());
    }

    private boolean areCheaperApart(List<Reader> readers, RelNode definition) {
        if (!scope.properties().isMeasured(definition)) {
            return false;
        }
        WantedRows together = WantedRows.by(readers, definition);
        double apart = 0;
        for (Reader reader : readers) {
            apart += cost(definition, reader.over(definition.heading()), 1);
        }
        double margin = scope.target().has(Planner.Skill.SUBQUERY_LOOKUPS)
                        && together.conjuncts().size() > together.common().size()
                ? BLIND_MARGIN
                : 1;
        return apart < margin * cost(definition, together.conjuncts(), readers.size());
    }

    private double cost(RelNode definition, List<Predicate> filters, int reads) {
        double cost = 0;
        for (Branch branch : Branch.live(definition, filters)) {
            RelNode filtered =
                    pushdown.apply(new SelectionNode(branch.filter(), branch.relation(), definition.location()));
            cost += work(filtered, false) + (HANDLING + reads) * rows(filtered);
        }
        return cost;
    }

    /** Joins may yet be put in another order, so only the last of a run counts. */
    private double work(RelNode node, boolean joined) {
        if (node instanceof SelectionNode filter
                && filter.input() instanceof RelationNode scan
                && Indexes.indexedColumn(scan, filter) != null) {
            return Math.min(HANDLING * rows(filter), rows(scan));
        }
        boolean joins = node instanceof JoinNode;
        double work = node instanceof LeafNode ? rows(node) : joins && !joined ? HANDLING * rows(node) : 0;
        boolean handles = node instanceof AggregationNode
                || node instanceof WindowNode
                || node instanceof DistinctNode
                || node instanceof SortNode;
        for (RelNode input : Parts.all(node)) {
            work += work(input, joins) + (handles ? HANDLING * rows(input) : 0);
        }
        return work;
    }

    private double rows(RelNode node) {
        return scope.properties().expectedRows(node);
    }
}
