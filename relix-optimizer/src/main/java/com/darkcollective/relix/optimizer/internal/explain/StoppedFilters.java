package com.darkcollective.relix.optimizer.internal.explain;

import static com.darkcollective.relix.optimizer.OptimizationCode.BARRIER_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.INLINE_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.JOIN_002;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_003;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_004;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_005;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_006;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_007;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_008;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_009;
import static com.darkcollective.relix.optimizer.OptimizationCode.WINDOW_001;
import static com.darkcollective.relix.optimizer.internal.explain.Obstacle.failure;
import static com.darkcollective.relix.optimizer.internal.explain.Obstacle.impurity;
import static com.darkcollective.relix.optimizer.internal.explain.Obstacle.volatility;
import static com.darkcollective.relix.optimizer.internal.explain.Obstacle.when;

import com.darkcollective.relix.analysis.JoinSides;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.optimizer.internal.precondition.EqualValues;
import com.darkcollective.relix.optimizer.internal.precondition.Leaks;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Why a conjunct did not pass the operator beneath it. */
final class StoppedFilters {
    private StoppedFilters() {}

    static @Nullable Obstacle obstacle(Predicate conjunct, RelNode below, Set<Column> outer) {
        Set<Column> read = FreeColumns.of(conjunct);
        read.removeAll(outer);
        String discerns = when(
                EqualValues.canTellApart(conjunct), "it can tell apart values that are equal, such as 1.0 and 1.00");
        String overtakes =
                conjunct.mayFail() ? failure(conjunct) + ", and must not overtake the filters before it" : null;
        String subquery = when(conjunct.containsAny(KindSet.SUBQUERIES), "a copy would run its subquery twice");
        return switch (below.kind()) {
            case VALUES -> null;
            case VIEW -> Obstacle.of(INLINE_001);
            case WITH_REFERENCE ->
                Obstacle.of(INLINE_001, "the rows of " + Brief.of(below) + " are shared with other reads");
            case RELATION_FUNCTION_CALL -> Obstacle.of(INLINE_001, "the body of a table function is not inlined");
            case RECURSION -> Obstacle.of(SEL_009, "the recursive step needs the rows that it would drop");
            case PROJECTION, RENAME ->
                Obstacle.of(
                        below.kind() == Kind.RENAME ? SEL_004 : SEL_003,
                        computed((ComputingNode) below, read),
                        volatility(conjunct),
                        overtakes);
            case AGGREGATION ->
                Obstacle.of(SEL_007, grouped((AggregationNode) below, read), volatility(conjunct), discerns, overtakes);
            case WINDOW ->
                Obstacle.of(
                        WINDOW_001, unpartitioned((WindowNode) below, read), volatility(conjunct), discerns, overtakes);
            case DISTINCT, SORT, WITH -> Obstacle.of(SEL_008, volatility(conjunct), discerns, overtakes);
            case LIMIT -> Obstacle.of(SEL_008, "filtering first would change which rows the limit keeps");
            case SAMPLE -> Obstacle.of(SEL_008, "no rule moves a filter into a sample");
            case BARRIER ->
                Obstacle.of(
                        BARRIER_001,
                        leak(conjunct),
                        impurity(conjunct),
                        when(
                                !Collections.disjoint(outer, FreeColumns.of(conjunct)),
                                "it reads an outer column that is computed, which an engine could compute inside"));
            case UNION_ALL -> Obstacle.of(SEL_006, volatility(conjunct), subquery, overtakes);
            case OUTER_UNION -> Obstacle.of(SEL_009, "the branches of ⊔ have different columns");
            case DIVISION, COMPOSITION -> Obstacle.of(SEL_005, "no rule moves a filter into " + Brief.of(below));
            default ->
                below instanceof JoinNode join
                        ? Obstacle.of(
                                SEL_005,
                                volatility(conjunct),
                                side(JoinSides.of(join, outer).of(conjunct), join),
                                failure(conjunct))
                        : Obstacle.of(SEL_009, impurity(conjunct), subquery, discerns);
        };
    }

    /** Only a one-sided conjunct could have left a join's condition. */
    static @Nullable Obstacle inCondition(Predicate conjunct, ConditionalJoinNode join, Set<Column> outer) {
        JoinSides.Side side = JoinSides.of(join, outer).of(conjunct);
        if (side != JoinSides.Side.LEFT && side != JoinSides.Side.RIGHT) {
            return null;
        }
        boolean drops = side == JoinSides.Side.LEFT ? join.dropsUnmatchedLeft() : join.dropsUnmatchedRight();
        return Obstacle.of(JOIN_002, when(!drops, Brief.of(join) + " keeps the rows that fail it"), impurity(conjunct));
    }

    private static @Nullable String computed(ComputingNode node, Set<Column> read) {
        for (int i = 0; i < node.declaredColumns().size(); i++) {
            Operand value = node.expressions().get(i);
            if (read.contains(node.declaredColumns().get(i)) && !(value instanceof AttributeOperand)) {
                String otherwise = value.containsAny(KindSet.SUBQUERIES)
                        ? " comes from a subquery, which would run twice"
                        : " is computed, and spelling it out would make the filter too large, or let it leak";
                return Objects.requireNonNullElse(
                        volatility(value), node.declaredColumns().get(i) + otherwise);
            }
        }
        return null;
    }

    private static @Nullable String grouped(AggregationNode node, Set<Column> read) {
        for (int i = 0; i < node.declaredColumns().size(); i++) {
            if (read.contains(node.declaredColumns().get(i))
                    && !(node.isKeyOfEverySet(i) && node.expressions().get(i) instanceof AttributeOperand)) {
                return node.declaredColumns().get(i)
                        + (!node.isKey(i)
                                ? " is an aggregate"
                                : node.isKeyOfEverySet(i) ? " is a computed key" : " is missing from a grouping set");
            }
        }
        return when(node.givesARowForNoInput(), "this γ gives a row even for no input");
    }

    private static @Nullable String unpartitioned(WindowNode node, Set<Column> read) {
        Set<Column> keys = node.commonPartitionColumns();
        return read.stream()
                .filter(column -> !keys.contains(column))
                .findFirst()
                .map(column -> "not every window is partitioned by " + column)
                .orElse(null);
    }

    private static @Nullable String leak(Predicate conjunct) {
        Operand leak = Leaks.find(conjunct);
        return leak == null ? null : Brief.of(leak) + " is not leakproof";
    }

    private static @Nullable String side(JoinSides.Side side, JoinNode join) {
        return switch (side) {
            case BOTH -> "it reads both inputs";
            case LEFT -> when(join.padsLeft(), "it must see the rows that " + Brief.of(join) + " pads");
            case RIGHT -> when(join.padsRight(), "it must see the rows that " + Brief.of(join) + " pads");
            case NEITHER -> "it reads neither input";
        };
    }
}
