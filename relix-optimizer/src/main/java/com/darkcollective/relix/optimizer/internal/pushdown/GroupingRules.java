package com.darkcollective.relix.optimizer.internal.pushdown;

import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_007;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_008;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import java.util.ArrayList;
import java.util.List;

/**
 * Filters that pass the operators which fold equal rows into one. The filter then runs once for each member of a group,
 * so it must give each the same answer: it is not volatile, and cannot tell equal values apart.
 */
final class GroupingRules {
    private GroupingRules() {}

    /**
     * SEL-007: {@code σ p (γ k, f (R)) ≡ γ k, f (σ p (R))}, when p reads only plain columns that every grouping set
     * has as keys. An empty set gives a row even for no input, so then nothing passes.
     */
    static RelNode aggregation(AggregationNode node, PendingFilters pending, FilterDescent descent) {
        if (pending.isEmpty() || !descent.trace.isOn(SEL_007) || node.givesARowForNoInput()) {
            return descent.stop(node, pending);
        }
        List<Conjunct> staying = takeUneven(pending, descent);
        for (int i = 0; i < node.declaredColumns().size(); i++) {
            if (!node.isKeyOfEverySet(i) || ProjectionRules.inputColumn(node, i, descent) == null) {
                pending.takeReading(node.declaredColumns().get(i), staying);
            }
        }
        descent.holdBack(staying, pending);
        return ProjectionRules.below(node, SEL_007, staying, pending, descent);
    }

    /** SEL-008: {@code σ p (δ R) ≡ δ (σ p R)}. */
    static RelNode distinct(DistinctNode node, PendingFilters pending, FilterDescent descent) {
        if (pending.isEmpty() || !descent.trace.isOn(SEL_008)) {
            return descent.stop(node, pending);
        }
        List<Conjunct> staying = takeUneven(pending, descent);
        descent.holdBack(staying, pending);
        pending.passed(SEL_008, node, descent);
        return descent.putDown(staying, node.withInput(descent.descend(node.input(), pending)));
    }

    private static List<Conjunct> takeUneven(PendingFilters pending, FilterDescent descent) {
        List<Conjunct> uneven = new ArrayList<>();
        pending.takeDelicate(
                conjunct -> !descent.afford(conjunct.predicate.size())
                        || conjunct.predicate.isVolatile()
                        || conjunct.canTellEqualsApart(),
                uneven);
        return uneven;
    }
}
