package com.darkcollective.relix.optimizer.internal.pushdown;

import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_006;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_009;

import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * SEL-006 and SEL-009: a filter is copied into both branches of ⊎, ∪, ∩, − and ∆, by position. For − it holds
 * because a row that the right branch stops removing is one that the left no longer offers.
 *
 * <ul>
 *   <li>Only ⊎ never compares rows, so only it passes a filter that can distinguish equal values.
 *   <li>Only ⊎ and ∪ return every row of their branches, so only they pass a filter that may fail.
 * </ul>
 */
final class SetOperationRules {
    private SetOperationRules() {}

    static RelNode push(SetOperationNode node, PendingFilters pending, FilterDescent descent) {
        OptimizationCode code = node.kind() == Kind.UNION_ALL ? SEL_006 : SEL_009;
        if (pending.isEmpty() || !descent.trace.isOn(code)) {
            return descent.stop(node, pending);
        }
        List<Conjunct> all = descent.takeAll(pending);
        List<Conjunct> staying = new ArrayList<>();
        List<Conjunct> passing = new ArrayList<>(all.size());
        for (Conjunct conjunct : all) {
            Reason closed = gate(conjunct, node.kind(), !staying.isEmpty());
            if (closed == null) {
                closed = descent.budget.grow(conjunct.predicate.size() + 1);
            }
            if (descent.passes(conjunct, code, closed, staying)) {
                descent.moved(conjunct, code, node);
                passing.add(conjunct);
            }
        }
        RelNode left = branch(node, node.left(), passing, descent);
        return descent.putDown(staying, node.withInputs(left, branch(node, node.right(), passing, descent)));
    }

    private static @Nullable Reason gate(Conjunct conjunct, Kind kind, boolean earlierOneStays) {
        Reason closed = Reason.either(
                conjunct.copyable(),
                kind == Kind.UNION_ALL || kind == Kind.UNION
                        ? conjunct.overtakesNothing(earlierOneStays)
                        : Gates.cannotFail(conjunct.predicate));
        return closed != null || kind == Kind.UNION_ALL ? closed : Gates.sameForEqualRows(conjunct.predicate);
    }

    private static RelNode branch(
            SetOperationNode node, RelNode branch, List<Conjunct> conjuncts, FilterDescent descent) {
        PendingFilters pending = descent.none();
        if (!conjuncts.isEmpty()) {
            Substitution byPosition = Substitution.byPosition(node.declaredColumns(), branch.heading());
            for (Conjunct conjunct : conjuncts) {
                descent.carry(conjunct.as(byPosition.in(conjunct.predicate)), pending);
            }
        }
        return descent.descend(branch, pending);
    }
}
