package com.darkcollective.relix.optimizer.internal.precondition;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import java.util.HashSet;
import java.util.Set;

/**
 * The columns of a plan that hold what a table stores, under whatever name. An engine may inline the definition of any
 * other column into a subquery that reads it.
 */
public final class StoredColumns {
    private StoredColumns() {}

    public static Set<Column> in(RelNode plan) {
        Set<Column> stored = new HashSet<>();
        collect(plan, stored);
        return stored;
    }

    private static void collect(RelNode node, Set<Column> stored) {
        Parts.all(node).forEach(part -> collect(part, stored));
        for (int i = 0; i < node.declaredColumns().size(); i++) {
            if (node instanceof RelationNode
                    || (node instanceof ComputingNode
                            && node.expressions().get(i) instanceof AttributeOperand source
                            && stored.contains(source.column()))) {
                stored.add(node.declaredColumns().get(i));
            }
        }
    }
}
