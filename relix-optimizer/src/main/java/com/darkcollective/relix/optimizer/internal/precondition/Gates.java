package com.darkcollective.relix.optimizer.internal.precondition;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.NegationOperand;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SampleNode;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The gates that many rules share. Each gives null if it is open. */
public final class Gates {
    private static final Reason DISTINGUISHES = () -> "it can distinguish values that are equal, such as 1.0 and 1.00";

    private Gates() {}

    public static @Nullable Reason deterministic(AstNode node) {
        return node.isVolatile() ? () -> name(innermost(node, AstNode::isVolatile)) + " is volatile" : null;
    }

    public static @Nullable Reason cannotFail(AstNode node) {
        return node.mayFail() ? () -> failure(innermost(node, AstNode::mayFail)) : null;
    }

    /** How often it is evaluated, and on which rows, cannot be observed. */
    public static @Nullable Reason pure(AstNode node) {
        return node.isVolatile() ? deterministic(node) : cannotFail(node);
    }

    /** It gives one answer for all the rows that δ, γ or a set operation takes for the same. */
    public static @Nullable Reason sameForEqualRows(Predicate predicate) {
        return predicate.isVolatile()
                ? deterministic(predicate)
                : EqualValues.canDistinguish(predicate) ? DISTINGUISHES : null;
    }

    public static @Nullable Reason leakproof(Operand expression) {
        Operand leak = Leaks.find(expression);
        return leak == null ? null : () -> Brief.of(leak) + " is not leakproof";
    }

    private static String failure(AstNode cause) {
        boolean overflows = cause instanceof NegationOperand
                || (cause instanceof ArithmeticOperand arithmetic
                        && !arithmetic.operator().divides());
        return name(cause) + (overflows ? " may overflow " + ((Operand) cause).type() : " may fail");
    }

    private static AstNode innermost(AstNode node, java.util.function.Predicate<AstNode> has) {
        return parts(node).stream()
                .filter(has)
                .findFirst()
                .map(part -> innermost(part, has))
                .orElse(node);
    }

    private static List<AstNode> parts(AstNode node) {
        if (node instanceof Operand operand) {
            return Lists.concat(
                    operand.operands(),
                    operand instanceof Subquery subquery ? List.of(subquery.relation()) : List.of());
        }
        RelNode relation = (RelNode) node;
        return Lists.concat(relation.expressions(), Parts.inputs(relation));
    }

    private static String name(AstNode node) {
        return node instanceof Operand operand
                ? Brief.of(operand)
                : node instanceof RelationNode scan
                        ? (scan.options().lock() != null ? "a locked scan" : "a TABLESAMPLE that is not REPEATABLE")
                        : node instanceof SampleNode ? "a SAMPLE with no SEED" : Brief.of((RelNode) node);
    }
}
