package com.darkcollective.relix.optimizer.internal.decorrelate;

import static com.darkcollective.relix.optimizer.OptimizationCode.SUB_003;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.analysis.function.builtin.ConditionalFunctions;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.ColumnSet;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Projections;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.predicate.AndPredicate;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.OrPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.LeftOuterJoinNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * SUB-003: {@code SCALAR {γ f (σ k = outer (B))}} is f in the row of {@code γ k, f (B)} that a ⟕ on {@code k = outer} finds.
 *
 * <ul>
 *   <li>B is correlated only through equalities: with any other comparison, one outer row would span several groups.
 *   <li>A missing group stands for no rows, so COUNT becomes 0. What the subquery computes above its γ, HAVING included,
 *       is computed above the join, and so sees an empty group as it did.
 * </ul>
 */
final class ScalarAggregates {
    private static final int LARGEST_VALUE = 1_000;

    private final Decorrelator decorrelator;
    private final @Nullable Reason sorted;
    private RelNode joined;

    ScalarAggregates(RelNode input, @Nullable Reason sorted, Decorrelator decorrelator) {
        this.sorted = sorted;
        this.decorrelator = decorrelator;
        this.joined = input;
    }

    /** The input, with a join for each subquery that has been replaced. */
    RelNode joined() {
        return joined;
    }

    Operand replaceIn(Operand expression) {
        return replaceIn(expression, false);
    }

    /** {@code conditional} says that some rows may not need the value. */
    private Operand replaceIn(Operand expression, boolean conditional) {
        if (expression instanceof ScalarSubquery subquery) {
            return Objects.requireNonNullElse(replace(subquery, conditional), subquery);
        }
        if (!expression.contains(Kind.SCALAR_SUBQUERY)) {
            return expression;
        }
        Operand first =
                expression.operands().isEmpty() ? null : expression.operands().get(0);
        return expression.mapOperands(
                part -> replaceIn(part, conditional || (part != first && shortCircuits(expression))));
    }

    static boolean shortCircuits(Operand expression) {
        return expression instanceof CaseOperand
                || expression instanceof AndPredicate
                || expression instanceof OrPredicate
                || expression instanceof InPredicate
                || (expression instanceof FunctionCall call && call.is(ConditionalFunctions.COALESCE));
    }

    private @Nullable Operand replace(ScalarSubquery subquery, boolean conditional) {
        Set<Column> correlated = decorrelator.correlation(subquery.relation());
        Deque<UnaryNode> above = new ArrayDeque<>();
        RelNode node = subquery.relation();
        while (Projections.isProjection(node) || node.kind() == Kind.SELECTION) {
            above.push((UnaryNode) node);
            node = ((UnaryNode) node).input();
        }
        if (correlated.isEmpty() || !(node instanceof AggregationNode grouping) || !grouping.isGlobal()) {
            return null;
        }
        Reason closed = Reason.either(PulledUp.gate(subquery.isVolatile() ? subquery : grouping), sorted);
        if (closed != null) {
            return declined(subquery, closed);
        }
        Operand value = valueOf(subquery, grouping, above, correlated);
        if (value == null) {
            return declined(subquery, () -> "its value for a missing group cannot be computed above a join");
        }
        PulledUp pulled = PulledUp.of(grouping.input(), correlated, false);
        if (pulled == null) {
            return declined(subquery, PulledUp.stuck(grouping.input(), correlated));
        }
        RelNode join = join(grouping, pulled, correlated);
        closed = join == null
                ? () -> "it is correlated by more than equalities"
                : decorrelator.costs.ofAggregate(decorrelator.holder, subquery.relation(), pulled, conditional);
        if (!admits(subquery, closed) || join == null) {
            return null;
        }
        decorrelator.trace.fired(
                SUB_003, subquery, () -> "turned " + Brief.of(subquery) + " into a join to its groups");
        joined = join;
        return value;
    }

    private @Nullable Operand declined(ScalarSubquery subquery, Reason reason) {
        admits(subquery, reason);
        return null;
    }

