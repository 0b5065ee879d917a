package com.darkcollective.relix.ast.predicate;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** {@code tested IS [NOT] TRUE}, {@code FALSE} or {@code UNKNOWN}. It is never unknown itself. */
public final class TruthPredicate extends Predicate {
    private final Truth truth;
    private final boolean negated;

    public TruthPredicate(Operand tested, Truth truth, boolean negated, SourceLocation location) {
        super(Kind.TRUTH_TEST, PURE, FixedList.of(Predicates.of(tested)), null, location);
        this.truth = truth;
        this.negated = negated;
    }

    public Predicate tested() {
        return (Predicate) operands().get(0);
    }

    public Truth truth() {
        return truth;
    }

    public boolean isNegated() {
        return negated;
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        return new TruthPredicate(operands.get(0), truth, negated, location());
    }

    @Override
    protected Object attributes() {
        return FixedList.of(truth, negated);
    }
}
