package com.darkcollective.relix.optimizer.internal.pushdown;

import static com.darkcollective.relix.optimizer.OptimizationCode.BARRIER_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.WINDOW_001;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The operators that let a filter pass only if it meets a test of its own. */
final class GuardedRules {
    private GuardedRules() {}

    /**
     * WINDOW-001: {@code σ p (ω (R)) ≡ ω (σ p (R))}, when p reads only columns by which every window is partitioned. It
     * then drops whole partitions, provided that it is not volatile and cannot tell equal values apart.
     */
    static RelNode window(WindowNode node, PendingFilters pending, FilterDescent descent) {
        Set<Column> keys = node.commonPartitionColumns();
        return pass(
                node,
                WINDOW_001,
                pending,
                descent,
                conjunct -> !conjunct.predicate.isVolatile()
                        && !conjunct.canTellEqualsApart()
                        && FreeColumns.of(conjunct.predicate).stream()
                                .allMatch(column ->
                                        keys.contains(column) || descent.outer().contains(column)));
    }

    /** BARRIER-001: inside a security barrier a filter may meet hidden rows, so only a pure and leakproof one enters. */
    static RelNode barrier(BarrierNode node, PendingFilters pending, FilterDescent descent) {
        descent.barriers++;
        RelNode pushed = pass(
                node,
                BARRIER_001,
                pending,
                descent,
                conjunct -> conjunct.predicate.isPure() && descent.isLeakproof(conjunct.predicate));
        descent.barriers--;
        return pushed;
    }

    private static RelNode pass(
            UnaryNode node,
            OptimizationCode code,
            PendingFilters pending,
            FilterDescent descent,
            java.util.function.Predicate<Conjunct> allowed) {
        if (pending.isEmpty() || !descent.trace.isOn(code)) {
            return descent.stop(node, pending);
        }
        List<Conjunct> all = descent.takeAll(pending);
        List<Conjunct> staying = new ArrayList<>();
        PendingFilters below = descent.none();
        for (Conjunct conjunct : all) {
            if (descent.afford(conjunct.predicate.size())
                    && allowed.test(conjunct)
                    && (conjunct.predicate.isPure() || staying.isEmpty())) {
                descent.moved(conjunct, code, node);
                descent.carry(conjunct.as(conjunct.predicate), below);
            } else {
                staying.add(conjunct);
            }
        }
        return descent.putDown(staying, node.withInput(descent.descend(node.input(), below)));
    }
}
