package com.darkcollective.relix.analysis.columns;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.ViewNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** The relations beneath a relation, the bodies of views and table functions among them. */
public final class Parts {
    private Parts() {}

    public static List<RelNode> inputs(RelNode node) {
        if (node instanceof ViewNode view) {
            return List.of(view.body());
        }
        return node instanceof RelationFunctionCall call ? List.of(call.body()) : node.children();
    }

    /** The inputs, and then the subqueries. */
    public static List<RelNode> all(RelNode node) {
        List<RelNode> parts = new ArrayList<>(inputs(node));
        Subqueries.forEach(node, parts::add);
        return parts;
    }

    public static RelNode mapInputs(RelNode node, UnaryOperator<RelNode> rewrite) {
        if (node instanceof ViewNode view) {
            return new ViewNode(view.name(), view.alias(), rewrite.apply(view.body()), view.columns(), view.location());
        }
        if (node instanceof RelationFunctionCall call) {
            return new RelationFunctionCall(
                    call.name(),
                    call.alias(),
                    call.expressions(),
                    call.parameters(),
                    rewrite.apply(call.body()),
                    call.columns(),
                    call.location());
        }
        return node.mapChildren(rewrite);
    }

    /** Rewrites every relation in a plan, from the leaves up. */
    public static RelNode rewrite(RelNode node, UnaryOperator<RelNode> rewrite) {
        UnaryOperator<RelNode> below = part -> rewrite(part, rewrite);
        return rewrite.apply(Subqueries.rewrite(mapInputs(node, below), below));
    }

    /** Visits every relation in a plan, from the leaves up. */
    public static void visit(RelNode node, Consumer<RelNode> action) {
        all(node).forEach(part -> visit(part, action));
        action.accept(node);
    }
}
