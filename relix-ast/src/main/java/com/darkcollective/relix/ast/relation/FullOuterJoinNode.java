package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceLocation;

/** ⟗: a ⨝, and the unmatched rows of both inputs padded with NULLs. */
public final class FullOuterJoinNode extends ConditionalJoinNode {
    public FullOuterJoinNode(RelNode left, Predicate condition, RelNode right, SourceLocation location) {
        super(Kind.FULL_OUTER_JOIN, left, condition, right, location);
    }
}
