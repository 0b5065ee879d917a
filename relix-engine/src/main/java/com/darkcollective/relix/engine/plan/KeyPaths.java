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
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.DistinctOnNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.NaturalJoinNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.engine.placement.ColumnUse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds where keys can be sent. If a join drops the rows of one side that have no match, and asks {@code a = b}, then
 * that side needs only the rows whose {@code a} is some {@code b}. This follows {@code a} down to the scans that such
 * a filter can be moved to, and {@code b} down to the scan that all its values come from.
 */
final class KeyPaths {
    private static final KindSet NOT_REPEATABLE = KindSet.of(
            Kind.LIMIT, Kind.LIMIT_WITH_TIES, Kind.DISTINCT_ON, Kind.WINDOW, Kind.WITH_REFERENCE, Kind.BARRIER);

    /** In nodes. A larger build side is not worth evaluating twice. */
    private static final int LARGEST_SUPPLIER = 300;

    /** A column of a scan. */
    record End(RelationNode scan, Column column) {}

    /** The rows of {@code target} can be restricted to the values of the one column of {@code keys}. */
    record Path(End target, RelNode keys) {}

    private final IdentityHashMap<RelNode, RelNode> parents = new IdentityHashMap<>();
    private final Map<Column, RelNode> definers = new HashMap<>();
    private final Map<Column, List<Column>> origins = new HashMap<>();
    private final List<Path> paths = new ArrayList<>();

    private final LocalTables locals;

    private KeyPaths(LocalTables locals) {
        this.locals = locals;
    }

    static List<Path> in(RelNode plan, LocalTables locals) {
        KeyPaths finder = new KeyPaths(locals);
        Parts.visit(plan, finder::visit);
        return finder.paths;
    }

    static List<RelationNode> scans(RelNode keys) {
        List<RelationNode> scans = new ArrayList<>();
        Parts.visit(keys, node -> {
            if (node instanceof RelationNode scan) {
                scans.add(scan);
            }
        });
        return scans;
    }

    /** The two columns of a conjunct {@code a = b}, or none. */
    static List<Column> equated(Operand conjunct) {
        List<Operand> sides = sides(conjunct);
        return !sides.isEmpty()
                        && sides.get(0) instanceof AttributeOperand left
                        && sides.get(1) instanceof AttributeOperand right
                ? List.of(left.column(), right.column())
                : List.of();
    }

    private void visit(RelNode node) {
        Parts.inputs(node).forEach(input -> parents.put(input, node));
        node.declaredColumns().forEach(column -> definers.putIfAbsent(column, node));
        ColumnUse.copies(node, this::noteOrigin);
        if (node instanceof AggregationNode grouping && grouping.groupingSets().isEmpty()) {
            for (int i = 0; i < node.declaredColumns().size(); i++) {
                if (node.expressions().get(i) instanceof AttributeOperand key) {
                    noteOrigin(node.declaredColumns().get(i), key.column());
                }
            }
        }
        if (node instanceof ConditionalJoinNode join) {
            Predicates.conjuncts(join.condition())
                    .forEach(conjunct -> follow(conjunct, join, join.dropsUnmatchedLeft(), join.dropsUnmatchedRight()));
        } else if (node instanceof NaturalJoinNode join) {
            join.expressions().forEach(match -> follow(match, join, true, true));
        } else if (node instanceof SelectionNode selection) {
            Predicates.conjuncts(selection.predicate()).forEach(conjunct -> follow(conjunct, selection.input()));
        }
    }

    private void noteOrigin(Column copy, Column original) {
        if (copy != original) {
            origins.computeIfAbsent(copy, column -> new ArrayList<>()).add(original);
        }
    }

    /** The two sides of a conjunct {@code a = b}, or none. */
    private static List<Operand> sides(Operand conjunct) {
        return conjunct instanceof ComparisonPredicate comparison && comparison.operator() == ComparisonOperator.EQUAL
                ? conjunct.operands()
                : List.of();
    }

    private void follow(Operand conjunct, JoinNode join, boolean dropsLeft, boolean dropsRight) {
        List<Operand> sides = sides(conjunct);
        for (int i = 0; i < sides.size(); i++) {
            if (dropsLeft) {
                connect(sides.get(i), join.left(), keys(sides.get(1 - i), join.right()));
            }
            if (dropsRight) {
                connect(sides.get(i), join.right(), keys(sides.get(1 - i), join.left()));
            }
        }
    }

