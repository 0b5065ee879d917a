package com.darkcollective.relix.analysis.typing;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.coercion.CommonTypes;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import org.jspecify.annotations.Nullable;

/** Checks that the frame of a window makes sense. */
final class WindowFrames {
    private WindowFrames() {}

    static WindowCall check(WindowCall call) {
        WindowFrame frame = call.frame();
        if (frame.start() == WindowFrame.Bound.UNBOUNDED_FOLLOWING
                || frame.end() == WindowFrame.Bound.UNBOUNDED_PRECEDING
                || frame.start().compareTo(frame.end()) > 0) {
            throw new BindingException("this frame starts after it ends", call.location());
        }
        checkOffset(call, frame.start(), call.startOffset());
        checkOffset(call, frame.end(), call.endOffset());
        return call;
    }

    private static void checkOffset(WindowCall call, WindowFrame.Bound bound, @Nullable Operand offset) {
        if ((bound == WindowFrame.Bound.PRECEDING || bound == WindowFrame.Bound.FOLLOWING) != (offset != null)) {
            throw new BindingException("PRECEDING and FOLLOWING, and only they, take an offset", call.location());
        }
        if (offset == null) {
            return;
        }
        if (!FreeColumns.of(offset).isEmpty()) {
            throw new BindingException("the offset of a frame cannot read a column", offset.location());
        }
        if (offset instanceof LiteralOperand literal
                && (literal.isNull() || (literal.value() instanceof Number number && !(number.doubleValue() >= 0)))) {
            throw new BindingException("the offset of a frame cannot be NULL or negative", offset.location());
        }
        if (call.frame().unit() != WindowFrame.Unit.RANGE) {
            if (!offset.type().isInteger()) {
                throw new BindingException("this offset must be a whole number", offset.location());
            }
            return;
        }
        if (call.orderBy().size() != 1) {
            throw new BindingException("a RANGE with an offset needs exactly one sort key", call.location());
        }
        Type key = call.orderBy().get(0).value().type();
        boolean temporal = CommonTypes.widens(key, Type.TIMESTAMPTZ)
                || key.equals(Type.TIME)
                || key.equals(Type.INTERVAL)
                || key.equals(Type.named("timetz"));
        if (!(key.isNumeric()
                ? offset.type().isNumeric()
                : (temporal && offset.type().equals(Type.INTERVAL)))) {
            throw new BindingException(
                    "a RANGE over " + key + " cannot have an offset of " + offset.type(), offset.location());
        }
    }
}
