package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** ×: every pair of rows. */
public final class ProductNode extends JoinNode {

    public ProductNode(RelNode left, RelNode right, SourceLocation location) {
        super(Kind.PRODUCT, PURE, left, right, FixedList.of(), location);
    }

    @Override
    RelNode over(RelNode left, RelNode right) {
        return new ProductNode(left, right, location());
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return this;
    }
}
