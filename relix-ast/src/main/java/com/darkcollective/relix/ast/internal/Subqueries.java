package com.darkcollective.relix.ast.internal;

import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Reaches the relations that stand directly in expressions. */
public final class Subqueries {
    private Subqueries() {}

    public static void forEach(RelNode node, Consumer<RelNode> action) {
        if (standIn(node)) {
            rewrite(node, relation -> {
                action.accept(relation);
                return relation;
            });
        }
    }

    public static List<RelNode> of(RelNode node) {
        List<RelNode> relations = new ArrayList<>();
        forEach(node, relations::add);
        return relations;
    }

    /** Rewrites each subquery in the node's own expressions. */
    public static RelNode rewrite(RelNode node, UnaryOperator<RelNode> rewrite) {
        return standIn(node) ? node.mapExpressions(operand -> rewrite(operand, rewrite)) : node;
    }

    /** Whether the node's own expressions hold any. */
    public static boolean standIn(RelNode node) {
        if (!node.containsAny(KindSet.SUBQUERIES)) {
            return false;
        }
        for (int i = 0; i < node.expressions().size(); i++) {
            if (node.expressions().get(i).containsAny(KindSet.SUBQUERIES)) {
                return true;
            }
        }
        return false;
    }

    public static Operand rewrite(Operand operand, UnaryOperator<RelNode> rewrite) {
        if (!operand.containsAny(KindSet.SUBQUERIES)) {
            return operand;
        }
        Operand rewritten = operand.mapOperands(part -> rewrite(part, rewrite));
        return rewritten instanceof Subquery subquery
                ? subquery.withRelation(rewrite.apply(subquery.relation()))
                : rewritten;
    }
}
