package com.darkcollective.relix.optimizer.internal.eliminate;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import java.util.BitSet;

/** What the operators that a descent has passed do with each column. Identities are unique, so one serves a whole plan. */
final class Reads {
    private final BitSet read = new BitSet();
    private final BitSet sought = new BitSet();

    boolean has(Column column) {
        return read.get(column.id());
    }

    /** Whether rows may be looked up by it, or be wanted in its order, so that an index of it could serve. */
    boolean seeks(Column column) {
        return sought.get(column.id());
    }

    void add(Column column, boolean seeks) {
        read.set(column.id());
        if (seeks) {
            sought.set(column.id());
        }
    }

    void add(Operand expression, boolean seeks) {
        if (expression instanceof AttributeOperand plain) {
            add(plain.column(), seeks);
        } else if (expression.containsAny(KindSet.SUBQUERIES)) {
            FreeColumns.forEach(expression, column -> add(column, seeks));
        } else {
            for (Operand part : expression.operands()) {
                add(part, seeks);
            }
        }
    }
}
