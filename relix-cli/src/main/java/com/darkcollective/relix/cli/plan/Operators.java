package com.darkcollective.relix.cli.plan;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.ViewNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;

/** Lists the operators of a plan. */
public final class Operators {
    private Operators() {}

    /** Each operator before its inputs, left to right, with those in subqueries and in bound views and table functions. */
    public static List<RelNode> of(RelNode plan) {
        return list(plan, Operators::inputs);
    }

    /** The same, without those of views and table functions. */
    public static List<RelNode> outsideBodies(RelNode plan) {
        return list(plan, RelNode::children);
    }

    private static List<RelNode> list(RelNode plan, Function<RelNode, List<RelNode>> inputs) {
        List<RelNode> operators = new ArrayList<>();
        Deque<AstNode> unread = new ArrayDeque<>(List.of(plan));
        while (!unread.isEmpty()) {
            AstNode node = unread.pop();
            if (node instanceof RelNode operator) {
                operators.add(operator);
                push(operator.expressions(), unread);
                push(inputs.apply(operator), unread);
            } else {
                push(node instanceof Subquery subquery ? List.of(subquery.relation()) : List.of(), unread);
                push(((Operand) node).operands(), unread);
            }
        }
        return operators;
    }

    private static List<RelNode> inputs(RelNode node) {
        if (node instanceof ViewNode view) {
            return List.of(view.body());
        }
        return node instanceof RelationFunctionCall call && call.isBound() ? List.of(call.body()) : node.children();
    }

    private static void push(List<? extends AstNode> nodes, Deque<AstNode> unread) {
        for (int i = nodes.size() - 1; i >= 0; i--) {
            unread.push(nodes.get(i));
        }
    }
}
