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
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The stored column that a column of a plan is a copy of. In each row it has that value, or else is NULL. */
final class Origins {
    record Origin(RelationNode scan, Column column) {}

    private final RelNode plan;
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
            bottomUp(plan, node -> trace(node, found));
            origins = found;
        }
        return origins.get(column);
    }

    private void trace(RelNode node, ColumnMap<Origin> found) {
        if (node instanceof RelationNode scan) {
            traced.apply(scan).forEach(column -> found.put(column, new Origin(scan, column)));
        } else if (node instanceof ComputingNode) {
            for (int i = 0; i < node.declaredColumns().size(); i++) {
                if (node.expressions().get(i) instanceof AttributeOperand source
                        && found.get(source.column()) != null) {
                    found.put(node.declaredColumns().get(i), found.get(source.column()));
                }
            }
        }
    }

    /** Visits the operators, each after all those that it can read. */
    static void bottomUp(RelNode node, Consumer<RelNode> action) {
        if (node instanceof UnaryNode unary) {
            bottomUp(unary.input(), action);
        } else if (node instanceof BinaryNode binary) {
            bottomUp(binary.left(), action);
            bottomUp(binary.right(), action);
        }
        if (Subqueries.standIn(node)) {
            Subqueries.forEach(node, subquery -> bottomUp(subquery, action));
        }
        action.accept(node);
    }
}
