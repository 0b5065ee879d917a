package com.darkcollective.relix.ast;

import com.darkcollective.relix.ast.internal.ColumnSet;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Works out the columns that a bound tree reads but does not define. */
final class Correlation {
    private final ColumnSet defined = new ColumnSet(16);
    private final Set<Column> free = new LinkedHashSet<>();

    /** The right inputs of laterals, ⋉ and ▷, whose headings are listed only if something may be reading them. */
    private final List<RelNode> unlisted = new ArrayList<>();

    private Correlation() {}

    static Set<Column> of(AstNode tree) {
        if (!tree.contains(Kind.ATTRIBUTE)) {
            return Set.of();
        }
        return DeepStack.over(tree, () -> {
            Correlation correlation = new Correlation();
            if (tree instanceof RelNode relation) {
                correlation.visit(relation);
            } else {
                correlation.visit((Operand) tree);
            }
            return correlation.free.isEmpty() ? Set.of() : Collections.unmodifiableSet(correlation.free);
        });
    }

    /** Bottom-up and left to right, a column is defined before it is read. Nested scopes give their own kept answers. */
    private void visit(RelNode node) {
        if (node instanceof UnaryNode unary) {
            visit(unary.input());
        } else if (node instanceof BinaryNode binary) {
            visit(binary.left());
            if (node.kind() == Kind.LATERAL_JOIN || node.kind() == Kind.SEMI_JOIN || node.kind() == Kind.ANTI_JOIN) {
                binary.right().freeColumns().forEach(this::read);
                unlisted.add(binary.right());
            } else {
                visit(binary.right());
            }
        }
        for (int i = 0; i < node.expressions().size(); i++) {
            visit(node.expressions().get(i));
        }
        defined.addEach(node.declaredColumns());
    }

    private void visit(Operand operand) {
        if (operand instanceof AttributeOperand attribute) {
            read(attribute.column());
            return;
        }
        for (int i = 0; i < operand.operands().size(); i++) {
            visit(operand.operands().get(i));
        }
        if (operand.containsAny(KindSet.SUBQUERIES) && operand instanceof Subquery subquery) {
            subquery.relation().freeColumns().forEach(this::read);
        }
    }

    private void read(Column column) {
        while (!defined.contains(column) && !unlisted.isEmpty()) {
            defined.addEach(unlisted.remove(unlisted.size() - 1).heading());
        }
        if (!defined.contains(column)) {
            free.add(column);
        }
    }
}
