package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** δ: drops duplicate rows. NULL equals NULL. */
public final class DistinctNode extends UnaryNode {

    public DistinctNode(RelNode input, SourceLocation location) {
        super(Kind.DISTINCT, PURE, input, FixedList.of(), FixedList.of(), location);
    }

    @Override
    RelNode over(RelNode input) {
        return new DistinctNode(input, location());
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return this;
    }
}
