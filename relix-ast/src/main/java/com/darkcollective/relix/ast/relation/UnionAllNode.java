package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** ⊎: the rows of both inputs, duplicates included. */
public final class UnionAllNode extends SetOperationNode {
    public UnionAllNode(RelNode left, RelNode right, @Nullable List<Column> columns, SourceLocation location) {
        super(Kind.UNION_ALL, left, right, columns, location);
    }
}
