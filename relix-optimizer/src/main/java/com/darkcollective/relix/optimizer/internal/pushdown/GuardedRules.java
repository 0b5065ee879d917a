package com.darkcollective.relix.optimizer.internal.pushdown;

import static com.darkcollective.relix.optimizer.OptimizationCode.BARRIER_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.WINDOW_001;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.DistinctOnNode;
import com.darkcollective.relix.ast.relation.ProjectSetNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.driver.Budget;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import com.darkcollective.relix.optimizer.internal.precondition.Payoff;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The operators that let a filter pass only if it meets a test of its own. */
final class GuardedRules {
    private GuardedRules() {}

    /** WINDOW-001: a filter on the columns by which every window is partitioned drops whole partitions. */
    static RelNode window(WindowNode node, PendingFilters pending, FilterDescent descent) {
        return onKeys(
                node,
                node.commonPartitionColumns(),
                "not every window is partitioned by ",
                WINDOW_001,
                pending,
                descent);
    }

    /** SEL-008: a filter on the keys of a δ ON drops whole groups. Any other would change which row of one is kept. */
    static RelNode distinctOn(DistinctOnNode node, PendingFilters pending, FilterDescent descent) {
        return onKeys(
                node,
                Set.copyOf(node.keyColumns()),
                "the keys of δ ON do not include ",
                OptimizationCode.SEL_008,
                pending,
                descent);
    }

    private static RelNode onKeys(
            UnaryNode node,
            Set<Column> keys,
            String lacks,
            OptimizationCode code,
            PendingFilters pending,
            FilterDescent descent) {
        return pass(node, code, pending, descent, filter -> {
            for (Column column : FreeColumns.of(filter)) {
                if (!keys.contains(column) && !descent.outer().contains(column)) {
                    return () -> lacks + column;
                }
            }
            return Reason.either(Gates.sameForEqualRows(filter), Payoff.earlierSubquery(descent.target, filter));
        });
    }

    /** SEL-003: beneath set-returning calls a filter meets each row once, even one for which they give nothing. */
    static RelNode projectSet(ProjectSetNode node, PendingFilters pending, FilterDescent descent) {
        return pass(
                node,
                OptimizationCode.SEL_003,
                pending,
                descent,
                filter -> Collections.disjoint(FreeColumns.of(filter), node.declaredColumns())
                        ? Gates.pure(filter)
                        : () -> "it reads the value of a set-returning call");
    }

    /** BARRIER-001: inside a security barrier a filter may meet hidden rows. */
    static RelNode barrier(BarrierNode node, PendingFilters pending, FilterDescent descent) {
        if (node.contains(Kind.LOCK)) {
            // Inside the fence, the engine would move it on past the lock.
            return descent.stop(node, pending, BARRIER_001, () -> "filtering first would change which rows are locked");
        }
        descent.barriers++;
        RelNode pushed = pass(
                node,
                BARRIER_001,
                pending,
                descent,
                filter -> Reason.either(descent.leakproof(filter), Gates.pure(filter)));
        descent.barriers--;
        return pushed;
    }

    private static RelNode pass(
            UnaryNode node,
            OptimizationCode code,
            PendingFilters pending,
            FilterDescent descent,
            Function<Predicate, @Nullable Reason> gate) {
        if (pending.isEmpty() || !descent.trace.isOn(code)) {
            return descent.stop(node, pending);
        }
        List<Conjunct> staying = new ArrayList<>();
        PendingFilters below = descent.none();
        for (Conjunct conjunct : descent.takeAll(pending)) {
            Reason closed = descent.budget.revisit(conjunct.predicate) != null
                    ? Budget.SPENT
                    : Reason.either(gate.apply(conjunct.predicate), conjunct.overtakesNothing(!staying.isEmpty()));
            if (descent.passes(conjunct, code, closed, staying)) {
                descent.moved(conjunct, code, node);
                descent.carry(conjunct.as(conjunct.predicate), below);
            }
        }
        return descent.putDown(staying, node.withInput(descent.descend(node.input(), below)));
    }
}
