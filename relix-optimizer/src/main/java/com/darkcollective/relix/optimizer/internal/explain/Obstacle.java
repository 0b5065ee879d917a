package com.darkcollective.relix.optimizer.internal.explain;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.NegationOperand;
import com.darkcollective.relix.ast.relation.SampleNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rule that came nearest, and the gate that held it back. With no reason, every gate was open. */
record Obstacle(OptimizationCode code, @Nullable String reason) {
    /** Names the innermost part of a tree that is volatile, or null if none is. */
    static @Nullable String volatility(AstNode node) {
        return node.isVolatile() ? name(cause(node, AstNode::isVolatile)) + " is volatile" : null;
    }

    /** Names the innermost part of a tree that may fail, or null if none may. */
    static @Nullable String failure(AstNode node) {
        if (!node.mayFail()) {
            return null;
        }
        AstNode cause = cause(node, AstNode::mayFail);
        boolean overflows = cause instanceof NegationOperand
                || (cause instanceof ArithmeticOperand arithmetic
                        && !arithmetic.operator().divides());
        return name(cause) + (overflows ? " may overflow " + ((Operand) cause).type() : " may fail");
    }

    static @Nullable String impurity(AstNode node) {
        return node.isVolatile() ? volatility(node) : failure(node);
    }

    /** The first of some reasons that applies. */
    static Obstacle of(OptimizationCode code, @Nullable String... reasons) {
        return new Obstacle(
                code,
                Arrays.stream(reasons).filter(Objects::nonNull).findFirst().orElse(null));
    }

    static @Nullable String when(boolean applies, String reason) {
        return applies ? reason : null;
    }

    private static AstNode cause(AstNode node, java.util.function.Predicate<AstNode> has) {
        return parts(node).stream()
                .filter(has)
                .findFirst()
                .map(part -> cause(part, has))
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
                : node instanceof SampleNode ? "a SAMPLE with no SEED" : Brief.of((RelNode) node);
    }
}
