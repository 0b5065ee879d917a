package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** ∩ ALL: each row as often as the input that has it less often. */
public final class IntersectionAllNode extends SetOperationNode {
    public IntersectionAllNode(RelNode left, RelNode right, @Nullable List<Column> columns, SourceLocation location) {
        super(Kind.INTERSECTION_ALL, left, right, columns, location);
    }
}
