package com.darkcollective.relix.optimizer.internal.pushdown;

import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.script.Index;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.precondition.EqualValues;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import com.darkcollective.relix.optimizer.internal.traversal.Pending;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The conjuncts that are on their way into one relation. */
final class PendingFilters extends Pending<Conjunct> {
    /** The few that an operator may have to stop even though it can supply their columns. */
    private List<Conjunct> gated = FixedList.of();

    /** For each rule, how many of the arrivals have been credited to it. */
    private @Nullable Credit credits;

    private static final class Credit {
        final OptimizationCode code;
        final @Nullable Credit next;
        int arrivals;

        Credit(OptimizationCode code, @Nullable Credit next) {
            this.code = code;
            this.next = next;
        }
    }

    PendingFilters(Index index) {
        super(index);
    }

    @Override
    public void add(Conjunct conjunct) {
        super.add(conjunct);
        if (!conjunct.predicate.isPure()
                || conjunct.predicate.containsAny(KindSet.SUBQUERIES)
                || EqualValues.canDistinguish(conjunct.predicate)) {
            if (gated.isEmpty()) {
                gated = new ArrayList<>();
            }
            gated.add(conjunct);
        }
    }

    /** Asks a gate about each conjunct that is impure, has a subquery or can distinguish equal values, and takes out those that it holds. */
    void takeGated(
            Function<Conjunct, @Nullable Reason> gate,
            OptimizationCode code,
            List<Conjunct> staying,
            FilterDescent descent) {
        if (!gated.isEmpty()) {
            for (Conjunct conjunct : gated) {
                if (holds(conjunct) && !descent.passes(conjunct, code, gate.apply(conjunct), staying)) {
                    take(conjunct);
                }
            }
            gated.removeIf(conjunct -> !holds(conjunct));
        }
    }

    /** Credits a rule with moving these conjuncts past an operator. Each is looked at once, however often it is passed. */
    void passed(OptimizationCode code, RelNode operator, FilterDescent descent) {
        if (isEmpty()) {
            return;
        }
        Credit credit = credits;
        while (credit != null && credit.code != code) {
            credit = credit.next;
        }
        if (credit == null) {
            credits = credit = new Credit(code, credits);
        }
        for (; credit.arrivals < arrivals().size(); credit.arrivals++) {
            if (holds(arrivals().get(credit.arrivals))) {
                descent.moved(arrivals().get(credit.arrivals), code, operator);
            }
        }
    }
}
