package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.relation.ComputingNode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the unbounded decimals that come from a division. Each engine gives those to as many digits as it likes. */
final class Quotients {
    private Quotients() {}

    static Set<Column> in(RelNode plan) {
        Set<Column> quotients = new HashSet<>();
        Parts.visit(plan, node -> {
            List<Column> columns = node.declaredColumns();
            for (int i = 0; i < columns.size(); i++) {
                if (!columns.get(i).type().equals(Type.NUMBER)) {
                    continue;
                }
                int position = i;
                boolean divided = node instanceof ComputingNode
                        ? divides(node.expressions().get(i), quotients)
                        : node.kind() != Kind.OUTER_UNION
                                && Parts.inputs(node).stream()
                                        .anyMatch(input -> quotients.contains(
                                                input.heading().get(position)));
                if (divided) {
                    quotients.add(columns.get(i));
                }
            }
        });
        return quotients;
    }

    private static boolean divides(Operand value, Set<Column> quotients) {
        if (!value.type().equals(Type.NUMBER)) {
            return false;
        }
        if (value instanceof AttributeOperand attribute) {
            return quotients.contains(attribute.column());
        }
        if (value instanceof ScalarSubquery subquery) {
            return quotients.contains(subquery.relation().heading().get(0));
        }
        return (value instanceof ArithmeticOperand arithmetic && arithmetic.operator() == ArithmeticOperator.DIVIDE)
                || (value instanceof AggregateCall call && call.name().folded().matches("avg|var.*|stddev.*"))
                || value.operands().stream().anyMatch(part -> divides(part, quotients));
    }
}
