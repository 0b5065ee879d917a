package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceLocation;

/** ⟖: a ⨝, and each unmatched right row padded with NULLs. */
public final class RightOuterJoinNode extends ConditionalJoinNode {
    public RightOuterJoinNode(RelNode left, Predicate condition, RelNode right, SourceLocation location) {
        super(Kind.RIGHT_OUTER_JOIN, left, condition, right, location);
    }
}
