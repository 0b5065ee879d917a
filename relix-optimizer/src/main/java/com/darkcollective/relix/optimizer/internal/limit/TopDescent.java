package com.darkcollective.relix.optimizer.internal.limit;

import static com.darkcollective.relix.optimizer.OptimizationCode.LIM_005;
import static com.darkcollective.relix.optimizer.OptimizationCode.LIM_006;

import com.darkcollective.relix.analysis.JoinSides;
import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.internal.ColumnSet;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Projections;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LeafNode;
import com.darkcollective.relix.ast.relation.LimitWithTiesNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.UnionAllNode;
import com.darkcollective.relix.ast.relation.UnionNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.precondition.EqualValues;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import com.darkcollective.relix.optimizer.internal.precondition.Indexes;
import com.darkcollective.relix.optimizer.internal.precondition.Payoff;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Carries one limit, with its sort, down past the joins (LIM-005) and unions (LIM-006) that lose none of an input's rows,
 * and puts a copy where it stops. The original stays, since those operators neither keep the order nor the count.
 */
final class TopDescent {
    /** The last operator that the limit passed. */
    private enum Passed {
        NOTHING,
        BAG_UNION,
        OTHER
    }

    private static final List<JoinSides.Side> SIDES = List.of(JoinSides.Side.LEFT, JoinSides.Side.RIGHT);
    private static final int LARGEST_SNOWFLAKE = 40;

    private final UnaryNode limit;
    private final ForeignKeys foreignKeys;
    private final RuleScope scope;
    private final Set<Column> outer;
    private boolean tookOffset;
    private boolean paysOverFanOut;

    private TopDescent(UnaryNode limit, ForeignKeys foreignKeys, RuleScope scope, Set<Column> outer) {
        this.limit = limit;
        this.foreignKeys = foreignKeys;
        this.scope = scope;
        this.outer = outer;
    }

    /** {@code limit} is a λ, with or without ties. */
    static RelNode from(UnaryNode limit, ForeignKeys foreignKeys, RuleScope scope, Set<Column> outer) {
        SortNode sort = limit.input() instanceof SortNode sorted ? sorted : null;
        UnaryNode lowest = sort == null ? limit : sort;
        Operand count = limit.expressions().get(1);
        boolean ties = limit instanceof LimitWithTiesNode;
        if ((ties && sort == null)
                || (count instanceof LiteralOperand && Top.constant(count).orElse(0) <= 0)) {
            return limit;
        }
        Top top = new Top(limit.expressions().get(0), count, sort == null ? List.of() : sort.keys(), ties, List.of());
        TopDescent descent = new TopDescent(limit, foreignKeys, scope, outer);
        RelNode rows = top.isRepeatable() ? descent.into(lowest.input(), top, Passed.NOTHING) : lowest.input();
        if (rows == lowest.input()) {
            return limit;
        }
        RelNode result = limit.withInput(sort == null ? rows : sort.withInput(rows));
        List<Operand> bounds = new ArrayList<>(limit.expressions());
        bounds.set(0, Top.ZERO);
        return descent.tookOffset ? result.with(bounds, List.of()) : result;
    }

    private RelNode into(RelNode node, Top top, Passed passed) {
        if (Projections.isProjection(node)) {
            Top below = top.through(Substitution.of(node.declaredColumns(), node.expressions()));
            if (below.isRepeatable()) {
                return node.mapChildren(input -> into(input, below, passed));
            }
        }
        RelNode deeper = node instanceof JoinNode join
                ? pastJoin(join, top)
                : node instanceof UnionAllNode || node instanceof UnionNode ? pastUnion((BinaryNode) node, top) : null;
        return deeper != null ? deeper : passed == Passed.NOTHING ? node : cut(node, top, passed);
    }

    private RelNode cut(RelNode node, Top top, Passed passed) {
        Top whole = Objects.requireNonNullElse(top.fromTheStart(), top);
        if (whole.isMetBy(node)
                || scope.properties().hasAtMostOneRow(node)
                || (passed == Passed.BAG_UNION
                        && node instanceof LeafNode
                        && Payoff.copiedLimit(scope.target()) != null)) {
            return node;
        }
        tookOffset = top.skips();
        RelNode limited = top.of(node, limit.location());
        return top.order().isEmpty() && node instanceof SortNode
                ? from((UnaryNode) limited, foreignKeys, scope, outer)
                : limited;
    }

    /** Null if the limit must stay above. */
    private @Nullable RelNode pastJoin(JoinNode join, Top top) {
        if (!scope.trace().isOn(LIM_005)) {
            return null;
        }
        for (JoinSides.Side side : SIDES) {
            List<Operand> required = preserves(join, side);
            RelNode deeper = required == null ? null : intoSide(join, side, top, required);
            if (deeper != null) {
                return deeper;
            }
        }
        return null;
    }

    /** The values that must not be NULL for a row on this side to reach the result. Null if it may be lost anyway. */
    private @Nullable List<Operand> preserves(JoinNode join, JoinSides.Side side) {
        boolean onLeft = side == JoinSides.Side.LEFT;
        if (!(join instanceof ThetaJoinNode inner)) {
            return join.padsRight() == onLeft && join.padsLeft() != onLeft ? List.of() : null;
        }
        RelNode child = onLeft ? join.left() : join.right();
        List<Column> columns = foreignKeys.referringColumns(inner, centre(onLeft ? join.right() : join.left()));
        if (columns == null) {
            return null;
        }
        List<Operand> nullable = Projections.reading(columns, join.location());
        nullable.removeIf(value -> scope.properties().isNotNull(child, value));
        return nullable;
    }

