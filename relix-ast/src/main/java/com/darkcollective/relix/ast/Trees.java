package com.darkcollective.relix.ast;

import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.LeafNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.Comparator;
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

    /** The query's own parameters, by number. One that a bound plan uses at two types is listed with each. */
    public static List<ParameterOperand> parameters(AstNode root) {
        return nodes(root).stream()
                .filter(ParameterOperand.class::isInstance)
                .map(ParameterOperand.class::cast)
                .filter(parameter -> parameter.name() == null)
                .distinct()
                .sorted(Comparator.comparingInt(ParameterOperand::number))
                .toList();
    }

    /**
     * Offers every relation to a rewrite, from the leaves up. What the rewrite returns unchanged is not copied. A view
     * or a table function whose body changes is replaced by that body, since its name no longer stands for it.
     */
    public static RelNode rewrite(RelNode plan, UnaryOperator<RelNode> rewrite) {
        return DeepStack.over(plan, () -> upwards(plan, rewrite));
    }

    /** Offers every expression in a plan to a rewrite, from the leaves up. */
    public static RelNode rewriteExpressions(RelNode plan, UnaryOperator<Operand> rewrite) {
        return rewrite(plan, node -> node.mapExpressions(operand -> upwards(operand, rewrite)));
    }

    private static RelNode upwards(RelNode node, UnaryOperator<RelNode> rewrite) {
        UnaryOperator<RelNode> below = part -> upwards(part, rewrite);
        RelNode own = Subqueries.rewrite(node, below);
        if (!(node instanceof LeafNode) || Parts.inputs(node).isEmpty()) {
            return rewrite.apply(own.mapChildren(below));
        }
        RelNode body = Parts.inputs(node).get(0);
        RelNode rewritten = below.apply(body);
        return rewrite.apply(rewritten == body ? own : inline(own, rewritten, rewrite));
    }

    /** A view is {@code ρ (body)}, and a call is {@code π (VALUES (arguments) LATERAL ρ (body))}. */
    private static RelNode inline(RelNode use, RelNode body, UnaryOperator<RelNode> rewrite) {
        SourceLocation at = use.location();
        List<Column> columns = use.declaredColumns();
        List<Operand> heading =
                body.isBound() ? Lists.map(body.heading(), column -> new AttributeOperand(column, at)) : List.of();
        RelNode renamed =
                new RenameNode(columns.isEmpty() ? null : columns.get(0).qualifier(), heading, columns, body, at);
        if (use instanceof RelationFunctionCall call && !call.parameters().isEmpty()) {
            RelNode arguments = rewrite.apply(new ValuesNode(call.parameters(), 1, call.expressions(), at));
            return ProjectionNode.keeping(columns, new LateralJoinNode(arguments, renamed, false, at));
        }
        return renamed;
    }

    private static Operand upwards(Operand operand, UnaryOperator<Operand> rewrite) {
        return rewrite.apply(operand.mapOperands(part -> upwards(part, rewrite)));
    }
}
