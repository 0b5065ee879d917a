package com.darkcollective.relix.ast.operand;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function over a window of rows. It stands only in a {@link WindowNode}. */
public final class WindowCall extends Operand {
    private final List<SortOrder> orders;
    private final WindowFrame frame;
    private final int computed;

    public WindowCall(
            AggregateCall function,
            List<Operand> partitionBy,
            List<SortKey> orderBy,
            WindowFrame frame,
            SourceLocation location) {
        this(function, partitionBy, orderBy, frame, FixedList.of(), location);
    }

    /** {@code computedOffsets} are those that the frame needs and does not hold, in order. They read no column. */
    public WindowCall(
            AggregateCall function,
            List<Operand> partitionBy,
            List<SortKey> orderBy,
            WindowFrame frame,
            List<Operand> computedOffsets,
            SourceLocation location) {
        super(
                Kind.WINDOW_CALL,
                function.type(),
                PURE,
                Lists.concat(
                        Lists.concat(FixedList.of(function), partitionBy),
                        Lists.concat(Lists.map(orderBy, SortKey::value), computedOffsets)),
                null,
                location);
        this.orders = FixedList.copyOf(Lists.map(orderBy, SortKey::order));
        this.frame = frame;
        this.computed = computedOffsets.size();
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

    /** The offsets of the frame that are not constants. */
    public List<Operand> computedOffsets() {
        return offsetsIn(operands());
    }

    /** The offset of the frame's start, constant or not. */
    public @Nullable Operand startOffset() {
        return computed > 0 && frame.startOffset() == null && takesOffset(frame.start())
                ? computedOffsets().get(0)
                : frame.startOffset();
    }

    public @Nullable Operand endOffset() {
        return computed > 0 && frame.endOffset() == null && takesOffset(frame.end())
                ? computedOffsets().get(computed - 1)
                : frame.endOffset();
    }

    private static boolean takesOffset(WindowFrame.Bound bound) {
        return bound == WindowFrame.Bound.PRECEDING || bound == WindowFrame.Bound.FOLLOWING;
    }

    private List<Operand> partitionIn(List<Operand> parts) {
        return parts.subList(1, parts.size() - computed - orders.size());
    }

    private List<SortKey> orderIn(List<Operand> parts) {
        int end = parts.size() - computed;
        return Lists.zip(parts.subList(end - orders.size(), end), orders, SortKey::new);
    }

    private List<Operand> offsetsIn(List<Operand> parts) {
        return parts.subList(parts.size() - computed, parts.size());
    }

    /** An offset that has become a constant moves into the frame. */
    @Override
    public Operand withOperands(List<Operand> operands) {
        List<Operand> offsets = offsetsIn(operands);
        WindowCall call = new WindowCall(
                (AggregateCall) operands.get(0), partitionIn(operands), orderIn(operands), frame, offsets, location());
        if (!Lists.any(offsets, LiteralOperand.class::isInstance)) {
            return call;
        }
        WindowFrame settled = new WindowFrame(
                frame.unit(),
                frame.start(),
                call.startOffset() instanceof LiteralOperand constant ? constant : null,
                frame.end(),
                call.endOffset() instanceof LiteralOperand constant ? constant : null,
                frame.exclusion());
        List<Operand> rest = offsets.stream()
                .filter(offset -> !(offset instanceof LiteralOperand))
                .toList();
        return new WindowCall(call.function(), call.partitionBy(), call.orderBy(), settled, rest, location());
    }

    @Override
    protected Object attributes() {
        return FixedList.of(orders, frame);
    }
}
