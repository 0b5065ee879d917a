package com.darkcollective.relix.ast;

import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.predicate.ExistsPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;

/** An expression that holds a relation, which is evaluated for each row and may read that row's columns. */
public sealed interface Subquery permits ScalarSubquery, ExistsPredicate, QuantifiedPredicate {
    RelNode relation();

    Operand withRelation(RelNode relation);
}
