package com.darkcollective.relix.ast.internal;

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
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The relations beneath a relation, the bodies of views and table functions among them. */
public final class Parts {
    private Parts() {}

    public static List<RelNode> inputs(RelNode node) {
        if (node instanceof ViewNode view) {
            return FixedList.of(view.body());
        }
        return node instanceof RelationFunctionCall call && call.isBound()
                ? FixedList.of(call.body())
                : node.children();
    }

    /** The inputs, and then the subqueries. */
    public static List<RelNode> all(RelNode node) {
        List<RelNode> parts = new ArrayList<>(inputs(node));
        Subqueries.forEach(node, parts::add);
        return parts;
    }

    public static RelNode mapInputs(RelNode node, UnaryOperator<RelNode> rewrite) {
        if (node instanceof ViewNode view) {
            return view.withBody(rewrite.apply(view.body()));
        }
        if (node instanceof RelationFunctionCall call && call.isBound()) {
            RelNode body = rewrite.apply(call.body());
            return body == call.body()
                    ? call
                    : new RelationFunctionCall(
                            call.name(),
                            call.alias(),
                            call.expressions(),
                            call.parameters(),
                            body,
                            call.declaredColumns(),
                            call.location());
        }
        return node.mapChildren(rewrite);
    }

    /** Rewrites every relation in a plan, from the leaves up. */
    public static RelNode rewrite(RelNode node, UnaryOperator<RelNode> rewrite) {
        UnaryOperator<RelNode> below = part -> rewrite(part, rewrite);
        return rewrite.apply(Subqueries.rewrite(mapInputs(node, below), below));
    }

    /** Every node, each before its parts, where {@code inputs} says which relations lie beneath a relation. */
    public static List<AstNode> list(AstNode root, Function<RelNode, List<RelNode>> inputs) {
        List<AstNode> nodes = new ArrayList<>();
        Deque<AstNode> unread = new ArrayDeque<>(FixedList.of(root));
        while (!unread.isEmpty()) {
            AstNode node = unread.pop();
            nodes.add(node);
            if (node instanceof RelNode relation) {
                push(relation.expressions(), unread);
                push(inputs.apply(relation), unread);
            } else {
                push(node instanceof Subquery subquery ? FixedList.of(subquery.relation()) : FixedList.of(), unread);
                push(((Operand) node).operands(), unread);
            }
        }
        return nodes;
    }

    private static void push(List<? extends AstNode> nodes, Deque<AstNode> unread) {
        for (int i = nodes.size() - 1; i >= 0; i--) {
            unread.push(nodes.get(i));
        }
    }

    /** Visits every relation in a plan, from the leaves up. */
    public static void visit(RelNode node, Consumer<RelNode> action) {
        List<RelNode> parts = Subqueries.standIn(node) ? all(node) : inputs(node);
        for (int i = 0; i < parts.size(); i++) {
            visit(parts.get(i), action);
        }
        action.accept(node);
    }
}
