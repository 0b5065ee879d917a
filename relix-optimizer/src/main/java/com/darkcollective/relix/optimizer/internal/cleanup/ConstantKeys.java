package com.darkcollective.relix.optimizer.internal.cleanup;

import static com.darkcollective.relix.optimizer.OptimizationCode.GROUP_005;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Groupings;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.optimizer.internal.driver.LocalRule;
import com.darkcollective.relix.optimizer.internal.driver.Site;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A constant key splits no group. One key stays, or an empty input would gain a row. */
public final class ConstantKeys extends LocalRule<AggregationNode> {
    public ConstantKeys() {
        super(GROUP_005, Kind.AGGREGATION);
    }

    @Override
    protected @Nullable AggregationNode match(RelNode node, Site site) {
        AggregationNode grouping = (AggregationNode) node;
        List<Operand> items = grouping.expressions();
        return Lists.any(items, LiteralOperand.class::isInstance)
                        && Lists.any(items, item -> !(item instanceof LiteralOperand || item instanceof AggregateCall))
                        && grouping.groupingSets().isEmpty()
                        && !Lists.any(items, Groupings::isGrouping)
                ? grouping
                : null;
    }

    @Override
    protected RelNode rewrite(AggregationNode grouping, Site site) {
        List<Operand> items = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        List<Operand> results = new ArrayList<>();
        for (int i = 0; i < grouping.expressions().size(); i++) {
            Operand item = grouping.expressions().get(i);
            Column column = grouping.declaredColumns().get(i);
            if (item instanceof LiteralOperand) {
                results.add(item);
            } else {
                items.add(item);
                columns.add(column);
                results.add(new AttributeOperand(column, item.location()));
            }
        }
        return new ProjectionNode(
                results, grouping.declaredColumns(), grouping.with(items, columns), grouping.location());
    }

    @Override
    protected String fired(AggregationNode grouping, RelNode result) {
        return "took the constant keys out of γ";
    }
}
