package com.darkcollective.relix.optimizer.internal.explain;

import static com.darkcollective.relix.optimizer.OptimizationCode.JOIN_004;
import static com.darkcollective.relix.optimizer.OptimizationCode.LATERAL_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.LATERAL_002;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_010;
import static com.darkcollective.relix.optimizer.OptimizationCode.SUB_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.SUB_002;
import static com.darkcollective.relix.optimizer.OptimizationCode.SUB_003;
import static com.darkcollective.relix.optimizer.internal.explain.Obstacle.failure;
import static com.darkcollective.relix.optimizer.internal.explain.Obstacle.impurity;
import static com.darkcollective.relix.optimizer.internal.explain.Obstacle.volatility;
import static com.darkcollective.relix.optimizer.internal.explain.Obstacle.when;

import com.darkcollective.relix.analysis.JoinSides;
import com.darkcollective.relix.analysis.NullRejection;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.MaterializationMode;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.optimizer.internal.precondition.FilteredBranch;
import com.darkcollective.relix.optimizer.internal.precondition.RowOrder;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Why an outer join, a lateral, a subquery or a set operation that nearly qualified is still there. */
final class KeptOperators {
    private KeptOperators() {}

    /** An outer join nearly qualifies when a filter above it reads a side that it pads. */
    static @Nullable Obstacle outerJoin(Predicate conjunct, JoinNode join, Set<Column> outer) {
        JoinSides sides = JoinSides.of(join, outer);
        for (JoinSides.Side side : List.of(JoinSides.Side.LEFT, JoinSides.Side.RIGHT)) {
            Set<Column> padded = FreeColumns.of(conjunct).stream()
                    .filter(column -> sides.of(column) == side)
                    .collect(Collectors.toSet());
            if (!padded.isEmpty() && (side == JoinSides.Side.LEFT ? join.padsLeft() : join.padsRight())) {
                boolean always = conjunct instanceof NullPredicate test
                        && !test.isNegated()
                        && test.value() instanceof AttributeOperand;
                return Obstacle.of(
                        JOIN_004,
                        when(
                                !NullRejection.rejects(conjunct, padded),
                                Brief.of(conjunct) + (always ? " is" : " can be") + " true of padded rows"));
            }
        }
        return null;
    }

    static Obstacle lateral(LateralJoinNode lateral, Set<Column> outer) {
        RelNode right = lateral.right();
        Column read = right.freeColumns().stream()
                .filter(column -> !outer.contains(column))
                .findFirst()
                .orElse(null);
        if (read == null) {
            return Obstacle.of(LATERAL_001, impurity(right));
        }
        return right instanceof RelationFunctionCall
                ? Obstacle.of(LATERAL_001, "an argument reads " + read)
                : Obstacle.of(
                        LATERAL_002,
                        impurity(right),
                        when(RowOrder.isSorted(lateral, Set.of()), "a join would lose the order of its rows"),
                        "it reads " + read + " elsewhere than in a filter that can be lifted out");
    }

    /** A subquery nearly qualifies when a join could replace it, but for the rows that it would then be computed on. */
    static @Nullable Obstacle subquery(Operand subquery, boolean negated) {
        RelNode relation = ((Subquery) subquery).relation();
        boolean scalar = subquery instanceof ScalarSubquery;
        String failure = failure(scalar ? relation : subquery);
        if (failure == null || (scalar && (relation.freeColumns().isEmpty() || !relation.contains(Kind.AGGREGATION)))) {
            return null;
        }
        boolean anti = negated || (subquery instanceof QuantifiedPredicate test && test.quantifier() == Quantifier.ALL);
        return Obstacle.of(
                scalar ? SUB_003 : anti ? SUB_002 : SUB_001, failure + ", and a join would compute it on other rows");
    }

    /** A set operation nearly qualifies when both branches filter the same input. */
    static @Nullable Obstacle setOperation(SetOperationNode operation) {
        FilteredBranch left = FilteredBranch.of(operation.left());
        FilteredBranch right = FilteredBranch.of(operation.right());
        if (left == null || right == null || !left.readsSameAs(right)) {
            return null;
        }
        boolean compares = operation.kind() == Kind.INTERSECTION || operation.kind() == Kind.DIFFERENCE;
        return Obstacle.of(
                SEL_010,
                when(operation.mode() == MaterializationMode.BAG, "how often a row occurs is part of the answer"),
                when(!compares && operation.kind() != Kind.UNION, "no rule merges " + Brief.of(operation)),
                volatility(operation),
                when(
                        compares && !(left.decidesByOutput() && right.decidesByOutput()),
                        "equal rows could pass one filter and fail it too"),
                impurity(left.filter().predicate()),
                impurity(right.filter().predicate()));
    }
}
