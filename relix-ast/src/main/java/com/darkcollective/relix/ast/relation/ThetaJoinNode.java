package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceLocation;

/** ⨝: the pairs that meet a condition. */
public final class ThetaJoinNode extends ConditionalJoinNode {
    public ThetaJoinNode(RelNode left, Predicate condition, RelNode right, SourceLocation location) {
        super(Kind.THETA_JOIN, left, condition, right, location);
    }
}
