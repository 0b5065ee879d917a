package com.darkcollective.relix.sql.lower;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.Truth;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import java.util.List;

/**
 * DuckDB 1.5 makes a join condition of a correlated comparison, and gives wrong rows where that is {@code <>} or IS
 * DISTINCT FROM and it is not the only one. Under IS TRUE, a test stays a filter.
 */
final class CorrelatedTests {
    private CorrelatedTests() {}

    /** A σ or a join, with each conjunct that the engine could take for such a comparison under IS TRUE. */
    static RelNode keptAsFilters(RelNode node) {
        return node.mapExpressions(condition -> {
            List<Predicate> conjuncts = Predicates.conjuncts(Predicates.of(condition));
            List<Predicate> kept = Lists.rewrite(
                    conjuncts,
                    part -> mayBeUnequal(part) ? new TruthPredicate(part, Truth.TRUE, false, part.location()) : part);
            return kept == conjuncts ? condition : Predicates.and(kept);
        });
    }

    private static boolean mayBeUnequal(Predicate conjunct) {
        boolean unequal = conjunct instanceof ComparisonPredicate comparison
                ? comparison.operator() == ComparisonOperator.NOT_EQUAL
                        || comparison.operator() == ComparisonOperator.DISTINCT
                : conjunct.kind() == Kind.NOT || conjunct.kind() == Kind.OR || conjunct.kind() == Kind.IN;
        return unequal
                && !conjunct.containsAny(KindSet.SUBQUERIES)
                && FreeColumns.of(conjunct).size() > 1;
    }
}
