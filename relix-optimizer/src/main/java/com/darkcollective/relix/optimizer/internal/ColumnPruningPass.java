package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.JOIN_006;
import static com.darkcollective.relix.optimizer.OptimizationCode.PROJ_004;

import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.optimizer.internal.precondition.Payoff;
import com.darkcollective.relix.optimizer.internal.prune.Pruner;
import com.darkcollective.relix.optimizer.internal.trace.Trace;

/**
 * PROJ-004 narrows every operator and scan to the columns that something reads. δ, a seeded sample, ÷, a recursion that is a set and
 * the set operations but ⊎ compare whole rows, and so read all of theirs. A γ keeps its keys.
 *
 * <p>JOIN-006 drops an outer join when nothing reads its optional input and no row has two matches there. It needs to know what is read,
 * so it is part of the same descent.
 */
final class ColumnPruningPass {
    private ColumnPruningPass() {}

    static RelNode apply(RelNode plan, String phase, SchemaAnnotations schemas, OptimizationContext context) {
        Trace trace = context.trace(phase);
        boolean dropsJoins = trace.isOn(JOIN_006) && Payoff.fewerOuterJoins(context.target(), plan) == null;
        return (trace.isOn(PROJ_004) || dropsJoins) ? new Pruner(schemas, dropsJoins, trace).narrow(plan) : plan;
    }
}
