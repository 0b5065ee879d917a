package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** LATERAL: evaluates the right input once for each left row, whose columns it may read. */
public final class LateralJoinNode extends JoinNode {
    private final boolean outer;

    public LateralJoinNode(RelNode left, RelNode right, boolean outer, SourceLocation location) {
        super(Kind.LATERAL_JOIN, PURE, left, right, FixedList.of(), location);
        this.outer = outer;
    }

    /** Whether a left row that gets no right rows is kept, padded with NULLs. */
    public boolean isOuter() {
        return outer;
    }

    @Override
    RelNode over(RelNode left, RelNode right) {
        return new LateralJoinNode(left, right, outer, location());
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return this;
    }

    @Override
    protected Object attributes() {
        return outer;
    }
}
