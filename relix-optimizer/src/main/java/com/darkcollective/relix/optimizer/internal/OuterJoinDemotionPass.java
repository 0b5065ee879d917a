package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.JOIN_004;

import com.darkcollective.relix.analysis.JoinSides;
import com.darkcollective.relix.analysis.NullRejection;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.optimizer.internal.driver.Probe;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.precondition.Payoff;
import com.darkcollective.relix.optimizer.internal.pushdown.FilterProbe;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import com.darkcollective.relix.optimizer.internal.traversal.Pending;
import com.darkcollective.relix.optimizer.internal.traversal.ScopedRewrite;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * JOIN-004: ⟕ need not pad its right side if a filter is never true of a row that is all NULL there. Likewise ⟖,
 * and each half of ⟗. A join condition above rejects rows as a filter does, on the sides where it can drop them.
 *
 * <p>One descent carries every set of columns that cannot all be NULL, so a chain of any length goes at once. It stops
 * where dropping a row would change other rows: at γ, ω, λ, a sample and the set operations.
 */
final class OuterJoinDemotionPass {
    static final KindSet PADDING =
            KindSet.of(Kind.LEFT_OUTER_JOIN, Kind.RIGHT_OUTER_JOIN, Kind.FULL_OUTER_JOIN, Kind.LATERAL_JOIN);

    private OuterJoinDemotionPass() {}

    static RelNode apply(RelNode plan, String phase, SchemaAnnotations schemas, OptimizationContext context) {
        Trace trace = context.trace(phase);
        return trace.isOn(JOIN_004)
                        && plan.containsAny(PADDING)
                        && Payoff.fewerOuterJoins(context.target(), plan) == null
                ? new Descent(schemas, trace).rewrite(plan)
                : plan;
    }

    /** An outer join nearly qualifies when a filter above it reads a side that it pads. */
    static Probe probe(RelNode plan, RuleScope scope) {
        return (node, outer) -> {
            if (node instanceof SelectionNode filter && FilterProbe.beneath(filter) instanceof JoinNode join) {
                JoinSides sides = JoinSides.of(join, outer);
                for (Predicate conjunct : Predicates.conjuncts(filter.predicate())) {
                    Set<Column> padded = join.padsLeft() ? read(conjunct, JoinSides.Side.LEFT, sides) : Set.of();
                    if (padded.isEmpty() && join.padsRight()) {
                        padded = read(conjunct, JoinSides.Side.RIGHT, sides);
                    }
                    if (!padded.isEmpty()) {
                        scope.trace()
                                .admits(
                                        JOIN_004,
                                        conjunct,
                                        () -> Brief.of(join) + " stayed an outer join",
                                        Reason.either(
                                                rejects(conjunct, padded),
                                                Payoff.fewerOuterJoins(scope.target(), plan)));
                    }
                }
            }
        };
    }

    private static Set<Column> read(Predicate conjunct, JoinSides.Side side, JoinSides sides) {
        Set<Column> read = FreeColumns.of(conjunct);
        read.removeIf(column -> sides.of(column) != side);
        return read;
    }

    private static @Nullable Reason rejects(Predicate conjunct, Set<Column> padded) {
        boolean always =
                conjunct instanceof NullPredicate test && !test.isNegated() && test.value() instanceof AttributeOperand;
        return NullRejection.rejects(conjunct, padded)
                ? null
                : () -> Brief.of(conjunct) + (always ? " is" : " can be") + " true of padded rows";
    }

    /** Columns that are not all NULL in any row that survives. */
    private static final class Rejection extends Pending.Item {
        final int width;

        Rejection(int width) {
            this.width = width;
        }
    }

    private static final class Descent extends ScopedRewrite {
        private final Pending.Index index;
        private final Trace trace;

        Descent(SchemaAnnotations schemas, Trace trace) {
            super(PADDING);
            this.index = new Pending.Index(schemas.columns().count());
            this.trace = trace;
        }

        @Override
        public RelNode rewrite(RelNode node) {
            return descend(node, new Pending<>(index));
        }

        private RelNode descend(RelNode original, Pending<Rejection> rejected) {
            if (!canMatch(original)) {
                return original;
            }
            RelNode node = inSubqueries(original);
            switch (node.kind()) {
                case SELECTION ->
                    NullRejection.rejectedSets(((SelectionNode) node).predicate())
                            .forEach(set -> add(set, rejected));
                case PROJECTION, RENAME -> translate((ComputingNode) node, rejected);
                case SORT, DISTINCT -> {}
                default -> {
                    return node instanceof JoinNode join && node.kind() != Kind.DIVISION
                            ? join(join, rejected)
                            : inChildren(node);
                }
            }
            return ((UnaryNode) node).withInput(descend(((UnaryNode) node).input(), rejected));
        }

