package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** A security barrier: returns its input, whose hidden rows nothing above may observe. */
public final class BarrierNode extends UnaryNode {

    public BarrierNode(RelNode input, SourceLocation location) {
        super(Kind.BARRIER, PURE, input, FixedList.of(), FixedList.of(), location);
    }

    @Override
    RelNode over(RelNode input) {
        return new BarrierNode(input, location());
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return this;
    }
}
