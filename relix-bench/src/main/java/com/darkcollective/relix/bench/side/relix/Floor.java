package com.darkcollective.relix.bench.side.relix;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;

/** The least that a rewrite of a whole plan can cost. */
public final class Floor {
    private Floor() {}

    /** Visits every operator and expression, and builds each anew, but for the leaves of expressions. */
    public static RelNode copy(RelNode node) {
        RelNode above = node.mapChildren(Floor::copy);
        RelNode copy = above.mapExpressions(Floor::copyExpression);
        return copy == node ? node.with(node.expressions(), node.declaredColumns()) : copy;
    }

    private static Operand copyExpression(Operand operand) {
        if (operand instanceof Subquery subquery) {
            return subquery.withRelation(copy(subquery.relation())).mapOperands(Floor::copyExpression);
        }
        Operand copy = operand.mapOperands(Floor::copyExpression);
        return copy == operand && !operand.operands().isEmpty() ? operand.withOperands(operand.operands()) : copy;
    }
}
