package com.darkcollective.relix.ast.predicate;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** Whether a relation has a row. */
public final class ExistsPredicate extends Predicate implements Subquery {
    private final RelNode relation;

    public ExistsPredicate(RelNode relation, SourceLocation location) {
        super(Kind.EXISTS, PURE, FixedList.of(), relation, location);
        this.relation = relation;
    }

    @Override
    public RelNode relation() {
        return relation;
    }

    @Override
    public Operand withRelation(RelNode other) {
        return other == relation ? this : new ExistsPredicate(other, location());
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        return this;
    }
}
