package com.darkcollective.relix.optimizer.internal.pushdown;

import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_007;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_008;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.driver.Budget;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import com.darkcollective.relix.optimizer.internal.precondition.Payoff;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.ArrayList;
import java.util.List;

/**
 * Filters that pass the operators which fold equal rows into one. The filter then runs once for each member of a group,
 * so it must give each the same answer.
 */
final class GroupingRules {
    private GroupingRules() {}

    /** SEL-007: the filter reads only plain columns that every grouping set has as keys. */
    static RelNode aggregation(AggregationNode node, PendingFilters pending, FilterDescent descent) {
        if (pending.isEmpty() || !descent.trace.isOn(SEL_007)) {
            return descent.stop(node, pending);
        }
        List<Conjunct> staying = new ArrayList<>();
        for (int i = 0; i < node.declaredColumns().size(); i++) {
            if (!node.isKeyOfEverySet(i) || ProjectionRules.inputColumn(node, i, descent) == null) {
                int earlier = staying.size();
                pending.takeReading(node.declaredColumns().get(i), staying);
                if (staying.size() > earlier) {
                    descent.held(staying, earlier, SEL_007, notAKey(node, i));
                }
            }
        }
        if (node.givesARowForNoInput()) {
            pending.takeAll(staying);
            descent.held(staying, 0, SEL_007, () -> "this γ gives a row even for no input");
            descent.settle(staying);
            return descent.putDown(staying, descent.inChildren(node));
        }
        takeUneven(SEL_007, staying, pending, descent);
        return ProjectionRules.below(node, SEL_007, staying, pending, descent);
    }

    private static Reason notAKey(AggregationNode node, int position) {
        return () -> node.declaredColumns().get(position)
                + (!node.isKey(position)
                        ? " is an aggregate"
                        : node.isKeyOfEverySet(position) ? " is a computed key" : " is missing from a grouping set");
    }

    /** SEL-008. */
    static RelNode distinct(DistinctNode node, PendingFilters pending, FilterDescent descent) {
        if (pending.isEmpty() || !descent.trace.isOn(SEL_008)) {
            return descent.stop(node, pending);
        }
        List<Conjunct> staying = new ArrayList<>();
        takeUneven(SEL_008, staying, pending, descent);
        pending.passed(SEL_008, node, descent);
        return descent.putDown(staying, node.withInput(descent.descend(node.input(), pending)));
    }

    private static void takeUneven(
            OptimizationCode code, List<Conjunct> staying, PendingFilters pending, FilterDescent descent) {
        pending.takeGated(
                conjunct -> descent.budget.revisit(conjunct.predicate) != null
                        ? Budget.SPENT
                        : Reason.either(
                                Gates.sameForEqualRows(conjunct.predicate),
                                Payoff.earlierSubquery(descent.target, conjunct.predicate)),
                code,
                staying,
                descent);
        descent.holdBack(staying, pending, code);
    }
}
