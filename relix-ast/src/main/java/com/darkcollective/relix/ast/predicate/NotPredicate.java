package com.darkcollective.relix.ast.predicate;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** {@code ¬operand}. */
public final class NotPredicate extends Predicate {

    public NotPredicate(Operand operand, SourceLocation location) {
        super(Kind.NOT, PURE, FixedList.of(Predicates.of(operand)), null, location);
    }

    public Predicate operand() {
        return (Predicate) operands().get(0);
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        return new NotPredicate(operands.get(0), location());
    }
}
