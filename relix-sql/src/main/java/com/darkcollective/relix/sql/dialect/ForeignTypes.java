package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.MaterializationMode;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;

/**
 * An engine can carry a value of a type or a collation that it lacks, but would compare it as plain text: an enum by
 * the alphabet, and a citext with its case.
 */
final class ForeignTypes {
    private final Dialect dialect;
    private final java.util.function.Predicate<Type> lacks;

    private ForeignTypes(Dialect dialect, java.util.function.Predicate<Type> lacks) {
        this.dialect = dialect;
        this.lacks = lacks;
    }

    /** Refuses a plan that does more with such a column than hand it on, count it or show it. */
    static void requireOnlyCarried(Dialect dialect, RelNode plan, java.util.function.Predicate<Type> lacks) {
        Parts.visit(plan, new ForeignTypes(dialect, lacks)::check);
    }

    static boolean isUnknown(Type type) {
        return type.isOpaque() && !type.comparesAsItsText();
    }

    private void check(RelNode node) {
        boolean comparesRows = node instanceof DistinctNode
                || (node instanceof SetOperationNode && node.kind() != Kind.UNION_ALL)
                || (node instanceof RecursionNode recursion && recursion.mode() == MaterializationMode.SET);
        if (comparesRows) {
            node.heading().forEach(column -> examine(column, node));
        }
        boolean handsOn = node instanceof ComputingNode && node.kind() != Kind.AGGREGATION;
        node.expressions().forEach(expression -> check(expression, handsOn));
    }

    private void check(Operand value, boolean handedOn) {
        if (value instanceof AttributeOperand attribute && !handedOn) {
            examine(attribute.column(), attribute);
        }
        boolean handsOn = switch (value.kind()) {
            case NULL_TEST -> true;
            case CASE -> handedOn;
            case CAST -> value.type().isPlainText();
            case AGGREGATE_CALL ->
                value instanceof AggregateCall call && call.has(FunctionProperty.COUNTS) && !call.isDistinct();
            default -> false;
        };
        value.operands().forEach(operand -> check(operand, handsOn));
    }

    private void examine(Column column, AstNode node) {
        if (lacks.test(column.type())) {
            dialect.approximate(
                    "this use of " + column, "it has no " + column.type() + ", and would take it as plain text", node);
        }
    }
}
