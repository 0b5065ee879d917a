package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/**
 * LOCK ROWS: as each row passes, locks the stored rows that it was made from, in each scan beneath that has a
 * {@link RowLock} and no nearer LOCK ROWS. It is volatile: it may skip a row, or give a newer version of one.
 */
public final class LockNode extends UnaryNode {
    public LockNode(RelNode input, SourceLocation location) {
        super(Kind.LOCK, VOLATILE | MAY_FAIL, input, FixedList.of(), FixedList.of(), location);
    }

    @Override
    RelNode over(RelNode input) {
        return new LockNode(input, location());
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return this;
    }
}
