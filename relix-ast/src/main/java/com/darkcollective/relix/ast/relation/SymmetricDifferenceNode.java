package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** ∆: the set of rows in exactly one input. */
public final class SymmetricDifferenceNode extends SetOperationNode {
    public SymmetricDifferenceNode(
            RelNode left, RelNode right, @Nullable List<Column> columns, SourceLocation location) {
        super(Kind.SYMMETRIC_DIFFERENCE, left, right, columns, location);
    }
}
