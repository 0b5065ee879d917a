package com.darkcollective.relix.optimizer.internal.eliminate;

import com.darkcollective.relix.analysis.columns.ColumnMap;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The stored column that a column of a plan is a copy of. In each row it has that value, or else is NULL. */
final class Origins {
    record Origin(RelationNode scan, Column column) {}

    private final RelNode plan;
    private @Nullable List<RelNode> operators;
    private final Function<RelationNode, List<Column>> traced;
    private @Nullable ColumnMap<Origin> origins;

    /** Only the columns of each scan that are {@code traced} have copies. */
    Origins(RelNode plan, Function<RelationNode, List<Column>> traced) {
        this.plan = plan;
        this.traced = traced;
    }

    @Nullable
    Origin of(Column column) {
        if (origins == null) {
            ColumnMap<Origin> found = new ColumnMap<>(0);
            for (RelNode node : operators()) {
                trace(node, found);
            }
            origins = found;
        }
        return origins.get(column);
    }

    private void trace(RelNode node, ColumnMap<Origin> found) {
        if (node instanceof RelationNode scan) {
            for (Column column : traced.apply(scan)) {
                found.put(column, new Origin(scan, column));
            }
        } else if (node instanceof ComputingNode) {
            for (int i = 0; i < node.declaredColumns().size(); i++) {
                if (node.expressions().get(i) instanceof AttributeOperand source
                        && found.get(source.column()) != null) {
                    found.put(node.declaredColumns().get(i), found.get(source.column()));
                }
            }
        }
    }

    /** The operators of the plan, each after all those that it can read. */
    List<RelNode> operators() {
        if (operators == null) {
            operators = new ArrayList<>(32);
            list(plan, operators);
        }
        return operators;
    }

    private static void list(RelNode node, List<RelNode> found) {
        if (node instanceof UnaryNode unary) {
            list(unary.input(), found);
        } else if (node instanceof BinaryNode binary) {
            list(binary.left(), found);
            list(binary.right(), found);
        }
        if (Subqueries.standIn(node)) {
            Subqueries.forEach(node, subquery -> list(subquery, found));
        }
        found.add(node);
    }
}
