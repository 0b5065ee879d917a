package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceLocation;

/** ⋉: the left rows that have a match. */
public final class SemiJoinNode extends ConditionalJoinNode {
    public SemiJoinNode(RelNode left, Predicate condition, RelNode right, SourceLocation location) {
        super(Kind.SEMI_JOIN, left, condition, right, location);
    }
}
