package com.darkcollective.relix.ast.predicate;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** {@code value IS [NOT] NULL}. */
public final class NullPredicate extends Predicate {
    private final boolean negated;

    public NullPredicate(Operand value, boolean negated, SourceLocation location) {
        super(Kind.NULL_TEST, PURE, FixedList.of(value), null, location);
        this.negated = negated;
    }

    public Operand value() {
        return operands().get(0);
    }

    public boolean isNegated() {
        return negated;
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        return new NullPredicate(operands.get(0), negated, location());
    }

    @Override
    protected Object attributes() {
        return negated;
    }
}
