package com.darkcollective.relix.ast.operand;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Overflow;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** {@code -value}. */
public final class NegationOperand extends Operand {

    public NegationOperand(Operand value, SourceLocation location) {
        super(
                Kind.NEGATION,
                value.type(),
                Overflow.inNegation(value) ? MAY_FAIL : PURE,
                FixedList.of(value),
                null,
                location);
    }

    public Operand value() {
        return operands().get(0);
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        return new NegationOperand(operands.get(0), location());
    }
}
