package com.darkcollective.relix.ast.predicate;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** Compares its operands with every row of a relation. SQL's {@code IN} is {@code = ANY}, and {@code NOT IN} is
 * {@code ≠ ALL}. Several operands form a row, which is equal when all its fields are, and unequal when any is. */
public final class QuantifiedPredicate extends Predicate implements Subquery {
    private final ComparisonOperator operator;
    private final Quantifier quantifier;
    private final RelNode relation;

    public QuantifiedPredicate(
            List<Operand> row,
            ComparisonOperator operator,
            Quantifier quantifier,
            RelNode relation,
            SourceLocation location) {
        super(Kind.QUANTIFIED, PURE, row, relation, location);
        this.operator = operator;
        this.quantifier = quantifier;
        this.relation = relation;
    }

    public ComparisonOperator operator() {
        return operator;
    }

    public Quantifier quantifier() {
        return quantifier;
    }

    @Override
    public RelNode relation() {
        return relation;
    }

    @Override
    public Operand withRelation(RelNode other) {
        return other == relation ? this : new QuantifiedPredicate(operands(), operator, quantifier, other, location());
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        return new QuantifiedPredicate(operands, operator, quantifier, relation, location());
    }

    @Override
    protected Object attributes() {
        return FixedList.of(operator, quantifier);
    }
}
