package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** ÷: the set of values of the unshared left columns that occur with every right row. NULL equals NULL. */
public final class DivisionNode extends NameJoinNode {
    public DivisionNode(RelNode left, RelNode right, @Nullable List<Operand> matches, SourceLocation location) {
        super(Kind.DIVISION, left, right, matches, location);
    }
}
