package com.darkcollective.relix.engine.plan;

import static com.darkcollective.relix.ast.internal.InputFact.NEEDS_ROWS;
import static com.darkcollective.relix.ast.internal.InputFact.READS_WHOLE_ROWS;
import static com.darkcollective.relix.ast.internal.InputFact.ROW_WISE;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.DistinctOnNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.engine.placement.ColumnUse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Follows a column down a plan: to the scans that a filter on it can be moved to, and to where its values come from. */
final class Lineage {
    private static final KindSet NOT_REPEATABLE = KindSet.of(
            Kind.LIMIT, Kind.LIMIT_WITH_TIES, Kind.DISTINCT_ON, Kind.WINDOW, Kind.WITH_REFERENCE, Kind.BARRIER);
    /** In nodes. A larger relation is not worth evaluating twice. */
    private static final int LARGEST_SUPPLIER = 300;

    /** A column of a relation. */
    record End(RelNode relation, Column column) {}

    private final IdentityHashMap<RelNode, RelNode> parents = new IdentityHashMap<>();
    private final IdentityHashMap<RelNode, RelNode> subqueryOwners = new IdentityHashMap<>();
    private final Map<Column, RelNode> definers = new HashMap<>();
    private final Map<Column, List<Column>> origins = new HashMap<>();

    Lineage(RelNode plan) {
        Parts.visit(plan, this::note);
    }

    private void note(RelNode node) {
        Parts.inputs(node).forEach(input -> parents.put(input, node));
        Subqueries.forEach(node, subquery -> subqueryOwners.put(subquery, node));
        node.declaredColumns().forEach(column -> definers.putIfAbsent(column, node));
        ColumnUse.copies(node, this::noteOrigin);
        if (node instanceof AggregationNode grouping && grouping.groupingSets().isEmpty()) {
            for (int i = 0; i < node.declaredColumns().size(); i++) {
                if (node.expressions().get(i) instanceof AttributeOperand key) {
                    noteOrigin(node.declaredColumns().get(i), key.column());
                }
            }
        }
    }

    private void noteOrigin(Column copy, Column original) {
        if (copy != original) {
            origins.computeIfAbsent(copy, column -> new ArrayList<>()).add(original);
        }
    }

    static List<RelationNode> scans(RelNode relation) {
        List<RelationNode> scans = new ArrayList<>();
        Parts.visit(relation, node -> {
            if (node instanceof RelationNode scan) {
                scans.add(scan);
            }
        });
        return scans;
    }

    /** Whether a relation defines all that an expression reads, which is something. */
    boolean provides(RelNode relation, Operand expression) {
        Set<Column> read = FreeColumns.of(expression);
        return !read.isEmpty()
                && read.stream().allMatch(column -> reach(column, relation, (node, input) -> true) != null);
    }

    /** The relation for whose rows a correlated node is evaluated, and which gives this expression its values. */
    @Nullable
    RelNode outerRows(RelNode correlated, Operand expression) {
        for (RelNode node = correlated; ; ) {
            RelNode above = parents.getOrDefault(node, subqueryOwners.get(node));
            if (above == null) {
                return null;
            }
            if (above instanceof LateralJoinNode || subqueryOwners.containsKey(node)) {
                for (RelNode input : Parts.inputs(above)) {
                    if (input != node && provides(input, expression)) {
                        return input;
                    }
                }
            }
            node = above;
        }
    }

    /** The scans that a filter on a column of {@code top} can be moved to. */
    List<End> targets(Column column, RelNode top) {
        RelNode definer = reach(column, top, (node, input) -> letsAFilterDown(node, input, column));
        if (definer == null || definer instanceof RelationNode) {
            return definer == null ? List.of() : List.of(new End(definer, column));
        }
        List<End> targets = new ArrayList<>();
        List<Column> from = origins.getOrDefault(column, List.of());
        for (int i = 0; i < from.size(); i++) {
            targets.addAll(targets(from.get(i), Parts.inputs(definer).get(i)));
        }
        return targets;
    }

    private static boolean letsAFilterDown(RelNode node, RelNode input, Column column) {
        return switch (node.kind()) {
            // The column is a key of the γ, or it would not have come this far.
            case AGGREGATION, DISTINCT, BARRIER -> true;
            case WINDOW -> ((WindowNode) node).commonPartitionColumns().contains(column);
            case DISTINCT_ON -> ((DistinctOnNode) node).keyColumns().contains(column);
            case LATERAL_JOIN -> ((BinaryNode) node).left() == input;
            default -> RelOperator.on(node, input, ROW_WISE) && RelOperator.on(node, input, NEEDS_ROWS);
        };
    }