    /** {@code a = (subquery)} and {@code a IN (subquery)}, which like a semi-join restricts both sides. */
    private void follow(Predicate conjunct, RelNode input) {
        List<Operand> sides = sides(conjunct);
        for (int i = 0; i < sides.size(); i++) {
            if (sides.get(1 - i) instanceof ScalarSubquery subquery) {
                connect(sides.get(i), input, ifRepeatable(subquery.relation()));
            }
        }
        if (conjunct instanceof QuantifiedPredicate in
                && in.operator() == ComparisonOperator.EQUAL
                && in.quantifier() == Quantifier.ANY
                && in.operands().size() == 1) {
            connect(in.operands().get(0), input, ifRepeatable(in.relation()));
            Operand member = new AttributeOperand(in.relation().heading().get(0), in.location());
            connect(member, in.relation(), keys(in.operands().get(0), input));
        }
    }

    private void connect(Operand filtered, RelNode probe, @Nullable RelNode keys) {
        if (keys != null && filtered instanceof AttributeOperand attribute) {
            targets(attribute.column(), probe, target -> paths.add(new Path(target, keys)));
        }
    }

    /** All the values that an expression can have on the build side: from one scan, or else from the whole side. */
    private @Nullable RelNode keys(Operand key, RelNode build) {
        Set<Column> read = FreeColumns.of(key);
        if (read.isEmpty() || !read.stream().allMatch(column -> reach(column, build, (node, input) -> true) != null)) {
            return null;
        }
        End supplier = key instanceof AttributeOperand attribute ? supplier(attribute.column(), build) : null;
        if (supplier != null) {
            return filtered(supplier, build);
        }
        Operand value = unbounded(key);
        Column column = locals.newColumn(Name.of("key"), value.type());
        return ifRepeatable(new ProjectionNode(List.of(value), List.of(column), build, build.location()));
    }

    /** The same sum or product in a type where it cannot overflow, since the query may not compute it for every row. */
    private static Operand unbounded(Operand key) {
        if (!(key instanceof ArithmeticOperand arithmetic)
                || key.isPure()
                || !key.type().isExactNumeric()
                || arithmetic.operator().divides()) {
            return key;
        }
        return new ArithmeticOperand(
                arithmetic.operator(),
                unbounded(arithmetic.left()),
                unbounded(arithmetic.right()),
                ZeroDivisor.FAILS,
                Type.NUMBER,
                key.location());
    }

    /** A relation, if it can be evaluated on its own, and gives the same rows when the query evaluates it again. */
    private static @Nullable RelNode ifRepeatable(RelNode relation) {
        if (!relation.isPure()
                || relation.containsAny(NOT_REPEATABLE)
                || relation.size() > LARGEST_SUPPLIER
                || !relation.freeColumns().isEmpty()) {
            return null;
        }
        List<RelNode> parts = new ArrayList<>();
        Parts.visit(relation, parts::add);
        return parts.stream().anyMatch(KeyPaths::dependsOnRowOrder) ? null : relation;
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

    /** Keys from behind a barrier would show hidden rows to another source. */
    private @Nullable End supplier(Column column, RelNode top) {
        RelNode definer = reach(column, top, (node, input) -> node.kind() != Kind.BARRIER);
        if (definer == null || definer instanceof RelationNode) {
            return definer == null || !definer.isPure() ? null : new End((RelationNode) definer, column);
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
            // The column is a key of the γ, or it would not have come this far.
            case AGGREGATION, DISTINCT, BARRIER -> true;
            case WINDOW -> ((WindowNode) node).commonPartitionColumns().contains(column);
            case DISTINCT_ON -> ((DistinctOnNode) node).keyColumns().contains(column);
            case LATERAL_JOIN -> ((BinaryNode) node).left() == input;
            default -> RelOperator.on(node, input, ROW_WISE) && RelOperator.on(node, input, NEEDS_ROWS);
        };
    }

    /** The column, under those filters right over its scan that give the same rows when they are evaluated again. */
    private RelNode filtered(End supplier, RelNode top) {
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
