package com.darkcollective.relix.optimizer.internal.pushdown;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.driver.Probe;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A descent of one step, which reports for each conjunct the gate that holds it back, or the rule that would move it. */
public final class FilterProbe extends FilterDescent implements Probe {
    private record Verdict(OptimizationCode code, @Nullable Reason closed) {}

    private final IdentityHashMap<Conjunct, Verdict> verdicts = new IdentityHashMap<>();

    public FilterProbe(RelNode plan, RuleScope scope) {
        super(plan, scope, new MoveLog());
    }

    /** The first operator beneath a stack of filters. */
    public static RelNode beneath(SelectionNode filter) {
        RelNode below = filter.input();
        while (below instanceof SelectionNode lower) {
            below = lower.input();
        }
        return below;
    }

    @Override
    public void examine(RelNode node, Set<Column> outer) {
        within(outer, () -> {
            PendingFilters pending = none();
            if (node instanceof SelectionNode filter) {
                pickUpConjuncts(filter, pending);
                through(beneath(filter), pending);
                report(true, " stopped above ", beneath(filter));
            } else if (node instanceof ConditionalJoinNode) {
                through(node, pending);
                report(false, " stayed in the condition of ", node);
            }
        });
    }

    private void report(boolean ofFilter, String place, RelNode operator) {
        verdicts.keySet().stream()
                .filter(conjunct -> (conjunct.origin != null) == ofFilter)
                .sorted(Conjunct.EVALUATION_ORDER)
                .forEach(conjunct -> {
                    Verdict verdict = Objects.requireNonNull(verdicts.get(conjunct));
                    Predicate written = conjunct.predicate;
                    trace.admits(
                            verdict.code(),
                            written,
                            () -> Brief.of(written) + place + Brief.of(operator),
                            verdict.closed());
                });
        verdicts.clear();
    }

    @Override
    public RelNode rewrite(RelNode input) {
        return input;
    }

    @Override
    RelNode descend(RelNode input, PendingFilters pending) {
        return input;
    }

    @Override
    void moved(Conjunct conjunct, OptimizationCode code, RelNode operator) {
        verdicts.put(conjunct.first, new Verdict(code, null));
    }

    @Override
    void held(Conjunct conjunct, OptimizationCode code, @Nullable Reason reason) {
        verdicts.putIfAbsent(conjunct.first, new Verdict(code, reason));
    }
}
