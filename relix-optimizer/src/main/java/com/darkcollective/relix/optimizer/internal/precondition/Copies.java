package com.darkcollective.relix.optimizer.internal.precondition;

import com.darkcollective.relix.analysis.ColumnFactory;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Second evaluations of a relation. */
public final class Copies {
    /** Operators that may choose among rows, or that hold columns or names which a copy would share. */
    private static final KindSet UNREPEATABLE = KindSet.of(
            Kind.LIMIT,
            Kind.LIMIT_WITH_TIES,
            Kind.DISTINCT_ON,
            Kind.SAMPLE,
            Kind.LOCK,
            Kind.WITH,
            Kind.RECURSION,
            Kind.VIEW,
            Kind.RELATION_FUNCTION_CALL);

    private Copies() {}

    /** Why two evaluations might give different rows, or null if they cannot. */
    public static @Nullable Reason repeatable(RelNode relation) {
        if (relation.isVolatile()) {
            return Gates.deterministic(relation);
        }
        for (AstNode node : Trees.nodes(relation)) {
            if (node instanceof RelNode operator
                    && operator.containsAny(UNREPEATABLE)
                    && !Lists.any(Parts.all(operator), part -> part.containsAny(UNREPEATABLE))) {
                return () -> Brief.of(operator) + " is not evaluated twice";
            }
            if (node instanceof Operand call && dependsOnOrder(call)) {
                return () -> Brief.of(call) + " may depend on the order of its rows";
            }
        }
        return null;
    }

    private static boolean dependsOnOrder(Operand expression) {
        if (expression instanceof WindowCall window) {
            return !window.function().has(FunctionProperty.SAME_FOR_PEERS)
                    && window.frame().unit() == WindowFrame.Unit.ROWS;
        }
        return expression instanceof AggregateCall call
                && !call.has(FunctionProperty.IGNORES_ORDER)
                && !call.has(FunctionProperty.SAME_FOR_PEERS);
    }

    /** A {@link #repeatable} relation, with a new identity for each column that it defines. */
    public static RelNode of(RelNode relation, ColumnFactory columns) {
        Map<Column, Column> copies = new HashMap<>();
        relation.freeColumns().forEach(outer -> copies.put(outer, outer));
        UnaryOperator<Column> copy = column -> copies.computeIfAbsent(column, columns::copy);
        return Parts.rewrite(
                relation,
                node -> node.with(
                        Lists.map(node.expressions(), expression -> reading(copy, expression)),
                        Lists.map(node.declaredColumns(), copy)));
    }

    private static Operand reading(UnaryOperator<Column> copy, Operand expression) {
        return expression instanceof AttributeOperand read
                ? new AttributeOperand(copy.apply(read.column()), read.location())
                : expression.mapOperands(part -> reading(copy, part));
    }
}
