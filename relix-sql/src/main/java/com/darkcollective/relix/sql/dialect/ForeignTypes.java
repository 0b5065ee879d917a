package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.function.builtin.ConditionalFunctions;
import com.darkcollective.relix.analysis.function.builtin.TextFunctions;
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
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;

/**
 * An engine can carry a value of a type or a collation that it lacks, but would compare it as plain text: an enum by
 * the alphabet, and a citext with its case.
 */
public final class ForeignTypes {
    private final Dialect dialect;
    private final java.util.function.Predicate<Type> lacks;

    private final java.util.function.Predicate<Operand> restated;

    private ForeignTypes(
            Dialect dialect, java.util.function.Predicate<Type> lacks, java.util.function.Predicate<Operand> restated) {
        this.dialect = dialect;
        this.lacks = lacks;
        this.restated = restated;
    }

    /** Refuses a plan that does more with such a value than hand it on, count it, show it or give it to a test that is restated. */
    static void requireOnlyCarried(
            Dialect dialect,
            RelNode plan,
            java.util.function.Predicate<Type> lacks,
            java.util.function.Predicate<Operand> restated) {
        Parts.visit(plan, new ForeignTypes(dialect, lacks, restated)::check);
    }

    static boolean isUnknown(Type type) {
        return type.isOpaque() && !type.comparesAsItsText();
    }

    /** Whether an operator tests its rows for equality, and so compares every column. */
    public static boolean comparesRows(RelNode node) {
        return node instanceof DistinctNode
                || (node instanceof SetOperationNode && node.kind() != Kind.UNION_ALL)
                || (node instanceof RecursionNode recursion && recursion.mode() == MaterializationMode.SET);
    }

    private void check(RelNode node) {
        if (comparesRows(node)) {
            node.heading().forEach(column -> examine(column, node));
        }
        boolean handsOn = node instanceof ComputingNode && node.kind() != Kind.AGGREGATION;
        node.expressions().forEach(expression -> check(expression, handsOn));
    }

    private void check(Operand value, boolean handedOn) {
        if (value instanceof AttributeOperand attribute && !handedOn) {
            examine(attribute.column(), attribute);
        } else if (!handedOn
                && value.kind() != Kind.LITERAL
                && Dialect.isCollated(value.type())
                && lacks.test(value.type())) {
            refuse("this text", value.type(), value);
        }
        boolean handsOn = switch (value.kind()) {
            case NULL_TEST -> true;
            case CASE -> handedOn;
            case CAST -> value.type().isPlainText();
            case AGGREGATE_CALL ->
                value instanceof AggregateCall call && call.has(FunctionProperty.COUNTS) && !call.isDistinct();
            default -> restated.test(value);
        };
        for (Operand operand : value.operands()) {
            check(operand, handsOn || (Dialect.isCollated(operand.type()) && comparesNoText(value)));
        }
    }

    private void examine(Column column, AstNode node) {
        if (lacks.test(column.type())) {
            refuse("this use of " + column, column.type(), node);
        }
    }

    /** A collation changes nothing in a call that has no second text to look for in the first. */
    private static boolean comparesNoText(Operand value) {
        if (!(value instanceof FunctionCall call)) {
            return value.kind() == Kind.CASE || value.kind() == Kind.CAST;
        }
        return call.is(TextFunctions.CONCAT)
                || call.is(ConditionalFunctions.COALESCE)
                || call.operands().stream().filter(each -> each.type().isText()).count() < 2;
    }

    private void refuse(String what, Type type, AstNode node) {
        dialect.approximate(what, "it has no " + type + ", and would compare such text in its own way", node);
    }
}
