package com.darkcollective.relix.sql.decimal;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.NameJoinNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import java.util.HashSet;
import java.util.Set;

/** Whether a plan wants the digits of a column, or only a floating-point number near it. */
final class ColumnReads {
    private final Set<Column> asTheyAre;
    private final Set<Column> asDecimals = new HashSet<>();

    ColumnReads(RelNode plan) {
        this.asTheyAre = new HashSet<>(plan.heading());
        Parts.visit(plan, node -> {
            for (int i = 0; i < node.expressions().size(); i++) {
                if (!(node instanceof ProjectionNode projection && projection.passesThrough(i))) {
                    note(node.expressions().get(i));
                }
            }
            if (!namesWhatItReads(node)) {
                Parts.inputs(node).forEach(input -> asTheyAre.addAll(input.heading()));
            }
        });
    }

    private static boolean namesWhatItReads(RelNode node) {
        return node instanceof JoinNode
                ? !(node instanceof NameJoinNode)
                : node instanceof UnaryNode && node.kind() != Kind.DISTINCT;
    }

    private void note(Operand value) {
        if (value instanceof CastOperand cast && cast.value() instanceof AttributeOperand attribute) {
            if (cast.type().isFloatingPoint()) {
                return;
            }
            if (cast.type().equals(Type.NUMBER)) {
                asDecimals.add(attribute.column());
            }
        } else if (value instanceof AttributeOperand attribute) {
            asTheyAre.add(attribute.column());
        } else if (value instanceof Subquery subquery) {
            asTheyAre.addAll(subquery.relation().heading());
        }
        value.operands().forEach(this::note);
    }

    /** As DuckDB's own AVG is read. */
    boolean onlyAsFloatingPoint(Column column) {
        return !asTheyAre.contains(column);
    }

    /** As PostgreSQL's own variance is read. */
    boolean asDecimal(Column column) {
        return asDecimals.contains(column);
    }
}
