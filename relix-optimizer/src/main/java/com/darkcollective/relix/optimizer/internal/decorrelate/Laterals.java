package com.darkcollective.relix.optimizer.internal.decorrelate;

import static com.darkcollective.relix.optimizer.OptimizationCode.LATERAL_003;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Projections;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.List;

/** LATERAL-003: any lateral is a join to its rows for each outer key, or a π if it only computes. */
final class Laterals {
    private Laterals() {}

    static RelNode unnest(LateralJoinNode lateral, Unnester unnester) {
        RelNode right = lateral.right();
        if (right instanceof RelationFunctionCall
                || unnester.correlation(right).isEmpty()
                || (unnester.isLiftable(right, false) && !unnester.isSorted(right))) {
            return lateral;
        }
        if (onlyComputes(right)) {
            RelNode computed = unnester.attempt(LATERAL_003, lateral, "a π of the outer rows", () -> {
                Stuck.unlessOpen(Reason.either(
                        unnester.costs.ofDomain(unnester.holder),
                        unnester.scope.budget().listHeading(lateral)));
                return computedOn(lateral.left(), right);
            });
            return computed == null ? lateral : computed;
        }
        RelNode joined = unnester.attempt(LATERAL_003, lateral, "a join to its rows for each outer key", () -> {
            Stuck.unlessOpen(Reason.either(
                    unnester.orderOf(lateral, lateral.left()),
                    unnester.scope.budget().listHeading(lateral)));
            // A filter that was written above would have kept rows from it.
            DependentJoin join = new DependentJoin(
                    lateral.left(), right, unnester.use().need() == Consumers.Need.EVERY_VALUE, unnester);
            RelNode rows = KeyedGroups.hasOneRow(right)
                    ? join.attach(lateral.left(), right)
                    : inOrder(lateral, join, unnester);
            Stuck.unlessOpen(unnester.costs.ofKeyed(unnester.holder, right, join.equated, 1));
            return rows;
        });
        return joined == null ? lateral : ProjectionNode.keeping(lateral.heading(), joined);
    }

    /** Whether it is a SELECT with no FROM. */
    private static boolean onlyComputes(RelNode right) {
        return Projections.isProjection(right)
                ? !Lists.any(right.expressions(), Operand::isVolatile) && onlyComputes(((UnaryNode) right).input())
                : right instanceof ValuesNode values
                        && values.rowCount() == 1
                        && values.declaredColumns().isEmpty();
    }

    /** {@code A LATERAL π e (one row) ≡ π A, e (A)}, which needs no keys. */
    private static RelNode computedOn(RelNode left, RelNode right) {
        if (!(right instanceof ComputingNode items)) {
            return left;
        }
        List<Column> outer = left.heading();
        return new ProjectionNode(
                Lists.concat(Terms.read(outer), items.expressions()),
                Lists.concat(outer, items.declaredColumns()),
                computedOn(left, items.input()),
                right.location());
    }

    /** Where the order of each left row's partners can be seen, they are sorted again. */
    private static RelNode inOrder(LateralJoinNode lateral, DependentJoin join, Unnester unnester) {
        RelNode right = lateral.right();
        DependentJoin.Keyed own = join.push(right);
        RelNode rows =
                join.join(lateral.isOuter() ? Kind.LEFT_OUTER_JOIN : Kind.THETA_JOIN, lateral.left(), own, List.of());
        if (unnester.orderOf(lateral, right) == null) {
            return rows;
        }
        List<Column> keys = unnester.correlation(right);
        if (own.order().isEmpty() || unnester.use().order() == Consumers.Order.READ) {
            throw new Stuck(Decorrelator.LOSES_ORDER);
        }
        List<SortKey> byKeys = Lists.map(Terms.read(keys), key -> new SortKey(key, SortOrder.ASCENDING_NULLS_LAST));
        return new SortNode(Lists.concat(byKeys, own.order()), rows, lateral.location());
    }
}