    private boolean admits(ScalarSubquery subquery, @Nullable Reason closed) {
        return decorrelator.trace.admits(SUB_003, subquery, () -> Brief.of(subquery) + " stayed a subquery", closed);
    }

    /** The value of the subquery in terms of its aggregates, which are NULL where there is no group. */
    private static @Nullable Operand valueOf(
            ScalarSubquery subquery, AggregationNode grouping, Deque<UnaryNode> above, Set<Column> correlated) {
        SourceLocation at = subquery.location();
        Map<Column, Operand> values = new HashMap<>();
        for (int i = 0; i < grouping.declaredColumns().size(); i++) {
            AggregateCall call = (AggregateCall) grouping.expressions().get(i);
            Operand column = new AttributeOperand(grouping.declaredColumns().get(i), at);
            LiteralOperand ofNoRows = Terms.ofMissingGroup(call);
            if (ofNoRows == null
                    || !call.has(FunctionProperty.IGNORES_ORDER)
                    || !FreeColumns.avoids(call, correlated)) {
                return null;
            }
            values.put(
                    grouping.declaredColumns().get(i),
                    ofNoRows.isNull()
                            ? column
                            : Terms.coalesce(column, new LiteralOperand(ofNoRows.value(), call.type(), at)));
        }
        List<Operand> having = new ArrayList<>();
        for (UnaryNode step : above) {
            List<Operand> computed = Lists.map(
                    step.expressions(), expression -> Substitution.of(values).in(expression));
            if (Lists.any(
                    computed,
                    each -> each.containsAny(KindSet.SUBQUERIES)
                            || each.size() > LARGEST_VALUE
                            || (step instanceof SelectionNode && each.mayFail()))) {
                return null;
            }
            if (step instanceof SelectionNode) {
                having.add(computed.get(0));
            }
            for (int i = 0; i < step.declaredColumns().size(); i++) {
                values.put(step.declaredColumns().get(i), computed.get(i));
            }
        }
        Operand value =
                Objects.requireNonNull(values.get(subquery.relation().heading().get(0)));
        return having.isEmpty()
                ? value
                : new CaseOperand(
                        List.of(
                                Predicates.and(Lists.map(having, Predicates::of)),
                                value,
                                new LiteralOperand(null, value.type(), at)),
                        value.type(),
                        at);
    }

    private @Nullable RelNode join(AggregationNode grouping, PulledUp pulled, Set<Column> correlated) {
        ColumnSet inner = new ColumnSet(0);
        inner.addEach(pulled.relation().heading());
        Map<Operand, Column> keys = new LinkedHashMap<>();
        List<Predicate> conditions = new ArrayList<>();
        for (Predicate condition : pulled.conditions()) {
            if (FreeColumns.avoids(condition, inner)) {
                conditions.add(condition);
                continue;
            }
            if (!(condition instanceof ComparisonPredicate equality)
                    || equality.operator() != ComparisonOperator.EQUAL) {
                return null;
            }
            boolean keyOnLeft = FreeColumns.avoids(equality.right(), inner);
            Operand key = keyOnLeft ? equality.left() : equality.right();
            Operand outer = keyOnLeft ? equality.right() : equality.left();
            if (!FreeColumns.avoids(outer, inner)
                    || !FreeColumns.avoids(key, correlated)
                    || key.type().isOpaque()) {
                return null;
            }
            Column column = keys.computeIfAbsent(
                    key,
                    value -> value instanceof AttributeOperand plain
                            ? plain.column()
                            : decorrelator.scope.columns().create(null, Name.of("group_key"), value.type()));
            conditions.add(new ComparisonPredicate(
                    ComparisonOperator.EQUAL,
                    outer,
                    new AttributeOperand(column, key.location()),
                    condition.location()));
        }
        RelNode groups = new AggregationNode(
                Lists.concat(List.copyOf(keys.keySet()), grouping.expressions()),
                Lists.concat(List.copyOf(keys.values()), grouping.declaredColumns()),
                List.of(),
                pulled.relation(),
                grouping.location());
        return new LeftOuterJoinNode(joined, Predicates.and(conditions), groups, grouping.location());
    }
}
