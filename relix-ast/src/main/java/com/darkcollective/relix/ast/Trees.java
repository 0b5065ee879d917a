package com.darkcollective.relix.ast;

import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Parts;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Walks and rewrites whole trees, bound or not. Unlike a recursion over {@link RelNode#children()}, these also reach
 * subqueries and the bodies of bound views and table functions, and overflow no stack. For a deep tree, a rewrite is
 * called on another thread while the caller waits.
 */
public final class Trees {
    private Trees() {}

    /** Every relation and expression, each before its parts: a relation's inputs come first, then its expressions. */
    public static List<AstNode> nodes(AstNode root) {
        return Parts.list(root, Parts::inputs);
    }

    /** The relations among the {@link #nodes}. */
    public static List<RelNode> operators(AstNode root) {
        return nodes(root).stream()
                .filter(RelNode.class::isInstance)
                .map(RelNode.class::cast)
                .toList();
    }

    /** Offers every relation to a rewrite, from the leaves up. What the rewrite returns unchanged is not copied. */
    public static RelNode rewrite(RelNode plan, UnaryOperator<RelNode> rewrite) {
        return DeepStack.over(plan, () -> Parts.rewrite(plan, rewrite));
    }

    /** Offers every expression in a plan to a rewrite, from the leaves up. */
    public static RelNode rewriteExpressions(RelNode plan, UnaryOperator<Operand> rewrite) {
        return rewrite(plan, node -> node.mapExpressions(operand -> upwards(operand, rewrite)));
    }

    private static Operand upwards(Operand operand, UnaryOperator<Operand> rewrite) {
        return rewrite.apply(operand.mapOperands(part -> upwards(part, rewrite)));
    }
}
