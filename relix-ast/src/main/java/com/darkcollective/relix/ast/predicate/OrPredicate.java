package com.darkcollective.relix.ast.predicate;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** A disjunction. It runs left to right and stops at a true part. */
public final class OrPredicate extends Predicate {

    public OrPredicate(List<? extends Operand> parts, SourceLocation location) {
        super(Kind.OR, PURE, ValuePredicate.wrapAll(parts), null, location);
    }

    @SuppressWarnings("unchecked") // The constructor made each a predicate.
    public List<Predicate> parts() {
        return (List<Predicate>) (List<?>) operands();
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        return new OrPredicate(operands, location());
    }
}
