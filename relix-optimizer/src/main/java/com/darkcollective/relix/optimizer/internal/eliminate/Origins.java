package com.darkcollective.relix.optimizer.internal.eliminate;

import com.darkcollective.relix.analysis.columns.ColumnMap;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stored column that a column of a plan is a copy of. In each row it has that value, or else is NULL. */
final class Origins {
    record Origin(RelationNode scan, Column column) {}

    private final RelNode plan;
    private @Nullable ColumnMap<Origin> origins;

    Origins(RelNode plan) {
        this.plan = plan;
    }

    @Nullable
    Origin of(Column column) {
        if (origins == null) {
            origins = new ColumnMap<>(0);
            collect(plan, origins);
        }
        return origins.get(column);
    }

    private static void collect(RelNode node, ColumnMap<Origin> origins) {
        node.children().forEach(input -> collect(input, origins));
        Subqueries.forEach(node, subquery -> collect(subquery, origins));
        List<Column> columns = node.declaredColumns();
        if (node instanceof RelationNode scan) {
            columns.forEach(column -> origins.put(column, new Origin(scan, column)));
        } else if (node instanceof ComputingNode) {
            for (int i = 0; i < columns.size(); i++) {
                if (node.expressions().get(i) instanceof AttributeOperand source) {
                    origins.put(columns.get(i), origins.get(source.column()));
                }
            }
        }
    }
}