    /**
     * A small part of {@code top} that has all the values of one of its columns, and can be evaluated on its own: as a
     * rule a scan under its filters. Nothing comes from behind a barrier, since that would show hidden rows to a source.
     *
     * @param withNulls whether it must also have a NULL if the column does
     */
    @Nullable
    End supplier(Column column, RelNode top, boolean withNulls) {
        RelNode definer =
                reach(column, top, (node, input) -> node.kind() != Kind.BARRIER && !(withNulls && pads(node, input)));
        if (definer == null) {
            return null;
        }
        RelNode filtered = null;
        for (RelNode node = definer; node != top && parents.get(node) instanceof UnaryNode above; node = above) {
            if (above instanceof SelectionNode && !above.containsAny(KindSet.SUBQUERIES) && isRepeatable(above)) {
                filtered = above;
            }
        }
        if (filtered != null && scans(filtered).size() == 1) {
            return new End(filtered, column);
        }
        List<Column> from = origins.getOrDefault(column, List.of());
        if (from.size() == 1) {
            return supplier(from.get(0), Parts.inputs(definer).get(0), withNulls);
        }
        if (definer instanceof WithReferenceNode reference && definition(reference) instanceof WithNode with) {
            int position = reference.declaredColumns().indexOf(column);
            return supplier(with.left().heading().get(position), with.left(), withNulls);
        }
        return isRepeatable(definer) ? new End(definer, column) : null;
    }

    /** Whether an outer join may give NULLs in place of a row of this input. */
    static boolean pads(RelNode node, RelNode input) {
        return node instanceof JoinNode join
                ? (join.right() == input ? join.padsRight() : join.padsLeft())
                : node instanceof LateralJoinNode lateral && lateral.isOuter() && lateral.right() == input;
    }

    /** The WITH or the recursion that a name stands for. */
    private @Nullable RelNode definition(WithReferenceNode reference) {
        for (RelNode node = reference; ; ) {
            RelNode above = parents.getOrDefault(node, subqueryOwners.get(node));
            Name name = above instanceof WithNode with
                    ? with.name()
                    : above instanceof RecursionNode recursion ? recursion.name() : null;
            if (above == null
                    || (name != null
                            && name.folded().equals(reference.name().folded())
                            && ((BinaryNode) above).right() == node)) {
                return above;
            }
            node = above;
        }
    }

    /** The column of a scan that a column is a copy of, if there is just one. */
    @Nullable
    End origin(Column column) {
        List<Column> from = origins.getOrDefault(column, List.of());
        if (from.size() == 1) {
            return origin(from.get(0));
        }
        return definers.get(column) instanceof RelationNode scan ? new End(scan, column) : null;
    }

    /** The node that defines a column, if that is within {@code top} and each step between is allowed. */
    private @Nullable RelNode reach(Column column, RelNode top, BiPredicate<RelNode, RelNode> allowed) {
        RelNode definer = definers.get(column);
        for (RelNode node = definer; node != top; ) {
            RelNode parent = parents.get(node);
            if (node == null || parent == null || !allowed.test(parent, node)) {
                return null;
            }
            node = parent;
        }
        return definer;
    }

    /** Whether a relation can be evaluated on its own, and gives the same rows when the query evaluates it again. */
    static boolean isRepeatable(RelNode relation) {
        if (!relation.isPure()
                || relation.size() > LARGEST_SUPPLIER
                || relation.containsAny(NOT_REPEATABLE)
                || !relation.freeColumns().isEmpty()) {
            return false;
        }
        List<RelNode> parts = new ArrayList<>();
        Parts.visit(relation, parts::add);
        return parts.stream().noneMatch(Lineage::dependsOnRowOrder);
    }

    /** Grouping keeps whichever of two equal values comes first, and a floating-point sum rounds as it goes. */
    private static boolean dependsOnRowOrder(RelNode node) {
        boolean merges = node instanceof AggregationNode || RelOperator.onLeft(node, READS_WHOLE_ROWS);
        return merges
                && (node.heading().stream().anyMatch(column -> column.type().hasDistinguishableEquals())
                        || node.expressions().stream()
                                .anyMatch(item -> item instanceof AggregateCall call
                                        && AggregateFunction.calledBy(call).rollUp() == null));
    }
}
