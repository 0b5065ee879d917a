package com.darkcollective.relix.ast.predicate;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** A disjunction. It runs left to right and stops at a true part. */
public final class OrPredicate extends Predicate {

    private final boolean comparesRows;

    public OrPredicate(List<? extends Operand> parts, SourceLocation location) {
        this(parts, false, location);
    }

    private OrPredicate(List<? extends Operand> parts, boolean comparesRows, SourceLocation location) {
        super(Kind.OR, PURE, ValuePredicate.wrapAll(parts), null, location);
        this.comparesRows = comparesRows;
    }

    /** This disjunction, marked as what {@code (a, b) > (1, 2)} or {@code (a, b) IN (…)} means. Equality ignores the mark. */
    public OrPredicate asRowComparison() {
        return new OrPredicate(operands(), true, location());
    }

    /** Whether it was written as a comparison of rows. It is written so again for as long as it keeps that shape. */
    public boolean comparesRows() {
        return comparesRows;
    }

    @SuppressWarnings("unchecked") // The constructor made each a predicate.
    public List<Predicate> parts() {
        return (List<Predicate>) (List<?>) operands();
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        return new OrPredicate(operands, comparesRows, location());
    }
}