        /** A computed column is NULL when certain columns of the input are. */
        private void translate(ComputingNode node, Pending<Rejection> rejected) {
            for (int i = 0; i < node.declaredColumns().size() && !rejected.isEmpty(); i++) {
                Operand value = node.expressions().get(i);
                if (value instanceof AttributeOperand source && !outer().contains(source.column())) {
                    rejected.rename(node.declaredColumns().get(i), source.column());
                    continue;
                }
                List<Rejection> readers = new ArrayList<>();
                rejected.takeReading(node.declaredColumns().get(i), readers);
                if (Lists.any(readers, rejection -> rejection.width == 1)) {
                    NullRejection.nullingSets(value).forEach(set -> add(set, rejected));
                }
            }
        }

        private RelNode join(JoinNode original, Pending<Rejection> rejected) {
            JoinSides sides = sides(original);
            Pending<Rejection> smaller = new Pending<>(index);
            rejected.split(sides.smallerHeading(), smaller, new ArrayList<>());
            Pending<Rejection> left = sides.smaller() == JoinSides.Side.LEFT ? smaller : rejected;
            Pending<Rejection> right = sides.smaller() == JoinSides.Side.LEFT ? rejected : smaller;

            JoinNode join =
                    demote(original, original.padsLeft() && left.isEmpty(), original.padsRight() && right.isEmpty());
            boolean dropsLeft = !join.padsRight() && join.kind() != Kind.ANTI_JOIN;
            boolean intoLeft = dropsLeft && canMatch(join.left());
            boolean intoRight = !join.padsLeft() && canMatch(join.right());
            for (int i = 0; (intoLeft || intoRight) && i < join.expressions().size(); i++) {
                for (List<Column> set : NullRejection.rejectedSets(
                        Predicates.of(join.expressions().get(i)))) {
                    if (intoLeft && allOn(JoinSides.Side.LEFT, set, sides)) {
                        add(set, left);
                    } else if (intoRight && allOn(JoinSides.Side.RIGHT, set, sides)) {
                        add(set, right);
                    }
                }
            }
            RelNode newRight = join.kind() == Kind.LATERAL_JOIN
                    ? correlated(join.right(), body -> descend(body, right))
                    : descend(join.right(), right);
            return join.withInputs(descend(join.left(), left), newRight);
        }

        private JoinNode demote(JoinNode join, boolean padsLeft, boolean padsRight) {
            if (padsLeft == join.padsLeft() && padsRight == join.padsRight()) {
                return join;
            }
            if (!(join instanceof ConditionalJoinNode outerJoin)) {
                trace.fired(JOIN_004, join, () -> "OUTER LATERAL became LATERAL: its padded rows cannot survive");
                return new LateralJoinNode(join.left(), join.right(), false, join.location());
            }
            Kind kind = padsLeft ? Kind.RIGHT_OUTER_JOIN : padsRight ? Kind.LEFT_OUTER_JOIN : Kind.THETA_JOIN;
            trace.fired(
                    JOIN_004,
                    join,
                    () -> Brief.of(join) + " " + Brief.of(outerJoin.condition()) + " became " + Brief.of(kind) + ": "
                            + (kind == Kind.THETA_JOIN ? "its" : "half of its") + " padded rows cannot survive");
            return ConditionalJoinNode.of(kind, join.left(), outerJoin.condition(), join.right(), join.location());
        }

        private static boolean allOn(JoinSides.Side side, List<Column> set, JoinSides sides) {
            for (int i = 0; i < set.size(); i++) {
                if (sides.of(set.get(i)) != side) {
                    return false;
                }
            }
            return true;
        }

        /** Padding never makes an outer column NULL. */
        private void add(List<Column> set, Pending<Rejection> rejected) {
            if (!set.isEmpty() && (outer().isEmpty() || Collections.disjoint(outer(), set))) {
                Rejection rejection = new Rejection(set.size());
                rejected.add(rejection);
                for (int i = 0; i < set.size(); i++) {
                    rejected.reads(rejection, set.get(i));
                }
            }
        }
    }
}
