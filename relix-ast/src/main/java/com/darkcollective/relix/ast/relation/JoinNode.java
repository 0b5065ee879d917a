package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** An operator that pairs rows. Both inputs are evaluated, and a condition sees every pair. */
public abstract sealed class JoinNode extends BinaryNode
        permits ProductNode, ConditionalJoinNode, NameJoinNode, LateralJoinNode {
    JoinNode(Kind kind, int effects, RelNode left, RelNode right, List<Operand> expressions, SourceLocation location) {
        super(kind, effects, left, right, expressions, FixedList.of(), location);
    }

    /** Whether an output row can have NULLs in place of a left row. */
    public final boolean padsLeft() {
        return kind() == Kind.RIGHT_OUTER_JOIN || kind() == Kind.FULL_OUTER_JOIN;
    }

    /** Whether an output row can have NULLs in place of a right row. */
    public final boolean padsRight() {
        return kind() == Kind.LEFT_OUTER_JOIN
                || kind() == Kind.FULL_OUTER_JOIN
                || (this instanceof LateralJoinNode lateral && lateral.isOuter());
    }
}
