package com.darkcollective.relix.sql.lower;

import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.function.builtin.ConditionalFunctions;
import com.darkcollective.relix.analysis.function.builtin.WindowFunctions;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.DistinctOnNode;
import com.darkcollective.relix.ast.relation.LimitWithTiesNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Restates DISTINCT ON, WITH TIES and a computed limit as filters on the places of rows. */
final class RankLowering {
    private final Lowering lowering;

    RankLowering(Lowering lowering) {
        this.lowering = lowering;
    }

    /** Whether every engine takes it as a limit. */
    static boolean isGiven(Operand bound) {
        return bound instanceof LiteralOperand || bound instanceof ParameterOperand;
    }

    RelNode distinctOn(DistinctOnNode node) {
        Column place = lowering.fresh("place", Type.BIGINT);
        List<SortKey> order = node.order().stream()
                .filter(key -> !node.keys().contains(key.value()))
                .toList();
        RelNode numbered = new WindowNode(
                List.of(call(WindowFunctions.ROW_NUMBER, node.keys(), order)),
                List.of(place),
                node.input(),
                node.location());
        return ProjectionNode.keeping(
                node.heading(),
                Terms.filter(
                        Terms.compare(Terms.read(place), ComparisonOperator.EQUAL, LiteralOperand.of(1)), numbered));
    }

    /** A row is kept if its number is past the offset, and the first row that it ties with is within the count. */
    RelNode limit(UnaryNode node) {
        List<SortKey> order = node instanceof LimitWithTiesNode ties ? ties.order() : List.of();
        Column place = lowering.fresh("place", Type.BIGINT);
        Column rank = node instanceof LimitWithTiesNode ? lowering.fresh("first_place", Type.BIGINT) : place;
        List<Operand> calls = List.of(
                call(WindowFunctions.ROW_NUMBER, List.of(), order), call(WindowFunctions.RANK, List.of(), order));
        int width = node instanceof LimitWithTiesNode ? 2 : 1;
        RelNode rows = new WindowNode(
                calls.subList(0, width), List.of(place, rank).subList(0, width), node.input(), node.location());

        List<Operand> bounds = node.expressions().subList(0, 2);
        if (Lists.any(bounds, Operand::isVolatile)) {
            // They are evaluated once, and not for each row.
            List<Column> evaluated = Lists.map(bounds, bound -> lowering.fresh("bound", bound.type()));
            rows = new ProductNode(
                    rows,
                    new BarrierNode(new ValuesNode(evaluated, 1, bounds, node.location()), node.location()),
                    node.location());
            bounds = Terms.read(evaluated);
        }
        Operand offset = orElse(bounds.get(0), 0);
        Operand count = orElse(bounds.get(1), Long.MAX_VALUE);
        List<Predicate> kept = new ArrayList<>();
        Operand among = Terms.read(rank);
        if (!(offset instanceof LiteralOperand literal && Objects.equals(literal.value(), 0L))) {
            kept.add(Terms.compare(Terms.read(place), ComparisonOperator.GREATER, offset));
            among = new ArithmeticOperand(
                    ArithmeticOperator.SUBTRACT, among, offset, ZeroDivisor.FAILS, Type.BIGINT, node.location());
            if (width > 1) {
                kept.add(Terms.compare(count, ComparisonOperator.GREATER, LiteralOperand.of(0)));
            }
        }
        kept.add(Terms.compare(among, ComparisonOperator.LESS_OR_EQUAL, count));
        List<SortKey> asNumbered = List.of(new SortKey(Terms.read(place), SortOrder.ASCENDING_NULLS_LAST));
        return ProjectionNode.keeping(
                node.heading(), new SortNode(asNumbered, Terms.filter(Predicates.and(kept), rows), node.location()));
    }

    private static Operand orElse(Operand bound, long absent) {
        if (bound instanceof LiteralOperand literal) {
            return literal.isNull() ? LiteralOperand.of(absent) : literal;
        }
        Operand otherwise = new LiteralOperand(absent, Type.BIGINT, bound.location());
        return new FunctionCall(
                ConditionalFunctions.COALESCE,
                List.of(bound, otherwise),
                FunctionTraits.PURE,
                Type.BIGINT,
                bound.location());
    }

    private static Operand call(AggregateFunction function, List<Operand> partition, List<SortKey> order) {
        return new WindowCall(
                Terms.aggregate(function, Type.BIGINT), partition, order, WindowFrame.DEFAULT, SourceLocation.NONE);
    }
}
