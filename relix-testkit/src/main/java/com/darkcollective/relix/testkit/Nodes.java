package com.darkcollective.relix.testkit;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.ViewNode;
import java.util.ArrayList;
import java.util.List;

/** Lists what a tree is made of. */
public final class Nodes {
    private Nodes() {}

    /** Every node, with those of subqueries and of the bodies of bound views and table functions. */
    public static List<AstNode> of(AstNode root) {
        List<AstNode> nodes = new ArrayList<>(List.of(root));
        for (int i = 0; i < nodes.size(); i++) {
            AstNode node = nodes.get(i);
            if (node instanceof RelNode relation) {
                nodes.addAll(relation.children());
                nodes.addAll(relation.expressions());
            } else {
                nodes.addAll(((Operand) node).operands());
            }
            if (node instanceof Subquery subquery) {
                nodes.add(subquery.relation());
            } else if (node instanceof ViewNode view) {
                nodes.add(view.body());
            } else if (node instanceof RelationFunctionCall call && call.isBound()) {
                nodes.add(call.body());
            }
        }
        return nodes;
    }
}
