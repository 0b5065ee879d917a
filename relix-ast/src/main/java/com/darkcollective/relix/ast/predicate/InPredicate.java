package com.darkcollective.relix.ast.predicate;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** {@code value ∈ {members}}, or {@code ∉}. Every member is evaluated. Nothing is in the empty set, not even NULL. */
public final class InPredicate extends Predicate {
    private final boolean negated;

    public InPredicate(Operand value, List<Operand> members, boolean negated, SourceLocation location) {
        this(Lists.concat(FixedList.of(value), members), negated, location);
    }

    private InPredicate(List<Operand> operands, boolean negated, SourceLocation location) {
        super(Kind.IN, PURE, operands, null, location);
        this.negated = negated;
    }

    public Operand value() {
        return operands().get(0);
    }

    public List<Operand> members() {
        return operands().subList(1, operands().size());
    }

    public boolean isNegated() {
        return negated;
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        return new InPredicate(operands, negated, location());
    }

    @Override
    protected Object attributes() {
        return negated;
    }
}
