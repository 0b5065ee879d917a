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

/** λ WITH TIES: sorts, limits as a {@link LimitNode} does, and goes on while the rows tie with the last that it kept. */
public final class LimitWithTiesNode extends UnaryNode {
    private final List<SortOrder> orders;

    public LimitWithTiesNode(
            Operand offset, Operand count, List<SortKey> order, RelNode input, SourceLocation location) {
        this(
                Lists.concat(FixedList.of(offset, count), Lists.map(order, SortKey::value)),
                Lists.map(order, SortKey::order),
                input,
                location);
    }

    private LimitWithTiesNode(List<Operand> values, List<SortOrder> orders, RelNode input, SourceLocation location) {
        super(
                Kind.LIMIT_WITH_TIES,
                LimitNode.effects(values.get(0), values.get(1)),
                input,
                values,
                FixedList.of(),
                location);
        this.orders = FixedList.copyOf(orders);
    }

    /** Whether a relation is a τ by these keys, perhaps under a lock or set-returning calls. Binding makes the input so. */
    public static boolean isSorted(RelNode relation, List<SortKey> order) {
        return orderOf(relation).equals(order);
    }

    /** The keys of such a τ, or none. */
    public static List<SortKey> orderOf(RelNode relation) {
        RelNode rows = relation;
        while (rows instanceof LockNode || rows instanceof ProjectSetNode) {
            rows = ((UnaryNode) rows).input();
        }
        return rows instanceof SortNode sort ? sort.keys() : FixedList.of();
    }

    public Operand offset() {
        return expressions().get(0);
    }

    public Operand count() {
        return expressions().get(1);
    }

    public List<SortKey> order() {
        return Lists.zip(expressions().subList(2, expressions().size()), orders, SortKey::new);
    }

    @Override
    RelNode over(RelNode input) {
        return new LimitWithTiesNode(expressions(), orders, input, location());
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return new LimitWithTiesNode(expressions, orders, input(), location());
    }

    @Override
    protected Object attributes() {
        return orders;
    }
}
