package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.NaturalJoinNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds where keys can be sent. If a join drops the rows of one side that have no match, and asks {@code a = b}, then
 * that side needs only the rows whose {@code a} is some {@code b}. This follows {@code a} down to the scans that such
 * a filter can be moved to, and {@code b} down to the scan that all its values come from.
 */
final class KeyPaths {
    /** A column of a scan. */
    record End(RelationNode scan, Column column) {}

    /** The rows of {@code target} can be restricted to the values that the column of {@code supplier} has in {@code keys}. */
    record Path(End target, End supplier, RelNode keys) {}

    private final IdentityHashMap<RelNode, RelNode> parents = new IdentityHashMap<>();
    private final Map<Column, RelNode> definers = new HashMap<>();
    private final Map<Column, List<Column>> origins = new HashMap<>();
    private final List<Path> paths = new ArrayList<>();

    private KeyPaths() {}

    static List<Path> in(RelNode plan) {
        KeyPaths finder = new KeyPaths();
        Parts.visit(plan, finder::visit);
        return finder.paths;
    }

    /** The two columns of a conjunct {@code a = b}, or none. */
    static List<Column> equated(Operand conjunct) {
        return conjunct instanceof ComparisonPredicate comparison
                        && comparison.operator() == ComparisonOperator.EQUAL
                        && comparison.left() instanceof AttributeOperand left
                        && comparison.right() instanceof AttributeOperand right
                ? List.of(left.column(), right.column())
                : List.of();
    }

    private void visit(RelNode node) {
        Parts.inputs(node).forEach(input -> parents.put(input, node));
        node.columns().forEach(column -> definers.putIfAbsent(column, node));
        ColumnUse.copies(node, this::noteOrigin);
        if (node instanceof AggregationNode grouping && grouping.groupingSets().isEmpty()) {
            for (int i = 0; i < node.columns().size(); i++) {
                if (node.expressions().get(i) instanceof AttributeOperand key) {
                    noteOrigin(node.columns().get(i), key.column());
                }
            }
        }
        if (node instanceof ConditionalJoinNode join) {
            Predicates.conjuncts(join.condition())
                    .forEach(conjunct ->
                            follow(equated(conjunct), join, join.dropsUnmatchedLeft(), join.dropsUnmatchedRight()));
        } else if (node instanceof NaturalJoinNode join) {
            join.expressions().forEach(match -> follow(equated(match), join, true, true));
        }
    }

    private void noteOrigin(Column copy, Column original) {
        if (copy != original) {
            origins.computeIfAbsent(copy, column -> new ArrayList<>()).add(original);
        }
    }

    private void follow(List<Column> pair, JoinNode join, boolean dropsLeft, boolean dropsRight) {
        for (int i = 0; i < pair.size(); i++) {
            if (dropsLeft) {
                connect(pair.get(i), join.left(), pair.get(1 - i), join.right());
            }
            if (dropsRight) {
                connect(pair.get(i), join.right(), pair.get(1 - i), join.left());
            }
        }
    }

    private void connect(Column filtered, RelNode probe, Column key, RelNode build) {
        End supplier = supplier(key, build);
        if (supplier != null) {
            targets(filtered, probe, target -> paths.add(new Path(target, supplier, keys(supplier, build))));
        }
    }

    /** Keys from behind a barrier would show hidden rows to another source. */
    private @Nullable End supplier(Column column, RelNode top) {
        RelNode definer = reach(column, top, (node, input) -> node.kind() != Kind.BARRIER);
        if (definer == null || definer instanceof RelationNode) {
            return definer == null ? null : new End((RelationNode) definer, column);
        }
        List<Column> from = origins.getOrDefault(column, List.of());
        return from.size() == 1 ? supplier(from.get(0), Parts.inputs(definer).get(0)) : null;
    }

    private void targets(Column column, RelNode top, Consumer<End> action) {
        RelNode definer = reach(column, top, (node, input) -> letsAFilterDown(node, input, column));
        if (definer instanceof RelationNode scan) {
            action.accept(new End(scan, column));
        } else if (definer != null) {
            List<Column> from = origins.getOrDefault(column, List.of());
            for (int i = 0; i < from.size(); i++) {
                targets(from.get(i), Parts.inputs(definer).get(i), action);
            }
        }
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

    private static boolean letsAFilterDown(RelNode node, RelNode input, Column column) {
        return switch (node.kind()) {
            case SELECTION,
                    PROJECTION,
                    RENAME,
                    AGGREGATION,
                    DISTINCT,
                    SORT,
                    BARRIER,
                    PRODUCT,
                    THETA_JOIN,
                    NATURAL_JOIN -> true;
            case WINDOW -> ((WindowNode) node).commonPartitionColumns().contains(column);
            case LEFT_OUTER_JOIN, SEMI_JOIN, ANTI_JOIN, LATERAL_JOIN -> ((BinaryNode) node).left() == input;
            case RIGHT_OUTER_JOIN, WITH -> ((BinaryNode) node).right() == input;
            default -> false;
        };
    }

    /** The column, under those filters right over its scan that give the same rows when they are evaluated again. */
    private RelNode keys(End supplier, RelNode top) {
        RelNode rows = supplier.scan();
        while (rows != top
                && parents.get(rows) instanceof SelectionNode filter
                && filter.isPure()
                && !filter.containsAny(KindSet.SUBQUERIES)
                && filter.freeColumns().isEmpty()) {
            rows = filter;
        }
        return ProjectionNode.keeping(List.of(supplier.column()), rows);
    }
}