    /** The input of a snowflake whose every row is in its result. */
    private RelNode centre(RelNode parent) {
        if (parent instanceof JoinNode join && join.size() <= LARGEST_SNOWFLAKE) {
            for (JoinSides.Side side : SIDES) {
                List<Operand> required = preserves(join, side);
                if (required != null && required.isEmpty()) {
                    return centre(side == JoinSides.Side.LEFT ? join.left() : join.right());
                }
            }
        }
        return parent;
    }

    /** Each row on that side, unless it is NULL in one of {@code required}, gives the join one row or more. */
    private @Nullable RelNode intoSide(JoinNode join, JoinSides.Side side, Top top, List<Operand> required) {
        boolean onLeft = side == JoinSides.Side.LEFT;
        RelNode input = onLeft ? join.left() : join.right();
        JoinSides sides = JoinSides.of(join, outer);
        java.util.function.Predicate<Operand> isOwn =
                value -> sides.of(value) == side || sides.of(value) == JoinSides.Side.NEITHER;
        List<SortKey> own =
                top.order().stream().takeWhile(key -> isOwn.test(key.value())).toList();
        if (!Lists.all(top.required(), isOwn)) {
            return null;
        }
        // Where rows and results pair off, even the skipped rows need not be joined.
        boolean once = scope.properties().matchesAtMostOnce(join, onLeft ? JoinSides.Side.RIGHT : JoinSides.Side.LEFT);
        Top wanted = once ? top : top.fromTheStart();
        Reason closed = own.size() < top.order().size() && !isTotal(own, input)
                ? () -> "its order depends on the other input"
                : wanted == null
                        ? () -> "the join may repeat rows, and the offset and the count are not both constants"
                        : Reason.either(Gates.deterministic(join), payoff(top.by(own, List.of()), input, once));
        if (stays(LIM_005, join, closed) || wanted == null) {
            return null;
        }
        paysOverFanOut |= !once;
        RelNode limited = into(input, wanted.by(own, required), Passed.OTHER);
        if (limited != input) {
            scope.trace().fired(LIM_005, limit, () -> "took the first rows before " + Brief.of(join));
        }
        return join.withInputs(onLeft ? limited : join.left(), onLeft ? join.right() : limited);
    }

    /** Whether these keys leave no two rows tied, so that later ones cannot change which come first. */
    private boolean isTotal(List<SortKey> order, RelNode input) {
        Set<Column> columns = ColumnSet.among(Lists.map(order, SortKey::value));
        return !columns.isEmpty() && scope.properties().isKey(input, columns);
    }

    /** A limit with no order is LIM-004's. A branch of ∪ must have no duplicates, which would use up its share. */
    private @Nullable RelNode pastUnion(BinaryNode union, Top top) {
        Top wanted = top.fromTheStart();
        if (top.order().isEmpty() || !scope.trace().isOn(LIM_006)) {
            return null;
        }
        boolean isBag = union instanceof UnionAllNode;
        Reason closed = wanted == null
                ? () -> "the offset and the count are not both constants"
                : !isBag && Lists.any(top.order(), key -> EqualValues.exposes(key.value()))
                        ? () -> "its order can distinguish values that are equal"
                        : Reason.either(Gates.deterministic(union), payoff(top, union, true));
        if (stays(LIM_006, union, closed)
                || wanted == null
                || !(isBag || Lists.all(union.children(), scope.properties()::isDuplicateFree))) {
            return null;
        }
        RelNode limited = union.mapChildren(branch -> into(
                branch,
                wanted.through(Substitution.byPosition(union.declaredColumns(), branch.heading())),
                isBag ? Passed.BAG_UNION : Passed.OTHER));
        if (limited != union) {
            scope.trace().fired(LIM_006, limit, () -> "took the first rows of each branch of " + Brief.of(union));
        }
        return limited;
    }

    /** An open gate is not reported: in a finished plan, the copy is below it already. */
    private boolean stays(OptimizationCode code, RelNode above, @Nullable Reason closed) {
        return closed != null && !scope.trace().admits(code, limit, () -> "λ stayed above " + Brief.of(above), closed);
    }

    private @Nullable Reason payoff(Top top, RelNode input, boolean once) {
        Planner target = scope.target();
        if (target == Planner.NONE) {
            return null;
        }
        if (!outer.isEmpty() && !target.has(Planner.Skill.LATERAL_LOOKUPS)) {
            return Reason.cost(() -> target + " would have to unnest a second limit");
        }
        if (top.order().isEmpty()) {
            return Payoff.copiedLimit(target);
        }
        return Reason.either(
                top.savesLittle(input, scope), once || paysOverFanOut ? null : mayStopEarly(top, input, target));
    }

    /** A join in the order of an index stops at the limit, where the rewritten one makes every match of as many rows. */
    private @Nullable Reason mayStopEarly(Top top, RelNode input, Planner target) {
        RelNode sorted = new SortNode(top.order(), input, limit.location());
        return scope.properties().isMeasured(input)
                        && !Lists.any(
                                Trees.operators(input),
                                node -> node instanceof RelationNode scan && Indexes.mayServe(scan, sorted))
                ? null
                : Reason.cost(
                        () -> "the join may repeat rows, and " + target + " may read them in order and stop early");
    }
}
