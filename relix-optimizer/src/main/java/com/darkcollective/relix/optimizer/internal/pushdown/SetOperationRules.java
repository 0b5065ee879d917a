package com.darkcollective.relix.optimizer.internal.pushdown;

import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_006;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_009;

import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import java.util.ArrayList;
import java.util.List;

/**
 * SEL-006 and SEL-009: {@code σ p (A ∪ B) ≡ σ p (A) ∪ σ p (B)}, by position, and likewise ⊎, ∩, − and ∆. For − it holds
 * because a row that the right branch stops removing is one that the left no longer offers.
 *
 * <ul>
 *   <li>Only ⊎ never compares rows, so only it passes a filter that can tell equal values apart.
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
            if (passes(conjunct, node.kind(), staying.isEmpty()) && descent.grow(conjunct.predicate.size() + 1)) {
                descent.moved(conjunct, code, node);
                passing.add(conjunct);
            } else {
                staying.add(conjunct);
            }
        }
        RelNode left = branch(node, node.left(), passing, descent);
        return descent.putDown(staying, node.withInputs(left, branch(node, node.right(), passing, descent)));
    }

    private static boolean passes(Conjunct conjunct, Kind kind, boolean nothingEarlierStays) {
        boolean keepsEveryRow = kind == Kind.UNION_ALL || kind == Kind.UNION;
        return conjunct.canBeCopied()
                && (conjunct.predicate.isPure() || (keepsEveryRow && nothingEarlierStays))
                && (kind == Kind.UNION_ALL || !conjunct.canTellEqualsApart());
    }

    private static RelNode branch(
            SetOperationNode node, RelNode branch, List<Conjunct> conjuncts, FilterDescent descent) {
        PendingFilters pending = descent.none();
        if (!conjuncts.isEmpty()) {
            Substitution byPosition = Substitution.byPosition(node.declaredColumns(), branch.heading());
            conjuncts.forEach(conjunct -> descent.carry(conjunct.as(byPosition.in(conjunct.predicate)), pending));
        }
        return descent.descend(branch, pending);
    }
}
