package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/**
 * δ ON: of the rows that agree on the keys, keeps the first in an order. NULL equals NULL. Where the order leaves a tie,
 * the input's decides. The result has no order of its own.
 */
public final class DistinctOnNode extends UnaryNode {
    private final List<SortOrder> orders;

    public DistinctOnNode(List<Operand> keys, List<SortKey> order, RelNode input, SourceLocation location) {
        this(Lists.concat(keys, Lists.map(order, SortKey::value)), input, Lists.map(order, SortKey::order), location);
    }

    private DistinctOnNode(List<Operand> values, RelNode input, List<SortOrder> orders, SourceLocation location) {
        super(Kind.DISTINCT_ON, PURE, input, values, FixedList.of(), location);
        this.orders = FixedList.copyOf(orders);
    }

    public List<Operand> keys() {
        return expressions().subList(0, expressions().size() - orders.size());
    }

    /** The keys that are bare columns. */
    public List<Column> keyColumns() {
        return keys().stream()
                .filter(AttributeOperand.class::isInstance)
                .map(key -> ((AttributeOperand) key).column())
                .toList();
    }

    /** It may list keys too. Those decide nothing, but name the direction in which an index would be read. */
    public List<SortKey> order() {
        return Lists.zip(expressions().subList(keys().size(), expressions().size()), orders, SortKey::new);
    }

    @Override
    RelNode over(RelNode input) {
        return new DistinctOnNode(expressions(), input, orders, location());
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return new DistinctOnNode(expressions, input(), orders, location());
    }

    @Override
    protected Object attributes() {
        return orders;
    }
}
