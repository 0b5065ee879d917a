package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.internal.ColumnSet;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.LimitWithTiesNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.engine.placement.Placement;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Top-N below joins and filters that may lose rows (Carey and Kossmann's aggressive stop). If one fragment decides the order,
 * its first rows give the first rows of the join. So it is asked for as many as should be enough, and if too few of them
 * survive, the query starts again with a further round, which asks for more. The last round asks for all.
 */
final class FirstRows {
    private static final int ROUNDS = 4;
    private static final int GROWTH = 8;

    /** How many times the estimate to ask for, where a filter is expected to lose rows. */
    private static final int MARGIN = 2;

    /** A guess that may be wasted must be of this many times fewer rows than would be fetched without it. */
    private static final int LEAST_GAIN = 4;

    /** The rows that survive are counted first, so these must not give others when they are evaluated again. */
    private static final KindSet NOT_REPEATABLE = KindSet.of(
            Kind.LIMIT, Kind.LIMIT_WITH_TIES, Kind.DISTINCT_ON, Kind.WINDOW, Kind.WITH_REFERENCE, Kind.SAMPLE);

    private static final KindSet FILTERS = KindSet.of(Kind.SELECTION, Kind.SEMI_JOIN, Kind.ANTI_JOIN);

    /**
     * A limit, with a copy beneath it.
     *
     * @param fragment the copy, which a source runs
     * @param wanted the rows that the limit takes or skips
     * @param asked the rows that the copy takes
     */
    record Guess(RelNode limit, RelNode fragment, long wanted, long asked, boolean mayLoseRows) {}

    private final Placement placement;
    private final UnaryOperator<RelNode> arrange;
    private final PropertyDeriver properties;
    private final Predicate<RelNode> isSent;
    private final int round;

    FirstRows(
            Placement placement,
            UnaryOperator<RelNode> arrange,
            PropertyDeriver properties,
            Predicate<RelNode> isSent,
            int round) {
        this.placement = placement;
        this.arrange = arrange;
        this.properties = properties;
        this.isSent = isSent;
        this.round = round;
    }

    /** The guess for a limit, with or without ties. Null if no fragment can be limited, or if that would not pay. */
    @Nullable
    Guess of(UnaryNode limit) {
        long offset = constant(limit.expressions().get(0));
        long count = constant(limit.expressions().get(1));
        if (round >= ROUNDS
                || offset < 0
                || count <= 0
                || limit.isVolatile()
                || !limit.freeColumns().isEmpty()
                || placement.isKeptLocal(limit)) {
            return null;
        }
        SortNode sort = limit.input() instanceof SortNode sorted ? sorted : null;
        RelNode rows = sort == null ? limit.input() : sort.input();
        boolean withTies = limit instanceof LimitWithTiesNode;
        if (sort == null && (withTies || properties.mayBeSorted(rows))) {
            return null;
        }
        Descent descent = new Descent(rows, offset + count, withTies);
        RelNode fewer = descent.into(rows, sort == null ? List.of() : sort.keys());
        if (fewer == null) {
            return null;
        }
        return new Guess(
                limit.withInput(sort == null ? fewer : sort.withInput(fewer)),
                Objects.requireNonNull(descent.fragment),
                descent.wanted,
                descent.asked,
                descent.loses);
    }

    /** Negative unless it is a constant that is small enough to multiply. */
    private static long constant(Operand bound) {
        return bound instanceof LiteralOperand literal
                        && literal.value() instanceof Number number
                        && number.doubleValue() < Integer.MAX_VALUE
                ? number.longValue()
                : -1;
    }

    /** The way from one limit down to the fragment that decides its order. */
    private final class Descent {
        private final RelNode top;
        private final long wanted;
        private final boolean withTies;
        private @Nullable RelNode fragment;
        private long asked;
        private boolean loses;
        private boolean filters;

        Descent(RelNode top, long wanted, boolean withTies) {
            this.top = top;
            this.withTies = withTies;
            this.wanted = wanted;
        }

        @Nullable
        RelNode into(RelNode node, List<SortKey> order) {
            if (placement.databaseOf(node) != null) {
                return node == top ? null : limited(node, order);
            }
            if (Lists.any(node.expressions(), each -> each.containsAny(NOT_REPEATABLE))) {
                return null;
            }
            if (node instanceof ProjectionNode || node instanceof RenameNode) {
                Substitution definitions = Substitution.of(node.declaredColumns(), node.expressions());
                return below(node, 0, Lists.map(order, key -> new SortKey(definitions.in(key.value()), key.order())));
            }
            RelNode regrouped = arrange.apply(node);
            if (node instanceof SelectionNode) {
                loses = true;
                filters = true;
                return below(regrouped, 0, order);
            }
            RelNode joined = regrouped instanceof ConditionalJoinNode join ? pastJoin(join, order) : null;
            return joined == null || regrouped == node ? joined : ProjectionNode.keeping(node.heading(), joined);
        }

        /** A side that is never padded gives the same results whatever other rows it has. */
        private @Nullable RelNode pastJoin(ConditionalJoinNode join, List<SortKey> order) {
            boolean onRight = order.isEmpty()
                    ? join.padsLeft()
                            || (join instanceof ThetaJoinNode
                                    && properties.expectedRows(join.right()) > properties.expectedRows(join.left()))
                    : leading(order, join.left()).isEmpty();
            RelNode other = onRight ? join.left() : join.right();
            if ((onRight ? join.padsRight() : join.padsLeft()) || other.containsAny(NOT_REPEATABLE)) {
                return null;
            }
            boolean preserves = onRight ? join.padsLeft() : join.padsRight();
            loses |= !preserves;
            filters |= !preserves && (other.containsAny(FILTERS) || !(join instanceof ThetaJoinNode));
            return below(join, onRight ? 1 : 0, order);
        }

        private @Nullable RelNode below(RelNode node, int position, List<SortKey> order) {
            RelNode input = node.children().get(position);
            RelNode fewer = order.isEmpty() || !leading(order, input).isEmpty() ? into(input, order) : null;
            return fewer == null ? null : node.mapChildren(child -> child == input ? fewer : child);
        }

        /** Where the limit keeps ties, or later keys are of other fragments, the rows that tie with the last come too. */
        private @Nullable RelNode limited(RelNode node, List<SortKey> order) {
            List<SortKey> own = leading(order, node);
            boolean ties = (withTies || own.size() < order.size())
                    && !properties.isKey(node, ColumnSet.among(Lists.map(own, SortKey::value)));
            asked = toAsk(node);
            fragment = first(node, own, ties);
            if (asked == 0 || !isSent.test(fragment)) {
                return null;
            }
            // The same limit here keeps the joins, and their keys, out of the statement.
            RelNode arrived = first(fragment, own, ties);
            placement.keepLocal(arrived);
            return arrived;
        }

        /** 0 if it is cheaper to fetch all the rows that the keys of the other fragments let through. */
        private long toAsk(RelNode node) {
            double rows = properties.expectedRows(node);
            double estimate = Math.min(1, properties.expectedRows(top) / rows);
            boolean thins = filters || estimate * MARGIN < 1;
            double surviving = thins ? estimate : 1;
            double enough = Math.ceil((thins ? MARGIN : 1) * wanted / surviving * Math.pow(GROWTH, round));
            boolean bounded = properties.hasAtMostOneRow(node)
                    || (node instanceof LimitNode own
                            && constant(own.expressions().get(1)) <= enough);
            boolean pays = (round == 0 && !thins) || LEAST_GAIN * enough <= surviving * rows;
            return pays && !bounded ? (long) enough : 0;
        }

        private RelNode first(RelNode rows, List<SortKey> order, boolean ties) {
            SourceLocation at = top.location();
            RelNode sorted = order.isEmpty() ? rows : new SortNode(order, rows, at);
            return ties
                    ? new LimitWithTiesNode(LiteralOperand.of(0), LiteralOperand.of(asked), order, sorted, at)
                    : new LimitNode(LiteralOperand.of(0), LiteralOperand.of(asked), sorted, at);
        }
    }

    /** The first keys, as far as a relation can compute them for any of its rows. */
    private static List<SortKey> leading(List<SortKey> order, RelNode relation) {
        Set<Column> heading = Set.copyOf(relation.heading());
        return order.stream()
                .takeWhile(key -> key.value().isPure()
                        && !key.value().containsAny(KindSet.SUBQUERIES)
                        && heading.containsAll(FreeColumns.of(key.value())))
                .toList();
    }
}
