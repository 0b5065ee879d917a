package com.darkcollective.relix.ast.operand;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** A reference to a column of the input, or of an enclosing query. */
public final class AttributeOperand extends Operand {
    private final Column column;
    private final int occurrence;

    public AttributeOperand(Column column, int occurrence, SourceLocation location) {
        super(Kind.ATTRIBUTE, column.type(), column.isResolved() ? PURE : UNBOUND, FixedList.of(), null, location);
        this.column = column;
        this.occurrence = occurrence;
    }

    public AttributeOperand(Column column, SourceLocation location) {
        this(column, 0, location);
    }

    public Column column() {
        return column;
    }

    /** Which of the columns that fit an unresolved name is meant, from 1, as in {@code x#2}. Usually 0: the only one. */
    public int occurrence() {
        return occurrence;
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        return this;
    }
}
