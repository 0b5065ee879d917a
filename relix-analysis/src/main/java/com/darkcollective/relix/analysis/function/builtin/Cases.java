package com.darkcollective.relix.analysis.function.builtin;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The ways of sorting calls into the cases that their spellings name. */
enum Cases implements Function<Operand, String> {
    /** The kind of the first argument, such as {@code DATE}. */
    TYPE_OF_FIRST,
    /** {@code float}, or {@code integer} where there is nothing to round. */
    ROUNDING,
    /** {@code exact}, for a call that the writer has asked to give a NUMBER itself. */
    EXACT,
    /** {@code empty}, where that argument may be the empty text. */
    EMPTY_SECOND,
    EMPTY_THIRD,
    /** {@code forward}, for a constant above 0. */
    POSITIVE_SECOND,
    /** {@code natural}, for a whole constant that is not negative. */
    NATURAL_SECOND,
    /** The unit that the first argument names, such as {@code day}, or for an instant {@code zoned-day}. */
    UNIT;

    @Override
    public String apply(Operand call) {
        Type type = call.type();
        return switch (this) {
            case TYPE_OF_FIRST -> call.operands().get(0).type().kind().name();
            case ROUNDING -> type.isFloatingPoint() ? "float" : type.isInteger() ? "integer" : "";
            case EXACT -> type.equals(Type.NUMBER) ? "exact" : "";
            case EMPTY_SECOND -> mayBeEmpty(call, 1) ? "empty" : "";
            case EMPTY_THIRD -> mayBeEmpty(call, 2) ? "empty" : "";
            case POSITIVE_SECOND -> constant(call, 1) instanceof Long start && start > 0 ? "forward" : "";
            case NATURAL_SECOND -> constant(call, 1) instanceof Long exponent && exponent >= 0 ? "natural" : "";
            case UNIT -> (type.equals(Type.TIMESTAMPTZ) ? "zoned-" : "") + constant(call, 0);
        };
    }

    private static @Nullable Object constant(Operand call, int position) {
        return call.operands().get(position) instanceof LiteralOperand literal ? literal.value() : null;
    }

    private static boolean mayBeEmpty(Operand call, int position) {
        return position < call.operands().size()
                && !(call.operands().get(position) instanceof LiteralOperand literal && !"".equals(literal.value()));
    }
}
