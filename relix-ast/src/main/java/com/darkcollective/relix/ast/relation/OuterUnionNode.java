package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** ⊔: a ∪ that matches columns by name, not position, and pads with NULL. The left columns come first. */
public final class OuterUnionNode extends SetOperationNode {
    public OuterUnionNode(RelNode left, RelNode right, @Nullable List<Column> columns, SourceLocation location) {
        super(Kind.OUTER_UNION, left, right, columns, location);
    }
}
