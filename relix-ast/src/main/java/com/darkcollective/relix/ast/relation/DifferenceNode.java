package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** −: the set of left rows that are not in the right input. */
public final class DifferenceNode extends SetOperationNode {
    public DifferenceNode(RelNode left, RelNode right, @Nullable List<Column> columns, SourceLocation location) {
        super(Kind.DIFFERENCE, left, right, columns, location);
    }
}
