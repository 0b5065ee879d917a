package com.darkcollective.relix.analysis.property;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.FunctionScanNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.script.Table;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Proves that an expression is never NULL, by following its columns down a plan. The non-null columns of every join of a
 * chain would take quadratic room, so each is derived on its own, in a bounded number of steps, and cached where it is computed.
 */
public final class Nullability {
    private static final int STEPS = 400;

    private @Nullable IdentityHashMap<RelNode, Map<Column, Boolean>> computed;
    private int budget;

    public boolean isNotNull(RelNode relation, Operand expression) {
        budget = STEPS;
        return neverNull(expression, relation);
    }

    private boolean neverNull(Operand expression, RelNode input) {
        if (--budget < 0) {
            return false;
        }
        return switch (expression.kind()) {
            case ATTRIBUTE -> neverNull(((AttributeOperand) expression).column(), input);
            case LITERAL -> !((LiteralOperand) expression).isNull();
            case NULL_TEST, TRUTH_TEST, EXISTS -> true;
            case COMPARISON ->
                !((ComparisonPredicate) expression).operator().isStrict() || noOperandNull(expression, input);
            case ARITHMETIC ->
                ((ArithmeticOperand) expression).onZero() != ZeroDivisor.NULL && noOperandNull(expression, input);
            case NEGATION, CAST, AND, OR, NOT, IN, LIKE, VALUE_PREDICATE -> noOperandNull(expression, input);
            case FUNCTION_CALL ->
                ((FunctionCall) expression).has(FunctionProperty.NEVER_NULL)
                        || (((FunctionCall) expression).has(FunctionProperty.FIRST_NOT_NULL)
                                && Lists.any(expression.operands(), argument -> neverNull(argument, input)));
            case AGGREGATE_CALL -> ((AggregateCall) expression).has(FunctionProperty.NEVER_NULL);
            case WINDOW_CALL -> neverNull(((WindowCall) expression).function(), input);
            default -> false;
        };
    }

    private boolean noOperandNull(Operand expression, RelNode input) {
        return Lists.all(expression.operands(), operand -> neverNull(operand, input));
    }

    /** False too if the column is not one of the node's. */
    private boolean neverNull(Column column, RelNode node) {
        if (--budget < 0) {
            return false;
        }
        int position = node.declaredColumns().indexOf(column);
        return switch (RelOperator.of(node)) {
            case RELATION -> position >= 0 && !isNullable(((RelationNode) node).table(), column);
            case VIEW -> position >= 0 && at(position, ((ViewNode) node).body());
            case VALUES -> position >= 0 && cached(node, column, () -> inEveryRow((ValuesNode) node, position));
            case PROJECTION, RENAME -> position >= 0 && item((ComputingNode) node, position);
            case AGGREGATION ->
                position >= 0 && !isRolledUp((AggregationNode) node, position) && item((ComputingNode) node, position);
            case FUNCTION_SCAN -> ((FunctionScanNode) node).isOrdinality(column);
            case PROJECT_SET -> position < 0 && neverNull(column, ((UnaryNode) node).input());
            case WINDOW ->
                position >= 0 ? item((ComputingNode) node, position) : neverNull(column, ((UnaryNode) node).input());
            case SELECTION ->
                neverNull(column, ((UnaryNode) node).input()) || rejects(((SelectionNode) node).predicate(), column);
            case SORT, LIMIT, LIMIT_WITH_TIES, LOCK, DISTINCT_ON, DISTINCT, SAMPLE, BARRIER ->
                neverNull(column, ((UnaryNode) node).input());
            case THETA_JOIN, SEMI_JOIN ->
                onUnpaddedSide(column, (JoinNode) node) || rejects(((ConditionalJoinNode) node).condition(), column);
            case PRODUCT, LEFT_OUTER_JOIN, RIGHT_OUTER_JOIN, FULL_OUTER_JOIN, LATERAL_JOIN, NATURAL_JOIN, COMPOSITION ->
                onUnpaddedSide(column, (JoinNode) node);
            case ANTI_JOIN, DIVISION -> neverNull(column, ((JoinNode) node).left());
            case UNION, UNION_ALL, INTERSECTION, INTERSECTION_ALL, DIFFERENCE, DIFFERENCE_ALL, SYMMETRIC_DIFFERENCE ->
                position >= 0 && cached(node, column, () -> onBothSides(position, (BinaryNode) node));
            case WITH -> neverNull(column, ((WithNode) node).body());
            case RELATION_FUNCTION_CALL, WITH_REFERENCE, OUTER_UNION, RECURSION -> false;
        };
    }

    private static boolean isNullable(Table table, Column column) {
        return Objects.requireNonNull(table.column(column.name())).nullable();
    }

    private static boolean inEveryRow(ValuesNode values, int position) {
        return IntStream.range(0, values.rowCount())
                .allMatch(row -> values.row(row).get(position) instanceof LiteralOperand cell && !cell.isNull());
    }

    private static boolean isRolledUp(AggregationNode grouping, int position) {
        return grouping.isKey(position) && !grouping.isKeyOfEverySet(position);
    }

    private boolean item(ComputingNode node, int position) {
        Operand item = node.expressions().get(position);
        return item instanceof AttributeOperand
                ? neverNull(item, node.input())
                : cached(node, node.declaredColumns().get(position), () -> neverNull(item, node.input()));
    }

    private boolean onUnpaddedSide(Column column, JoinNode join) {
        return (!join.padsRight() && neverNull(column, join.right()))
                || (!join.padsLeft() && neverNull(column, join.left()));
    }

    private boolean rejects(Predicate predicate, Column column) {
        budget -= predicate.size() / 4;
        return budget >= 0 && Conjuncts.notNull(predicate).contains(column);
    }

    /** A "no" for want of steps is not kept, since a question from nearer by may have enough. */
    private boolean cached(RelNode node, Column column, BooleanSupplier derivation) {
        if (computed == null) {
            computed = new IdentityHashMap<>(4);
        }
        Map<Column, Boolean> known = computed.computeIfAbsent(node, any -> new IdentityHashMap<>(2));
        Boolean answer = known.get(column);
        if (answer == null) {
            answer = derivation.getAsBoolean();
            if (answer || budget >= 0) {
                known.put(column, answer);
            }
        }
        return answer;
    }

    private boolean onBothSides(int position, BinaryNode operation) {
        return at(position, operation.right()) && at(position, operation.left());
    }

    private boolean at(int position, RelNode node) {
        return neverNull(node.heading().get(position), node);
    }
}
