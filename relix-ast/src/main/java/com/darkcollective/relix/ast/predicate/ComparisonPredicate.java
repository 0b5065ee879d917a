package com.darkcollective.relix.ast.predicate;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** {@code left = right} and the like. Exact numbers of different types are compared by value, with no cast. */
public final class ComparisonPredicate extends Predicate {
    private final ComparisonOperator operator;

    public ComparisonPredicate(ComparisonOperator operator, Operand left, Operand right, SourceLocation location) {
        this(operator, FixedList.of(left, right), location);
    }

    private ComparisonPredicate(ComparisonOperator operator, List<Operand> sides, SourceLocation location) {
        super(Kind.COMPARISON, PURE, sides, null, location);
        this.operator = operator;
    }

    public ComparisonOperator operator() {
        return operator;
    }

    public Operand left() {
        return operands().get(0);
    }

    public Operand right() {
        return operands().get(1);
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        return new ComparisonPredicate(operator, operands, location());
    }

    @Override
    protected Object attributes() {
        return operator;
    }
}
