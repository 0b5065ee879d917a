package com.darkcollective.relix.analysis.property;

import com.darkcollective.relix.analysis.NullRejection;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.script.Table;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Proves that an expression is never NULL, by following its columns down a plan. It gives up after a fixed amount of work. */
public final class Nullability {
    private int budget = 400;

    /** The columns that are not NULL in any row for which the predicate is true. */
    static Set<Column> rejectedBy(Predicate predicate) {
        Set<Column> columns = new HashSet<>();
        for (List<Column> set : NullRejection.rejectedSets(predicate)) {
            if (set.size() == 1) {
                columns.add(set.get(0));
            }
        }
        return columns;
    }

    public boolean neverNull(Operand expression, RelNode input) {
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
                isOneOf(((FunctionCall) expression).name(), "coalesce", "nz")
                        && Lists.any(expression.operands(), argument -> neverNull(argument, input));
            case AGGREGATE_CALL ->
                isOneOf(((AggregateCall) expression).name(), "count", "grouping", "row_number", "rank", "dense_rank");
            case WINDOW_CALL -> neverNull(((WindowCall) expression).function(), input);
            default -> false;
        };
    }

    private boolean noOperandNull(Operand expression, RelNode input) {
        return Lists.all(expression.operands(), operand -> neverNull(operand, input));
    }

    private static boolean isOneOf(Name name, String... names) {
        return Arrays.asList(names).contains(name.folded());
    }

    /** False too if the column is not one of the node's. */
    private boolean neverNull(Column column, RelNode node) {
        if (--budget < 0) {
            return false;
        }
        if (node instanceof JoinNode join) {
            boolean inner = join.kind() == Kind.THETA_JOIN || join.kind() == Kind.SEMI_JOIN;
            boolean needsRightRow = !join.padsRight() && join.kind() != Kind.ANTI_JOIN && join.kind() != Kind.DIVISION;
            return (needsRightRow && neverNull(column, join.right()))
                    || (!join.padsLeft() && neverNull(column, join.left()))
                    || (inner && rejects(((ConditionalJoinNode) join).condition(), column));
        }
        if (node instanceof WithNode with) {
            return neverNull(column, with.body());
        }
        int position = node.declaredColumns().indexOf(column);
        if (position >= 0) {
            return declaredNeverNull(node, position);
        }
        if (node instanceof UnaryNode unary && (node.kind() == Kind.WINDOW || !(node instanceof ComputingNode))) {
            return neverNull(column, unary.input())
                    || (node instanceof SelectionNode filter && rejects(filter.predicate(), column));
        }
        return false;
    }

    private boolean rejects(Predicate predicate, Column column) {
        budget -= predicate.size() / 4;
        return budget >= 0 && rejectedBy(predicate).contains(column);
    }

    private boolean declaredNeverNull(RelNode node, int position) {
        if (node instanceof RelationNode scan) {
            Table table = scan.table();
            return !table.columns()
                    .get(table.positionOf(node.declaredColumns().get(position).name()))
                    .nullable();
        }
        if (node instanceof ValuesNode values) {
            return IntStream.range(0, values.rowCount())
                    .allMatch(row -> values.row(row).get(position) instanceof LiteralOperand cell && !cell.isNull());
        }
        if (node instanceof AggregationNode grouping
                && grouping.isKey(position)
                && !grouping.isKeyOfEverySet(position)) {
            return false;
        }
        if (node instanceof ComputingNode computing) {
            return neverNull(node.expressions().get(position), computing.input());
        }
        if (node instanceof SetOperationNode operation && node.kind() != Kind.OUTER_UNION) {
            return at(position, operation.right()) && at(position, operation.left());
        }
        return node instanceof ViewNode view && at(position, view.body());
    }

    private boolean at(int position, RelNode node) {
        return neverNull(node.heading().get(position), node);
    }
}
