package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** ⋈: joins on the shared names, and returns the left columns, then the other right ones. */
public final class NaturalJoinNode extends NameJoinNode {
    public NaturalJoinNode(RelNode left, RelNode right, @Nullable List<Operand> matches, SourceLocation location) {
        super(Kind.NATURAL_JOIN, left, right, matches, location);
    }
}
