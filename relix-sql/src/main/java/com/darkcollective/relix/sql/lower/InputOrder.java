package com.darkcollective.relix.sql.lower;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import java.util.List;
import java.util.Objects;

/** SQL need not hand an aggregate or a window function its rows in the order of a subquery, so each is told that order. */
public final class InputOrder {

    private static final WindowFrame WHOLE_PARTITION = new WindowFrame(
            WindowFrame.Unit.ROWS,
            WindowFrame.Bound.UNBOUNDED_PRECEDING,
            null,
            WindowFrame.Bound.UNBOUNDED_FOLLOWING,
            null,
            WindowFrame.Exclusion.NO_OTHERS);

    private InputOrder() {}

    /** DISTINCT sorts by the values themselves. */
    public static boolean isObservedBy(Operand item) {
        return item instanceof AggregateCall call
                && !call.isDistinct()
                && !call.has(FunctionProperty.IGNORES_ORDER)
                && !isOrderedSet(call);
    }

    /** Its sort keys are its arguments, so none can be added or left out. */
    private static boolean isOrderedSet(AggregateCall call) {
        return call.function() instanceof NativeFunction own && own.syntax() == NativeFunction.Syntax.ORDERED_SET;
    }

    /** Whether a window puts the rows in an order of its own. */
    public static boolean sorts(WindowCall call) {
        return !call.partitionBy().isEmpty() || !call.orderBy().isEmpty();
    }

    /** A γ or an ω whose functions take rows that they do not tell apart themselves in this order. */
    public static RelNode restate(RelNode node, List<SortKey> order) {
        return order.isEmpty()
                ? node
                : node.mapExpressions(item -> item instanceof WindowCall call
                        ? window(call, order)
                        : isObservedBy(item) ? aggregate((AggregateCall) item, order) : item);
    }

    /** An item of a γ, less the sort keys that are {@code constant}, which order nothing and which DuckDB rejects. */
    public static Operand without(java.util.function.Predicate<Operand> constant, Operand item) {
        return item instanceof AggregateCall call
                        && !isOrderedSet(call)
                        && Lists.any(call.orderBy(), key -> constant.test(key.value()))
                ? sorted(
                        call,
                        call.orderBy().stream()
                                .filter(key -> !constant.test(key.value()))
                                .toList())
                : item;
    }

    private static Operand aggregate(AggregateCall call, List<SortKey> order) {
        return sorted(call, Lists.concat(call.orderBy(), order));
    }

    private static Operand sorted(AggregateCall call, List<SortKey> order) {
        return new AggregateCall(
                Objects.requireNonNull(call.function()),
                call.arguments(),
                call.isDistinct(),
                order,
                call.filter(),
                call.traits(),
                call.type(),
                call.location());
    }

    /** More keys make fewer peers, so they are added only where peers do not decide the value. */
    private static Operand window(WindowCall call, List<SortKey> order) {

        WindowFrame frame = call.frame();
        boolean rows = frame.unit() == WindowFrame.Unit.ROWS
                && (frame.exclusion() == WindowFrame.Exclusion.NO_OTHERS
                        || frame.exclusion() == WindowFrame.Exclusion.CURRENT_ROW);
        if (call.function().has(FunctionProperty.SAME_FOR_PEERS)) {
            return call;
        }
        if (!rows && !call.function().has(FunctionProperty.IGNORES_FRAME)) {
            if (!isObservedBy(call.function()) || !isWholePartition(call)) {
                return call;
            }
            frame = WHOLE_PARTITION;
        }
        return new WindowCall(
                call.function(),
                call.partitionBy(),
                Lists.concat(call.orderBy(), order),
                frame,
                frame == call.frame() ? call.computedOffsets() : List.of(),
                call.location());
    }

    private static boolean isWholePartition(WindowCall call) {
        WindowFrame frame = call.frame();
        return frame.exclusion() == WindowFrame.Exclusion.NO_OTHERS
                && (call.orderBy().isEmpty()
                        || (frame.start() == WHOLE_PARTITION.start() && frame.end() == WHOLE_PARTITION.end()));
    }
}
