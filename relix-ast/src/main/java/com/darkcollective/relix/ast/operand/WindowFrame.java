package com.darkcollective.relix.ast.operand;

import org.jspecify.annotations.Nullable;

/** The rows of a partition that a window function sees. Only PRECEDING and FOLLOWING have an offset, which the call holds if it is not a constant. */
public record WindowFrame(
        Unit unit,
        Bound start,
        @Nullable LiteralOperand startOffset,
        Bound end,
        @Nullable LiteralOperand endOffset,
        Exclusion exclusion) {
    /** From the start of the partition to the last peer of the current row. */
    public static final WindowFrame DEFAULT =
            new WindowFrame(Unit.RANGE, Bound.UNBOUNDED_PRECEDING, null, Bound.CURRENT_ROW, null, Exclusion.NO_OTHERS);

    /** What an offset counts. */
    public enum Unit {
        ROWS,
        RANGE,
        GROUPS
    }

    /** Where a frame starts or ends. */
    public enum Bound {
        UNBOUNDED_PRECEDING,
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING,
        UNBOUNDED_FOLLOWING
    }

    /** What is left out of a frame. */
    public enum Exclusion {
        NO_OTHERS,
        CURRENT_ROW,
        GROUP,
        TIES
    }
}
