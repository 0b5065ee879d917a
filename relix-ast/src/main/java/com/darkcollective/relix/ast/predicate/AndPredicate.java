package com.darkcollective.relix.ast.predicate;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** A conjunction. It runs left to right and stops at a false part; at the top of a filter or a join condition, at the first that is not true. */
public final class AndPredicate extends Predicate {

    public AndPredicate(List<? extends Operand> parts, SourceLocation location) {
        super(Kind.AND, PURE, ValuePredicate.wrapAll(parts), null, location);
    }

    @SuppressWarnings("unchecked") // The constructor made each a predicate.
    public List<Predicate> parts() {
        return (List<Predicate>) (List<?>) operands();
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        return new AndPredicate(operands, location());
    }
}
