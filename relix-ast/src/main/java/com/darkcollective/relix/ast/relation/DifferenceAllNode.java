package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** − ALL: each left row, less once for each time that the right input has it. */
public final class DifferenceAllNode extends SetOperationNode {
    public DifferenceAllNode(RelNode left, RelNode right, @Nullable List<Column> columns, SourceLocation location) {
        super(Kind.DIFFERENCE_ALL, left, right, columns, location);
    }
}
