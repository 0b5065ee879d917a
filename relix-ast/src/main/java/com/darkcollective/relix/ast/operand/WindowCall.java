package com.darkcollective.relix.ast.operand;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** A function over a window of rows. It stands only in a {@link WindowNode}. */
public final class WindowCall extends Operand {
    private final List<SortOrder> orders;
    private final WindowFrame frame;

    public WindowCall(
            AggregateCall function,
            List<Operand> partitionBy,
            List<SortKey> orderBy,
            WindowFrame frame,
            SourceLocation location) {
        super(
                Kind.WINDOW_CALL,
                function.type(),
                PURE,
                Lists.concat(Lists.concat(List.of(function), partitionBy), Lists.map(orderBy, SortKey::value)),
                null,
                location);
        this.orders = List.copyOf(Lists.map(orderBy, SortKey::order));
        this.frame = frame;
    }

    public AggregateCall function() {
        return (AggregateCall) operands().get(0);
    }

    public List<Operand> partitionBy() {
        return partitionIn(operands());
    }

    public List<SortKey> orderBy() {
        return orderIn(operands());
    }

    public WindowFrame frame() {
        return frame;
    }

    private List<Operand> partitionIn(List<Operand> parts) {
        return parts.subList(1, parts.size() - orders.size());
    }

    private List<SortKey> orderIn(List<Operand> parts) {
        return Lists.zip(parts.subList(parts.size() - orders.size(), parts.size()), orders, SortKey::new);
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        return new WindowCall(
                (AggregateCall) operands.get(0), partitionIn(operands), orderIn(operands), frame, location());
    }

    @Override
    protected Object attributes() {
        return List.of(orders, frame);
    }
}
