package com.darkcollective.relix.ast.predicate;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Lists;
import java.util.List;

/** A boolean column, constant or call that stands as a condition. It is equivalent to its value, and prints as it. */
public final class ValuePredicate extends Predicate {
    public ValuePredicate(Operand value) {
        super(Kind.VALUE_PREDICATE, PURE, FixedList.of(value), null, value.location());
        if (value instanceof Predicate) {
            throw new IllegalArgumentException("a predicate needs no wrapping");
        }
    }

    static List<Operand> wrapAll(List<? extends Operand> parts) {
        if (parts.size() < 2) {
            throw new IllegalArgumentException("a connective takes at least two parts");
        }
        List<Operand> copy = FixedList.copyOf(parts);
        for (int i = 0; i < copy.size(); i++) {
            if (!(copy.get(i) instanceof Predicate)) {
                return Lists.rewrite(copy, Predicates::of);
            }
        }
        return copy;
    }

    public Operand value() {
        return operands().get(0);
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        return Predicates.of(operands.get(0));
    }
}
