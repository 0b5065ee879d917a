package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** τ: sorts. The order survives σ, π, ρ, λ, δ, SAMPLE, a barrier and the body of a WITH, and no other operator. */
public final class SortNode extends UnaryNode {
    private final List<SortOrder> orders;

    public SortNode(List<SortKey> keys, RelNode input, SourceLocation location) {
        this(FixedList.map(keys, SortKey::value), FixedList.map(keys, SortKey::order), input, location);
    }

    private SortNode(List<Operand> values, List<SortOrder> orders, RelNode input, SourceLocation location) {
        super(Kind.SORT, PURE, input, values, FixedList.of(), location);
        this.orders = FixedList.copyOf(orders);
    }

    public List<SortKey> keys() {
        return Lists.zip(expressions(), orders, SortKey::new);
    }

    @Override
    RelNode over(RelNode input) {
        return new SortNode(expressions(), orders, input, location());
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return new SortNode(expressions, orders, input(), location());
    }

    @Override
    protected Object attributes() {
        return orders;
    }
}
