package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceLocation;

/** ▷: the left rows that have no match. */
public final class AntiJoinNode extends ConditionalJoinNode {
    public AntiJoinNode(RelNode left, Predicate condition, RelNode right, SourceLocation location) {
        super(Kind.ANTI_JOIN, left, condition, right, location);
    }
}
