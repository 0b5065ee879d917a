package com.darkcollective.relix.optimizer.internal.simplify;

import static com.darkcollective.relix.optimizer.OptimizationCode.PRED_007;

import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * PRED-007: takes out a conjunct p that every arm has, so that it can move on its own. p must be pure, since it now runs
 * first and once.
 */
final class Factoring {
    private static final int FEW = 8;

    private Factoring() {}

    /** The conjuncts that a disjunction factors into, or null if its arms have none in common. */
    static @Nullable List<Predicate> of(List<Predicate> arms, Trace trace) {
        List<Predicate> common = Predicates.conjuncts(arms.get(0));
        for (int i = 1; i < arms.size(); i++) {
            List<Predicate> parts = Predicates.conjuncts(arms.get(i));
            Collection<Predicate> arm = parts.size() > FEW ? new HashSet<>(parts) : parts;
            common = Lists.filter(common, part -> part.isPure() && arm.contains(part));
            if (common.isEmpty()) {
                return null;
            }
        }
        Set<Predicate> shared = new LinkedHashSet<>(common);
        List<Predicate> factors = new ArrayList<>(shared);
        shared.forEach(factor ->
                trace.fired(PRED_007, factor, () -> "factored " + Brief.of(factor) + " out of a disjunction"));
        List<List<Predicate>> rests =
                Lists.map(arms, arm -> Lists.filter(Predicates.conjuncts(arm), part -> !shared.contains(part)));
        // An arm with nothing left absorbs the others.
        if (!Lists.any(rests, List::isEmpty)) {
            factors.add(Predicates.or(Lists.map(rests, Predicates::and)));
        }
        return factors;
    }
}
