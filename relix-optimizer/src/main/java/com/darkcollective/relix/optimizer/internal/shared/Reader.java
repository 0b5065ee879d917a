package com.darkcollective.relix.optimizer.internal.shared;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import java.util.List;

/**
 * One read of a WITH query.
 *
 * @param filters the conjuncts just above it that its definition could test instead
 */
record Reader(WithReferenceNode read, List<Predicate> filters) {
    static Reader of(WithReferenceNode read, List<Predicate> conjuncts) {
        return new Reader(read, Lists.filter(conjuncts, conjunct -> isOwn(conjunct, read)));
    }

    private static boolean isOwn(Predicate conjunct, WithReferenceNode read) {
        return conjunct.isPure()
                && conjunct.contains(Kind.ATTRIBUTE)
                && !conjunct.containsAny(KindSet.SUBQUERIES)
                && FreeColumns.all(conjunct, read.declaredColumns()::contains);
    }

    /** One of the filters, over the heading of the definition. */
    Predicate over(List<Column> heading, Predicate filter) {
        return Substitution.byPosition(read.declaredColumns(), heading).in(filter);
    }

    List<Predicate> over(List<Column> heading) {
        return Lists.map(filters, filter -> over(heading, filter));
    }
}
