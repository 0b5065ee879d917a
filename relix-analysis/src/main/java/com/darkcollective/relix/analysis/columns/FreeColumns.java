package com.darkcollective.relix.analysis.columns;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The columns that a tree reads but does not define. A relation that has any is correlated. */
public final class FreeColumns {
    private FreeColumns() {}

    /** Reports each read of a free column, so one that is read twice may be reported twice. */
    public static void forEach(Operand operand, Consumer<Column> action) {
        if (operand instanceof AttributeOperand attribute) {
            action.accept(attribute.column());
            return;
        }
        List<Operand> parts = operand.operands();
        for (int i = 0; i < parts.size(); i++) {
            forEach(parts.get(i), action);
        }
        if (operand.containsAny(KindSet.SUBQUERIES) && operand instanceof Subquery subquery) {
            of(subquery.relation()).forEach(action);
        }
    }

    public static Set<Column> of(Operand operand) {
        Set<Column> free = new LinkedHashSet<>();
        forEach(operand, free::add);
        return free;
    }

    public static Set<Column> of(RelNode relation) {
        Set<Column> free = new LinkedHashSet<>();
        collect(relation, new HashSet<>(), free);
        return free;
    }

    /** Bottom-up and left to right, every column is defined before it is read. */
    private static void collect(RelNode node, Set<Column> defined, Set<Column> free) {
        if (node instanceof UnaryNode unary) {
            collect(unary.input(), defined, free);
        } else if (node instanceof BinaryNode binary) {
            collect(binary.left(), defined, free);
            collect(binary.right(), defined, free);
        }
        for (Operand expression : node.expressions()) {
            collect(expression, defined, free);
        }
        defined.addAll(node.columns());
    }

    private static void collect(Operand operand, Set<Column> defined, Set<Column> free) {
        if (operand instanceof AttributeOperand attribute) {
            if (!defined.contains(attribute.column())) {
                free.add(attribute.column());
            }
            return;
        }
        for (int i = 0; i < operand.operands().size(); i++) {
            collect(operand.operands().get(i), defined, free);
        }
        if (operand instanceof Subquery subquery) {
            collect(subquery.relation(), defined, free);
        }
    }
}
