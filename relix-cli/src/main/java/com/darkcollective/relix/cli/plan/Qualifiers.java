package com.darkcollective.relix.cli.plan;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.script.Table;

/** Changes the qualifiers of the tables that a bound plan scans. */
public final class Qualifiers {
    private Qualifiers() {}

    /** The plan with every table under its bare name. */
    public static RelNode dropped(RelNode plan) {
        return DeepStack.over(plan, () -> drop(plan));
    }

    private static RelNode drop(RelNode node) {
        if (node instanceof RelationNode scan) {
            Table table = scan.table();
            Table bare = new Table(new RelationName(null, table.name().name()), table.columns(), table.location());
            return new RelationNode(
                    bare.name(), scan.alias(), bare, scan.columns(), scan.isNarrowed(), scan.location());
        }
        return dropInInputs(node).mapExpressions(Qualifiers::dropInSubqueries);
    }

    private static Operand dropInSubqueries(Operand operand) {
        Operand changed = operand.mapOperands(Qualifiers::dropInSubqueries);
        return changed instanceof Subquery subquery ? subquery.withRelation(drop(subquery.relation())) : changed;
    }

    private static RelNode dropInInputs(RelNode node) {
        if (node instanceof ViewNode view) {
            return new ViewNode(view.name(), view.alias(), drop(view.body()), view.columns(), view.location());
        }
        if (node instanceof RelationFunctionCall call) {
            return new RelationFunctionCall(
                    call.name(),
                    call.alias(),
                    call.expressions(),
                    call.parameters(),
                    drop(call.body()),
                    call.columns(),
                    call.location());
        }
        return node.mapChildren(Qualifiers::drop);
    }
}
